import { expect, test } from 'vitest';
import { Recorder } from '../../src/history/recorder';
import { resumeRecorderStream } from '../../src/history/resume';
import { createMatch, defineGame, recheckTranscript, resumeMatch, resumeStream } from '../../src/index';

const game = defineGame({
  id: 'count',
  version: 1,
  seats: ['a', 'b'],
  containers: {},
  vars: { total: 0 },
  actions: {
    add(tx) {
      tx.setVar('total', tx.vars.total + 1);
    },
  },
}) as any;
const add = (seat) => ({ type: 'add', seat });
const fail = (error) => {
  throw error;
};

function hosted() {
  const { recorder, line } = Recorder.start(game, { seed: 's', host: { promise: 'p' } }, fail);
  const file = { text: `${line}\n` };
  const make = (proposal) => {
    file.text += proposal.text;
    return proposal.commit();
  };
  return { recorder, file, make };
}

test('a proposal changes nothing until it is committed, and only one of two can be', () => {
  const { recorder } = hosted();
  const heard: unknown[] = [];
  recorder.subscribe('b', (delta) => heard.push(delta));
  const [first, second] = [recorder.proposeAction(add('a'), 1), recorder.proposeAction(add('b'), 1)] as any[];
  expect([recorder.state.vars.total, heard.length, recorder.tally.requests.size]).toEqual([0, 0, 0]);
  second.commit();
  expect([recorder.state.vars.total, heard.length, [...recorder.tally.requests]]).toEqual([1, 1, [['b', 1]]]);
  expect(() => first.commit()).toThrow(/gone on/);
  expect(() => second.commit()).toThrow(/gone on/);
});

test('request numbers come back after a resume, and an undo keeps them', async () => {
  const { recorder, file, make } = hosted();
  make(recorder.proposeAction(add('a'), 4));
  make(recorder.proposeAction(add('b'), 9));
  make(recorder.proposeRewind('undo'));
  const resumed = await resumeRecorderStream(game, file.text, fail);
  expect(Object.fromEntries(resumed.tally.requests)).toEqual({ a: 4, b: 9 });
  expect(resumed.tally.header.host).toEqual({ promise: 'p' });
});

test('a recheck hands back the seal, which leaves the digest alone and ends the transcript', () => {
  const { recorder, file, make } = hosted();
  make(recorder.proposeAction(add('a')));
  expect(() => recorder.proposeSeal('early')).toThrow(/follows a closing line/);
  const late = (recorder.proposeAction(add('a')) as any).text;
  const digest = make(recorder.proposeClose());
  make(recorder.proposeSeal({ secret: 'x' }));
  expect(recheckTranscript(game, file.text)).toMatchObject({
    ok: true,
    digest,
    hosted: { seed: 's', host: { promise: 'p' }, seal: { secret: 'x' } },
  });
  expect(recheckTranscript(game, file.text.replace('"x"', '"y"'))).toMatchObject({ code: 'edited', line: 4 });
  expect(recheckTranscript(game, file.text.replace(/.*"close".*\n/, ''))).toMatchObject({ code: 'edited', line: 3 });
  expect(recheckTranscript(game, file.text + late)).toMatchObject({ code: 'edited', line: 5 });
  const match = resumeMatch(game, file.text);
  expect(match.dispatch(add('a'))).toMatchObject({ code: 'game_over' });
  expect(match.transcript()).toBe(file.text);
});

test('a plain match writes none of a host’s fields, and says whether it can undo', () => {
  const match = createMatch(game);
  expect(match.canUndo('a')).toBe(false);
  match.dispatch(add('a'));
  expect([match.canUndo('a'), match.canUndo('b'), match.canUndo()]).toEqual([true, false, true]);
  expect(match.transcript()).not.toMatch(/"(request|host|seal)"/);
});

test('resuming a long transcript from a stream lets timers run', async () => {
  const match = createMatch(game);
  for (let i = 0; i < 12_000; i++) match.dispatch(add('a'));
  let ticks = 0;
  const timer = setInterval(() => ticks++);
  const resumed = await resumeStream(game, [match.transcript()]).finally(() => clearInterval(timer));
  expect(ticks).toBeGreaterThan(2);
  expect(resumed.transcript()).toBe(match.transcript());
  await expect(resumeStream(game, ['nonsense\n'])).rejects.toMatchObject({ code: 'malformed', line: 1 });
});
