import { describe, expect, test } from 'vitest';
import { createReplay, deck, defineGame, hand, perSeat, pile, recheckTranscript } from 'waygate';
import { playtest } from 'waygate/testing';
import { z } from 'zod';
import connectFour from '../../examples/connect-four';
import draughts from '../../examples/draughts';
import duel from '../../examples/duel/game';
import dungeon from '../../examples/dungeon/game';
import gemRun from '../../examples/showcase/game';
import ticTacToe from '../../examples/tic-tac-toe';
import { shareOf } from '../../src/testing/playtest/statistics';

/** Seats add 1 to 3 to a total, or draw a card, and whoever reaches 20 wins. `plant` runs after each addition. */
function race({
  plant = (_tx, _n) => {},
  amounts = (_seen) => [1, 2, 3],
  actions = (_action) => ({}),
  ...parts
}: any = {}): any {
  return defineGame({
    id: 'race',
    version: 1,
    seats: ['north', 'east', 'south'],
    minSeats: 2,
    turns: true,
    containers: { deck: deck(), hand: perSeat(hand), pile: pile() },
    vars: { total: 0, note: null },
    setup(tx) {
      for (let rank = 1; rank <= 30; rank++) tx.spawn({ id: `card${rank}`, rank }, 'deck');
      tx.shuffle('deck');
    },
    actions: (action) => ({
      add: action.choose('n', amounts).run((tx, { n }) => {
        tx.setVar('total', tx.vars.total + n);
        plant(tx, n);
        if (tx.vars.total >= 20) tx.finish({ winners: [tx.seat] });
        else tx.endTurn();
      }),
      draw: action
        .when((seen) => seen.vars.total < 10)
        .run((tx) => {
          tx.draw('deck', `${tx.seat}Hand`);
          tx.endTurn();
        }),
      ...actions(action),
    }),
    ...parts,
  });
}

const QUICK = { games: 10 };

test('a sound game has no fault, is played at every size, and gives the same report again', () => {
  const progress: number[][] = [];
  const report = playtest(race(), { ...QUICK, onProgress: (...counts) => void progress.push(counts) });
  expect(report).toMatchObject({ ok: true, games: 20, faults: [], neverLegal: [], unlisted: [], fizzles: [] });
  expect(report.results.map(({ seats, games, wins }) => [seats, games, Object.keys(wins).length])).toEqual([
    [2, 10, 2],
    [3, 10, 3],
  ]);
  expect([progress.length, progress.at(-1)]).toEqual([20, [20, 20]]);
  expect(playtest(race(), QUICK)).toEqual(report);
});

describe('a planted fault is found', () => {
  let calls = 0;
  const fail = () => {
    throw new Error('no luck');
  };

  test.each<any>([
    [
      'a rule that throws',
      { plant: (tx) => tx.vars.total === 9 && fail() },
      {},
      'throws',
      /"add".* throws: no luck/,
      3,
    ],
    ['options that throw', { amounts: (seen) => (seen.vars.total > 5 ? fail() : [1, 3]) }, {}, 'throws', /no luck/, 3],
    [
      'a throw after a look',
      { plant: (tx) => tx.random.int(1, 6) && tx.vars.total > 6 && fail() },
      {},
      'throws',
      /The action/,
      3,
    ],
    [
      'no move and no outcome',
      { amounts: (seen) => (seen.vars.total > 11 ? [] : [1, 3]) },
      {},
      'stuck',
      /no legal move/,
      6,
    ],
    [
      'a game that does not end',
      { plant: (tx) => tx.setVar('total', 15) },
      { maxSteps: 50 },
      'endless',
      /50 steps/,
      50,
    ],
    ['a counter outside the state', { plant: (tx) => tx.setVar('note', calls++) }, {}, 'not_deterministic', /"add"/, 1],
    ['Math.random', { plant: (tx) => tx.emit('luck', Math.random()) }, {}, 'not_deterministic', /Math.random/, 1],
    [
      'a broken invariant',
      {},
      { invariant: (world) => world.vars.total !== 8 || 'Eight.' },
      'invariant',
      /^Eight\.$/,
      4,
    ],
    ['a leak', { plant: (tx) => tx.setVar('note', tx.contents('deck').at(-1)) }, {}, 'leak', /Step 1 .* leaks/, 1],
  ])('%s', (_, parts, options, kind, message, mostSteps) => {
    const game = race(parts);
    const { ok, faults } = playtest(game, { ...QUICK, ...options });
    expect([ok, [...new Set(faults.map((fault) => fault.kind))]]).toEqual([false, [kind]]);
    const [fault] = faults;
    expect(fault.message).toMatch(message);
    expect(fault.actions.length).toBeLessThanOrEqual(mostSteps);
    const { replay }: any = createReplay(game, fault.transcript!);
    expect(replay.length).toBe(fault.actions.length);
    expect(recheckTranscript(game, fault.transcript!).ok).toBe(!/outside the state/.test(_));
  });

  test('a setup that throws', () => {
    expect(playtest(race({ setup: fail }), QUICK).faults).toMatchObject([{ kind: 'throws', transcript: null }]);
  });

  test('but not a leak that the rules say they mean', () => {
    const telling = race({ plant: (tx) => tx.setVar('note', tx.contents('deck').at(-1)) });
    expect(playtest(telling, { ...QUICK, discloses: ['add'] }).faults).toEqual([]);
  });
});

test('it lists the actions that were never legal, that it cannot play, and that fizzle', () => {
  const actions = (action) => ({
    never: action.run((tx) => tx.refuse('no', 'No.')),
    gamble: action.run((tx) => tx.random.int(0, 1) && tx.refuse('unlucky', 'Unlucky.')),
    say: action.input('text', z.string()).run(() => {}),
    wave() {},
  });
  expect(playtest(race({ actions }), QUICK)).toMatchObject({
    ok: true,
    neverLegal: ['never'],
    refusals: ['"never" for "north" is refused as no: No.'],
    unlisted: ['say', 'wave'],
    fizzles: [{ action: 'gamble', code: 'unlucky', look: 'a random draw' }],
  });
});

test('a stuck game says what keeps each action from being legal', () => {
  const game = race({
    vars: { total: 10, note: null },
    resources: { gold: { start: 0 } },
    plant: (tx) => tx.pay({ gold: 1 }),
    actions: (action) => ({
      discard: action.choose('id', (seen) => seen.mine()).run(() => {}),
      reply: action.prompt().run(() => {}),
      resign: action.anyTime().run(() => {}),
    }),
  });
  expect(playtest(game, QUICK).faults[0].reasons).toEqual([
    expect.stringContaining('"add" for "north", with {"n":1}, is refused as unaffordable: '),
    '"discard" for "north" has too few options for one of its choices.',
    '"draw" for "north" is ruled out by its .when.',
  ]);
});

test('a game that waits for an action with no list is cut short, and not at fault', () => {
  const game = race({ amounts: (seen) => (seen.vars.total > 11 ? [] : [3]), actions: () => ({ wave() {} }) });
  expect(playtest(game, QUICK)).toMatchObject({ ok: true, cutShort: 20 });
});

test('bots show that a game is unfair, where random moves do not', () => {
  const parts = { seats: ['north', 'east'], vars: { total: 13 }, setup() {} };
  const [random, bots] = [false, 300].map((bots) => playtest(race(parts), { games: 30, bots }).results[0].wins);
  expect([random.north.low < 0.5, random.east.share > 0.2]).toEqual([true, true]);
  expect(bots.north.low).toBeGreaterThan(0.8);
});

test('a lone bot whose best move is refused after a look is not stuck', () => {
  const actions = (action) => ({
    gamble: action.run((tx) => (tx.random.int(0, 1) ? tx.refuse('no', 'No.') : tx.finish({ winners: [tx.seat] }))),
    quit: action.run((tx) => tx.finish({ winners: [] })),
  });
  const game: any = defineGame({ id: 'solo', version: 1, seats: ['me'], containers: {}, actions });
  const { faults, results } = playtest(game, { games: 6, bots: 20, maxSteps: 50 });
  expect([faults, results[0].games, results[0].draws > 0]).toEqual([[], 6, true]);
});

test("the interval is Wilson's", () => {
  const rounded = (wins, games) => Object.values(shareOf(wins, games)).map((value) => Number(value.toFixed(4)));
  expect([rounded(50, 100), rounded(10, 10)]).toEqual([
    [0.5, 0.4038, 0.5962],
    [1, 0.7225, 1],
  ]);
});

test.each([
  [{ games: 0 }, /"games"/],
  [{ seats: 4 }, /2 to 3 seats/],
  [{ options: { fast: true } }, /takes no options/],
  [{ bot: true }, /no option "bot"/],
])('the options %j are a mistake', (options: any, message) => expect(() => playtest(race(), options)).toThrow(message));

test.each<any>([ticTacToe, connectFour, draughts, gemRun, duel, dungeon])('$id has no fault', (game) => {
  expect(playtest(game, { games: 1 })).toMatchObject({ faults: [], cutShort: 0, unlisted: [] });
});
