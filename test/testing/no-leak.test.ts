import { describe, expect, test, vi } from 'vitest';
import { at, board, deck, defineGame, hand, pile, squareLayout } from 'waygate';
import { assertNoLeak } from 'waygate/testing';
import { randomAction } from '../support/random-actions';
import { randomGame } from '../support/random-game';

/** A sound card game. `plant` adds to its setup and to its actions. */
function cardGame(plant: any = {}): any {
  const planted = (name, rule) => (tx, payload) => {
    rule(tx, payload);
    plant[name]?.(tx, payload);
  };
  return defineGame({
    id: 'cards',
    version: 1,
    seats: ['north', 'south'],
    containers: {
      deck: deck(),
      northHand: hand('north'),
      southHand: hand('south'),
      table: pile(),
      yard: board(squareLayout({ width: 3, height: 1 })),
    },
    vars: { note: null },
    seatVars: { bid: 0 },
    secrets: { trump: 'cups' },
    resources: { gold: { start: 3 } },
    setup: planted('setup', (tx) => {
      for (let rank = 1; rank <= 12; rank++) tx.spawn({ id: `c${rank}`, rank }, 'deck');
      tx.shuffle('deck');
      tx.draw('deck', 'northHand', 2);
      tx.draw('deck', 'southHand', 2);
      tx.spawn({ id: 'king', owner: 'north', faceDown: true }, at('yard', [0, 0]));
      tx.spawn({ id: 'fool', owner: 'north', faceDown: true }, at('yard', [1, 0]));
    }),
    actions: {
      draw: planted('draw', (tx) => tx.draw('deck', `${tx.seat}Hand`)),
      play: planted('play', (tx, id) => tx.move(tx.visible(id).id, 'table')),
      bury: planted('bury', (tx, id) => tx.move(tx.visible(id).id, at('deck', 0))),
      bid: planted('bid', (tx, amount) => tx.setSeatVar(tx.seat, 'bid', amount)),
      pass: planted('pass', () => {}),
    },
  } as any);
}

function scriptFor(game) {
  const [first, second] = game.contents(game.init({ seed: 'no leak' }), 'northHand');
  return [
    { type: 'draw', seat: 'north' },
    { type: 'draw', seat: 'south' },
    { type: 'bid', seat: 'north', payload: 4 },
    { type: 'bury', seat: 'north', payload: first },
    { type: 'play', seat: 'south', payload: second },
    { type: 'pass', seat: 'south' },
    { type: 'play', seat: 'north', payload: second },
  ];
}

function check(plant, options = {}) {
  const game = cardGame(plant);
  return assertNoLeak(game, { observer: 'south', actions: scriptFor(game), rounds: 1, ...options });
}

const top = (tx) => tx.entity(tx.pick('deck'));
const tell = (tx, data) => tx.emit('oops', data, 'everyone');

describe('a sound game', () => {
  test.each(['north', 'south', null])('passes for %s, with every hidden part varied', (observer) => {
    const { varied, compared } = check({}, { observer });
    expect(varied).toEqual([
      'resources.gold',
      'seatVars.bid',
      'secrets.trump',
      'the fields of hidden entities',
      'the ids of hidden entities',
      'the order of hidden entities',
      'the shuffles of setup',
    ]);
    expect(compared).toBeGreaterThan(30);
  });

  test.each<[string, object]>([
    [
      'rolls dice in public',
      { setup: (tx) => tx.setVar('note', tx.random.int(1, 99)), pass: (tx) => tell(tx, tx.random.float()) },
    ],
    ['spells out the id of a hidden piece', { pass: (tx) => tx.move('king', at('yard', [2, 0])) }],
    ['reveals a card only if it is high', { pass: (tx) => top(tx).rank > 6 && tx.reveal(top(tx).id) }],
    ['tells a seat its own secrets', { draw: (tx) => tx.emit('hand', tx.contents(`${tx.seat}Hand`)) }],
    [
      'refuses another seat by a hidden card',
      {
        draw: (tx) => tx.seat === 'north' && top(tx).rank > 6 && tx.refuse('no', 'No.'),
      },
    ],
    ['remembers a hidden id in a secret', { setup: (tx) => tx.setSecret('trump', top(tx).id) }],
    ['ends on a hidden score', { pass: (tx) => tx.finish({ winners: [top(tx).rank % 2 ? 'north' : 'south'] }) }],
  ])('passes though it %s', (_, plant) => {
    expect(check(plant).compared).toBeGreaterThan(0);
  });

  test.each([
    ['a', 'north'],
    ['b', 'south'],
    ['c', null],
  ])('passes with every kind of write, on seed %s for %s', (seed, observer) => {
    const game = randomGame();
    const actions = (state, random) => randomAction(game, state, random, 'seen');
    expect(assertNoLeak(game, { observer, actions, seed, steps: 15, rounds: 1 }).compared).toBeGreaterThan(30);
  });
});

describe('a planted leak', () => {
  test.each<[string, object, RegExp]>([
    [
      'a drawn id in an event',
      { draw: (tx) => tell(tx, tx.contents(`${tx.seat}Hand`).at(-1)) },
      /step 1 \("draw" by "north"\) leaks to "south" at "\/events\/1\/data"/,
    ],
    [
      'the top card in a variable',
      { pass: (tx) => tx.setVar('note', top(tx).rank) },
      /step 6 .* at "\/view\/vars\/note"/,
    ],
    [
      'the top card, copied by setup',
      { setup: (tx) => tx.setVar('note', top(tx).rank) },
      /the first view .* at "\/view\/vars\/note".*shuffles of setup/,
    ],
    [
      'the sum of a hand',
      {
        bid: (tx) =>
          tell(
            tx,
            tx.contents('northHand').reduce((sum, id) => sum + tx.entity(id).rank, 0),
          ),
      },
      /step 3 /,
    ],
    ['an echoed payload', { bury: tell }, /step 4 .* at "\/events\/1\/data"/],
    [
      'a card in a refusal',
      { pass: (tx) => [tx.pay({ gold: 1 }), tx.refuse('no', `Not on a ${top(tx).rank}.`)] },
      /step 6 .* at "\/events\/0\/message"/,
    ],
    [
      'a secret',
      { pass: (tx) => tell(tx, tx.secrets.trump.length > 0 && tx.secrets.trump) },
      /step 6 .*secrets\.trump/,
    ],
    ["another seat's variable", { pass: (tx) => tell(tx, tx.seatVars('north').bid) }, /step 6 .*seatVars\.bid/],
    ["another seat's purse", { pass: (tx) => tell(tx, tx.balance('gold', 'north')) }, /step 6 .*resources\.gold/],
    ['a card that is shown only later', { pass: (tx) => tell(tx, tx.contents('northHand')[0]) }, /step 6 /],
    [
      'which face-down piece is the king',
      { pass: (tx) => tell(tx, tx.occupants(at('yard', [0, 0]))[0] === 'king') },
      /step 6 /,
    ],
  ])('is caught: %s', (_, plant, message) => {
    expect(() => check(plant)).toThrow(message);
  });

  test('is caught where no shuffle or order could show it', () => {
    const sum = (tx) =>
      tell(
        tx,
        tx.contents('northHand').reduce((total, id) => total + tx.entity(id).rank, 0),
      );
    expect(() => check({ bid: sum }, { keep: ['deck', 'southHand'] })).toThrow(/step 3 .*fields of hidden/);
  });

  test('is reported at the first step that differs', () => {
    const leak = (tx) => tell(tx, top(tx).id);
    expect(() => check({ bid: (tx) => tell(tx, tx.secrets.trump), pass: leak })).toThrow(/step 3 /);
  });

  test('is allowed by "discloses" or "keep", and no other with it', () => {
    const pass = (tx) => tell(tx, tx.seatVars('north').bid);
    expect(check({ pass }, { discloses: ['pass'] }).varied).toContain('seatVars.bid');
    expect(check({ pass }, { keep: ['seatVars.bid'] }).varied).not.toContain('seatVars.bid');
    expect(check({ pass: (tx) => tell(tx, top(tx).id) }, { keep: ['deck'] }).compared).toBeGreaterThan(0);
    expect(() => check({ pass, bury: tell }, { discloses: ['pass'], keep: ['deck'] })).toThrow(/step 4 /);
  });

  test('is caught in a game from another copy of the library', async () => {
    vi.resetModules();
    const other = await import('waygate/testing');
    expect(other.assertNoLeak).not.toBe(assertNoLeak);
    const run = (game) => other.assertNoLeak(game, { observer: 'south', actions: scriptFor(game) });
    expect(run(cardGame()).varied).toEqual(check({}).varied);
    expect(() => run(cardGame({ setup: (tx) => tx.setVar('note', top(tx).rank) }))).toThrow(/first view/);
  });
});

describe("an author's own variation", () => {
  test('changes the first state', () => {
    const vary = { state: (tx) => tx.setSecret('trump', tx.random.pick(['wands', 'coins'])) };
    expect(check({ pass: (tx) => tell(tx, tx.random.float()) }, { vary }).varied).toEqual(['what "vary" changes']);
    expect(() => check({ pass: (tx) => tell(tx, tx.secrets.trump) }, { vary })).toThrow(/step 6 /);
  });

  test("changes other seats' actions", () => {
    const vary = { action: (action) => (action.type === 'bid' ? { ...action, payload: 5 } : action) };
    expect(check({}, { vary }).compared).toBe(5);
    expect(() => check({ bid: tell }, { vary })).toThrow(/step 3 .*gets 4, but 5/);
  });

  test('must change something, and only what is hidden', () => {
    expect(() => check({}, { vary: { state: () => {}, action: (action) => action } })).toThrow(/proves nothing/);
    expect(() => check({}, { vary: { state: (tx) => tx.setVar('note', 1) } })).toThrow(/the first view/);
    expect(() => check({}, { vary: { state: (tx) => tx.draw('deck', 'table', 99) } })).toThrow(/was refused/);
  });
});

test('a game with nothing hidden does not pass', () => {
  const game = defineGame({
    id: 'open',
    version: 1,
    seats: ['north'],
    containers: { table: pile() },
    setup: (tx) => tx.spawn({ id: 'ace' }, 'table'),
    actions: { pass() {} },
  });
  expect(() => assertNoLeak(game, { observer: null, actions: [{ type: 'pass', seat: 'north' }] })).toThrow(
    /proves nothing/,
  );
});

test.each<[object, RegExp]>([
  [{ observer: 'sooth' }, /"sooth", which is not a seat/],
  [{ observer: undefined }, /not a seat/],
  [{ actions: 'draw' }, /Give a list of actions/],
  [{ actions: [{ type: 'drow', seat: 'north' }] }, /step 1 of the script/],
  [{ actions: [null] }, /step 1 of the script/],
  [{ discloses: ['showdown'] }, /"showdown" is not defined/],
  [{ rounds: 0 }, /"rounds" must be a whole number/],
  [{ observers: [] }, /no option "observers"/],
])('the options %j are a mistake', (options, message) => {
  expect(() => check({}, options)).toThrow(message);
});
