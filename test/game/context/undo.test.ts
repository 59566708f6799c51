import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  at,
  board,
  createMatch,
  deck,
  defineGame,
  hand,
  recheckTranscript,
  resumeMatch,
  squareLayout,
  zone,
} from 'waygate';
import heist from '../../../golden/format-1/heist/game';
import { action } from '../../../src/game/choices/builder';
import { digestOf } from '../../../src/history/digest';
import { hashLine } from '../../../src/history/format';
import { newOpening } from '../../../src/history/opening';
import { randomFrom } from '../../support/random-actions';

const cell = (x) => at('field', [x, 0]);

/** By default it has no turns, and nowhere for south to act unseen. */
function matchOf(parts: any = {}, undo = {}) {
  const game: any = defineGame({
    id: 'undo',
    version: 1,
    seats: ['north', 'south'],
    resources: { gold: { start: 3, public: true } },
    ...parts,
    containers: { field: board(squareLayout({ width: 8, height: 1 })), deck: deck(), ...parts.containers },
    setup(tx) {
      tx.spawn({ id: 'north', owner: 'north' }, cell(0));
      tx.spawn({ id: 'south', owner: 'south' }, cell(7));
      for (const id of ['map', 'rope', 'lamp']) tx.spawn({ id }, 'deck');
      parts.setup?.(tx);
    },
    actions: {
      walk: (tx, x) => tx.move(tx.seat, cell(x)),
      wait() {},
      roll: (tx) => void tx.random.int(1, 6),
      pass: (tx) => tx.endTurn(),
      resign: (tx) => tx.finish({ winners: ['south'] }),
      ...parts.actions,
    },
  } as any);
  const match: any = createMatch(game, { seed: 'undo', undo });
  const play = (seat, type, payload?) => expect(match.dispatch({ type, seat, payload }).ok).toBe(true);
  /** The code of the answer, which `canUndo` must foretell. */
  const undoBy = (seat?) => {
    const foretold = match.canUndo(seat);
    const result = match.undo(seat);
    expect(result.ok).toBe(foretold);
    return result.code ?? 'undone';
  };
  const where = (id) => game.locationOf(match.state, id).coord[0];
  return { game, match, play, undoBy, where, rechecks: () => recheckTranscript(game, match.transcript()).ok };
}

test.each<[string, (tx) => unknown]>([
  ['contents', (tx) => tx.contents('southHand')],
  ['occupants', (tx) => tx.occupants(at('southHand', 0))],
  ['entity', (tx) => tx.entity('lamp')],
  ['containerOf', (tx) => tx.containerOf('lamp')],
  ['locationOf', (tx) => tx.locationOf('lamp')],
  ['sees', (tx) => tx.sees('south', 'lamp')],
  ['pick', (tx) => tx.pick('southHand')],
  ['state', (tx) => tx.state.entities],
])("a step that pays to be told tx.%s of another's hand is irreversible", (_, read) => {
  const { play, undoBy } = matchOf({
    turns: true,
    containers: { southHand: hand('south') },
    setup: (tx) => tx.draw('deck', 'southHand'),
    actions: { spy: (tx) => void [tx.pay({ gold: 1 }), tx.emit('spied', read(tx))] },
  });
  play('north', 'walk', 1);
  expect(undoBy('north')).toBe('undone');
  play('north', 'spy');
  expect([undoBy('north'), undoBy()]).toEqual(['irreversible', 'irreversible']);
});

test.each(['resign', 'pass'])('a seat cannot undo %s, and the host can', (type) => {
  const { match, play, undoBy, rechecks } = matchOf({ turns: true });
  play('north', type);
  expect([undoBy('north'), undoBy('south'), undoBy()]).toEqual(['irreversible', 'nothing_to_undo', 'undone']);
  expect(match.state).toMatchObject({ outcome: null, turn: { seat: 'north' } });
  expect(match.redo('north').code).toBe('nothing_to_redo');
  expect([match.redo().ok, rechecks()]).toEqual([true, true]);
});

test.each<[string, string, (tx) => void]>([
  ['asks itself', 'undone', (tx) => tx.ask('north', 'reply')],
  ['asks another seat', 'irreversible', (tx) => tx.ask('south', 'reply')],
  ['starts a phase', 'irreversible', (tx) => tx.startPhase('play')],
  ['puts a seat out', 'irreversible', (tx) => tx.eliminate('south')],
])('a step that %s is %s', (_, answer, act) => {
  const { play, undoBy } = matchOf({
    firstPhase: 'play',
    phases: { play: { mode: 'turns' } },
    actions: { act, reply: action.prompt().run(() => {}) },
  });
  play('north', 'act');
  expect(undoBy('north')).toBe(answer);
});

test('a secret step ends what the host could redo, and so is not lost to it', () => {
  const { match, play, undoBy } = matchOf({
    seatVars: { bid: 0 },
    actions: { bid: (tx, amount) => tx.setSeatVar(tx.seat, 'bid', amount) },
  });
  play('north', 'bid', 1);
  play('south', 'bid', 1);
  expect(undoBy()).toBe('undone');
  play('north', 'bid', 2);
  expect([match.redo().code, match.state.seatVars.north.bid]).toEqual(['nothing_to_redo', 2]);
});

test('a fizzle cannot be undone, even where it costs nothing', () => {
  const gamble = (tx) => tx.random.int(0, 1) < 2 && tx.refuse('no', 'No.');
  const { play, undoBy, rechecks } = matchOf({ onFizzle() {}, actions: { gamble } });
  play('north', 'gamble');
  expect([undoBy('north'), undoBy(), rechecks()]).toEqual(['irreversible', 'irreversible', true]);
});

test.each<[string, object]>([
  ['a secret bid', { seatVars: { bid: 0 }, actions: { act: (tx) => tx.setSeatVar(tx.seat, 'bid', 2) } }],
  [
    'a change to a face-down piece',
    {
      setup: (tx) => tx.update('south', (piece) => void Object.assign(piece, { faceDown: true })),
      actions: { act: (tx) => tx.update(tx.seat, (piece) => void Object.assign(piece, { aim: 2 })) },
    },
  ],
])('where %s may pass unseen, an undo gets one answer either way', (_, parts) => {
  const answers = [['north'], ['north', 'south']].map((seats) => {
    const { match, play } = matchOf(parts);
    for (const seat of seats) play(seat, 'act');
    return [match.canUndo('north'), match.undo('north'), match.redo('north')];
  });
  expect(answers[0]).toMatchObject([false, { code: 'irreversible' }, { code: 'nothing_to_redo' }]);
  expect(answers[1]).toEqual(answers[0]);
});

describe('where another seat can do next to nothing unseen', () => {
  test.each(['wait', 'roll'])('undo and redo pass beneath its %s, which stays in effect', (type) => {
    const { match, play, undoBy, where, rechecks } = matchOf();
    play('north', 'walk', 1);
    play('south', type);
    const { random } = match.state;
    expect([undoBy('north'), where('north'), match.state.random]).toEqual(['undone', 0, random]);
    play('south', type);
    expect([match.redo('north').ok, where('north'), rechecks()]).toEqual([true, 1, true]);
  });

  test('a step that the seat notices ends both', () => {
    const { match, play, undoBy } = matchOf();
    for (const x of [1, 2]) play('north', 'walk', x);
    expect(undoBy('north')).toBe('undone');
    play('south', 'walk', 6);
    expect([undoBy('north'), match.redo('north').code]).toEqual(['nothing_to_undo', 'nothing_to_redo']);
    expect([undoBy('south'), undoBy('north')]).toEqual(['undone', 'undone']);
  });

  test('an unnoticed step does not count towards the depth, and a noticed one does', () => {
    const { play, undoBy, rechecks } = matchOf({}, { depth: 2 });
    for (const x of [1, 2, 3]) {
      play('north', 'walk', x);
      for (let i = 0; i < 10; i++) play('south', i % 2 ? 'wait' : 'roll');
    }
    expect([undoBy('north'), undoBy('north'), undoBy('north')]).toEqual(['undone', 'undone', 'nothing_to_undo']);
    expect(rechecks()).toBe(true);
  });

  test('an unnoticed step that rewrote the same piece goes with the undo, but for its dice', () => {
    const study = (tx) => void [tx.random.int(1, 6), tx.reveal('north', ['south'])];
    const { match, play, undoBy, rechecks } = matchOf({ actions: { study } });
    const first = match.state;
    play('north', 'walk', 1);
    play('south', 'study');
    const studied = match.state;
    expect([undoBy('north'), match.state]).toEqual(['undone', { ...first, random: studied.random }]);
    expect([match.redo('north').ok, match.state, rechecks()]).toEqual([true, studied, true]);
  });

  test('an undo leaves an unnoticed step that rewrote only what an older step did', () => {
    const { match, play, undoBy } = matchOf({
      actions: { study: (tx) => tx.reveal('north', ['south']), spend: (tx) => tx.pay({ gold: 1 }) },
    });
    play('north', 'walk', 1);
    play('north', 'spend');
    play('south', 'study');
    const { spots } = match.state;
    expect([undoBy('north'), match.state.spots]).toEqual(['undone', spots]);
  });

  test('every state is sound, however undos and redos fall among unnoticed steps on the same pieces', () => {
    const parts = {
      containers: { row: zone({ visibleTo: 'everyone' }) },
      actions: {
        study: (tx, id) => tx.reveal(id, ['south']),
        shelve: (tx, id) => tx.move(id, 'row'),
        scrap: (tx, id) => tx.remove(id),
      },
    };
    for (let seed = 0; seed < 150; seed++) {
      const { game, match, rechecks } = matchOf(parts);
      const { pick } = randomFrom(seed);
      const act = (seat, type) => () => match.dispatch({ seat, type, payload: pick(['north', 'north', 'south']) });
      const [shelve, scrap, study] = [act('north', 'shelve'), act('north', 'scrap'), act('south', 'study')];
      const rewind = (seat?) => () => match[pick(['undo', 'redo'])](seat);
      const moves = [pick([shelve, rewind()]), study, rewind('north'), rewind('north'), rewind('north')];
      for (const move of [shelve, shelve, scrap, ...Array.from({ length: 30 }, () => pick(moves))]) {
        move();
        expect(game.check(match.state), `seed ${seed}`).toBeUndefined();
      }
      expect(rechecks()).toBe(true);
    }
  });

  test('a flood of unnoticed steps is not kept without end', () => {
    const { play, undoBy } = matchOf({}, { depth: 1 });
    play('north', 'walk', 1);
    for (let i = 0; i < 10_000; i++) play('south', 'wait');
    expect(undoBy('north')).toBe('undone');
    play('north', 'walk', 1);
    for (let i = 0; i < 13_000; i++) play('south', 'wait');
    expect(undoBy('north')).toBe('nothing_to_undo');
  });

  test('a seat cannot undo a step that changed nothing in sight, since that would clear the way unnoticed', () => {
    const { play, undoBy } = matchOf({ actions: { shout: (tx) => tx.emit('shout', null, 'everyone') } });
    play('north', 'walk', 1);
    play('south', 'shout');
    expect([undoBy('south'), undoBy('north')]).toEqual(['nothing_to_undo', 'nothing_to_undo']);
    expect([undoBy(), undoBy('north')]).toEqual(['undone', 'undone']);
  });

  test('an unnoticed step does not let a seat redo past the step of another that was undone after its own', () => {
    const { match, play, undoBy } = matchOf();
    play('south', 'walk', 6);
    play('north', 'walk', 1);
    expect([undoBy('north'), undoBy('south'), match.redo('north').ok]).toEqual(['undone', 'undone', false]);
    play('south', 'wait');
    expect([match.redo('north').ok, match.redo('south').ok]).toEqual([false, false]);
  });
});

test('revealing and anySeat lift the guards', () => {
  const { play, undoBy } = matchOf({ turns: true }, { revealing: true, anySeat: true });
  for (const type of ['roll', 'pass']) play('north', type);
  expect([undoBy('south'), undoBy('north'), undoBy('north')]).toEqual(['undone', 'undone', 'nothing_to_undo']);
});

describe('a match of format 1, whose recorded undos recheck,', () => {
  const text = readFileSync(new URL('../../../golden/format-1/heist/transcript.jsonl', import.meta.url), 'utf8');

  test.each<[string, unknown, string | undefined]>([
    ['spy', undefined, undefined],
    ['pass', undefined, 'host'],
    ['resign', undefined, 'host'],
    ['bid', 4, 'host'],
  ])('refuses a new undo of %s, and what it writes rechecks', (type, payload, whoMay) => {
    const match: any = resumeMatch(heist as any, text);
    expect(match.dispatch({ type, seat: 'north', payload }).ok).toBe(true);
    expect(match.undo('north').code).toBe('irreversible');
    expect(match.undo().ok).toBe(whoMay === 'host');
    expect(recheckTranscript(heist as any, match.transcript())).toMatchObject({ ok: true, state: match.state });
  });

  test('records a fizzle, which rechecks', () => {
    const gamble = (tx) => tx.random.int(0, 1) < 2 && tx.refuse('no', 'No.');
    const game: any = defineGame({
      id: 'dice',
      version: 1,
      seats: ['north', 'south'],
      containers: {},
      actions: { gamble },
    });
    const { header } = newOpening(game, { seed: 's' });
    const stateDigest = digestOf(game.start({ seed: 's', edition: 1 }));
    const match: any = resumeMatch(game, `${hashLine('', { ...header, format: 1, stateDigest }).text}\n`);
    expect(match.dispatch({ type: 'gamble', seat: 'north' }).fizzled.code).toBe('fizzled');
    expect(match.state.edition).toBeUndefined();
    expect(recheckTranscript(game, match.transcript())).toMatchObject({ ok: true, steps: 1, state: match.state });
  });
});
