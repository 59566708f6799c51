import { afterEach, expect, test, vi } from 'vitest';
import {
  applyDelta,
  createMatch,
  createReplay,
  defineGame,
  exportSeatReplay,
  pile,
  recheckTranscript,
  resumeMatch,
} from 'waygate';
import { replayPage } from '../../src/pages/replay/page';
import { north, parse, play, rechain, south } from './fixture';

const define = (parts = {}): any =>
  defineGame({
    id: 'clock',
    version: 1,
    seats: ['north', 'south'],
    containers: { pile: pile() },
    vars: { time: 0 },
    seatVars: { time: 0 },
    actions: {
      stamp: (tx) => tx.setVar('time', Date.now()),
      jot: (tx) => tx.setSeatVar(tx.seat, 'time', Date.now()),
      add: (tx, id) => void tx.spawn({ id }, 'pile'),
    },
    ...parts,
  } as any);
const game = define();

afterEach(() => vi.restoreAllMocks());

/** Plays at one time, and leaves the clock at another. */
function recorded(script) {
  const now = vi.spyOn(Date, 'now').mockReturnValue(1000);
  const match: any = createMatch(game, { seed: 's' });
  const sent: unknown[] = [];
  match.subscribe('south', ({ patches, events }) => sent.push({ patches, events }));
  const states = [match.state, ...script.map((entry) => play(match, [entry]).state)];
  now.mockReturnValue(2000);
  return { text: match.transcript(), states, sent };
}

const SCRIPT = [north('add', 'a'), north('stamp'), ['undo'], ['undo'], ['redo'], south('add', 'b'), south('stamp')];

test('with one Date.now() in a rule, the recheck fails and the replay still opens', () => {
  const { text, states } = recorded(SCRIPT);
  expect(recheckTranscript(game, text)).toMatchObject({ ok: false, code: 'rules_changed', step: 2 });
  expect(() => resumeMatch(game, text)).toThrow('cannot be resumed');
  const { replay, warnings }: any = createReplay(game, text);
  expect(replay.unverified).toMatchObject({ step: 2, code: 'rules_changed' });
  expect(warnings).toEqual([expect.stringContaining('From step 2 on')]);
  for (const step of [7, 0, 3, 2, 5, 4, 6, 1]) expect(replay.seek(step)).toEqual(states[step]);
  expect(replay.entry(2)).toMatchObject({ seat: 'north', action: { type: 'stamp' }, events: [] });
  expect(replay.entry(6).events).toMatchObject([{ type: 'spawned' }]);
  expect([replayPage(game, text).ok, replayPage(game, text, { seat: 'south' }).ok]).toEqual([true, true]);
});

test('a seat gets what it was sent, with a mark that tells nothing of hidden steps', () => {
  const { text, sent, states } = recorded([north('jot'), north('jot'), north('add', 'a'), south('stamp')]);
  const seen: any = exportSeatReplay(game, text, 'south');
  expect([seen.deltas, seen.unverifiedFrom]).toEqual([sent, 1]);
  expect(seen.deltas.reduce((view, delta) => applyDelta(view, delta), seen.view)).toEqual(
    game.view(states[4], 'south'),
  );
  const exported = (script) => JSON.stringify(exportSeatReplay(game, recorded(script).text, 'south'));
  expect(exported([north('add', 'a'), north('jot')])).toBe(exported([north('add', 'a')]));
});

test('an edit after the mark is still a fault', () => {
  const { text } = recorded(SCRIPT);
  expect(createReplay(game, text.replace('"payload":"b"', '"payload":"c"'))).toMatchObject({ code: 'edited', step: 6 });
});

test('another version opens unverified from the start, if it makes the same first state', () => {
  const { text } = recorded([north('add', 'a')]);
  const next = define({ version: 2 });
  expect(recheckTranscript(next, text)).toMatchObject({ code: 'wrong_version' });
  expect(createReplay(next, text)).toMatchObject({
    replay: { length: 1, unverified: { step: 0, code: 'wrong_version' } },
  });
  expect(exportSeatReplay(next, text, null)).toMatchObject({ unverifiedFrom: 0 });
  expect(createReplay(define({ version: 2, vars: { time: 1 } }), text)).toMatchObject({ code: 'wrong_version' });
  expect(createReplay(define({ vars: { time: 1 } }), text)).toMatchObject({ code: 'rules_changed', step: 0 });
  expect(createReplay(define({ id: 'other' }), text)).toMatchObject({ code: 'wrong_game' });
});

test('a replay ends before a state that fails the check, and patches that do not fit are a fault', () => {
  const lines = parse(recorded([north('add', 'a'), north('stamp'), north('add', 'b')]).text).slice(0, -1);
  const withPatch = (patch) => createReplay(game, rechain(lines.with(2, { ...lines[2], patches: [patch] })));
  expect(withPatch({ op: 'replace', path: ['outcome'], value: 7 })).toMatchObject({
    replay: { length: 1, unverified: { step: 2 } },
    warnings: [expect.any(String), expect.stringContaining('ends before step 2')],
  });
  expect(withPatch({ op: 'remove', path: ['none'] })).toMatchObject({ code: 'malformed', step: 2 });
});

test.each([
  [0, (line) => line.undo],
  [1, (line) => line.action],
  [1, (line) => line.patches[0]],
])('an unknown key inside line %d is refused by name', (index, part) => {
  const lines = parse(recorded([north('add', 'a')]).text);
  part(lines[index]).colour = 'red';
  const message = expect.stringContaining('cannot have a key "colour"');
  expect(recheckTranscript(game, rechain(lines))).toMatchObject({ code: 'malformed', step: index, message });
});

test('an entry says that its action fizzled', () => {
  const gamble = (tx) => tx.random.int(1, 6) && tx.refuse('unlucky', 'No luck.');
  const risky = define({ actions: { gamble, wait() {} } });
  const { replay }: any = createReplay(risky, play(createMatch(risky), [north('gamble'), south('wait')]).transcript());
  expect(replay.entry(1).fizzled).toEqual({ code: 'fizzled', message: expect.any(String) });
  expect(replay.entry(2)).not.toHaveProperty('fizzled');
});
