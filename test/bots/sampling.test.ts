import { describe, expect, test } from 'vitest';
import { at, board, createMatch, deck, defineGame, hand, perSeat, pile, squareLayout } from 'waygate';
import { createBot, createRandomBot } from 'waygate/bots';
import { Memory } from '../../src/bots/memory';
import { GONE, hideoutOf, OUT_OF_SIGHT } from '../../src/bots/places';
import { randomAction, randomFrom } from '../support/random-actions';
import { randomGame, SEATS } from '../support/random-game';
import { EXAMPLES, follow, table } from './support';

const RUNS = Number(process.env.SAMPLES ?? 1);

function remembering(game, match, seat) {
  const { view } = match.subscribe(seat, (delta) => memory.observe(delta));
  const memory = new Memory(game.rules.schema, view);
  return memory;
}

/** Gives how many entities it has checked. */
function expectTruthAllowed(game, memory, start, state) {
  const hideoutIn = (world, id) => {
    const place = game.locationOf(world, id);
    return place ? hideoutOf(game.rules.schema, place) : GONE;
  };
  const claims = [...memory.traces].map(([id, { odds }]) => [id, odds]);
  for (const placed of Object.values<any>(game.positionOf(start).containers ?? {}).flat()) {
    const { id } = placed.entity;
    if (!memory.met.has(id) && !memory.traces.has(id)) claims.push([id, memory.strangers.get(hideoutIn(start, id))]);
  }
  for (const [id, odds] of claims) {
    // Entities are removed and spawned out of sight with no word to the seat, so those two stand for each other.
    const truth = hideoutIn(state, id);
    const allowed = [GONE, OUT_OF_SIGHT].includes(truth) ? [GONE, OUT_OF_SIGHT] : [truth];
    expect(
      allowed.some((hideout) => odds.has(hideout)),
      `${id} is in ${truth}, not ${[...odds.keys()]}`,
    ).toBe(true);
  }
  return claims.length;
}

function expectSound(game, bot) {
  const sample = bot.sample();
  expect(game.check(sample)).toBeUndefined();
  expect(game.view(sample, bot.view.seat)).toEqual(bot.view);
}

test.each(EXAMPLES)('in %s every sample has the view and is sound, and memory allows the truth', (_, game) => {
  for (let run = 0; run < RUNS; run++) {
    const match: any = createMatch(game, { seed: `${run}` });
    const start = match.state;
    const players = Object.fromEntries(
      game.seats.map((seat) => [seat, follow(game, match, seat, {}, createRandomBot)]),
    );
    const seat = game.seats[(run + 1) % game.seats.length];
    const bot = follow(game, match, seat);
    const memory = remembering(game, match, seat);
    for (let step = 0; step < 60 && !match.state.outcome; step++) {
      expect(match.dispatch(players[game.waitingOn(match.state)[0]].choose()).ok).toBe(true);
      expectSound(game, bot);
      expectTruthAllowed(game, memory, start, match.state);
    }
  }
});

test('the same holds with every kind of container and write, and through undo and redo', () => {
  const game = randomGame();
  let checked = 0;
  for (let run = 0; run < 6 * RUNS; run++) {
    const random = randomFrom(run);
    const match: any = createMatch(game, { seed: `${run}` });
    const start = match.state;
    const bot = follow(game, match, SEATS[run % 3]);
    const memories = SEATS.map((seat) => remembering(game, match, seat));
    for (let step = 0; step < 60; step++) {
      match.dispatch(randomAction(game, match.state, random));
      for (const rewind of ['undo', 'redo', 'undo']) if (random.int(0, 5) === 0) match[rewind]();
      if (step % 3 === 0) expectSound(game, bot);
      for (const memory of memories) checked += expectTruthAllowed(game, memory, start, match.state);
    }
  }
  expect(checked).toBeGreaterThan(1000);
});

const cards = (more = {}): any =>
  defineGame({
    id: 'cards',
    version: 1,
    seats: ['me', 'you'],
    containers: { deck: deck(), market: pile(), muck: deck(), hand: perSeat(hand) },
    setup(tx) {
      tx.spawn({ id: 'ace', rank: 14 }, 'market');
      for (let rank = 2; rank < 12; rank++) tx.spawn({ id: `card-${rank}`, rank }, 'deck');
      tx.shuffle('deck');
      for (const seat of tx.seats) tx.draw('deck', `${seat}Hand`, 2);
    },
    actions: {
      buy: (tx) => tx.move('ace', `${tx.seat}Hand`),
      draw: (tx) => void tx.draw('deck', `${tx.seat}Hand`),
      muck: (tx) => tx.move(tx.contents(`${tx.seat}Hand`)[0], 'muck'),
    },
    ...more,
  } as any);

const samplesOf = (bot, read, count = 60) => Array.from({ length: count }, () => read(bot.sample()));

describe('a sample', () => {
  test('has a card that was seen going into a hand there, until an unseen card leaves it', () => {
    const game = cards();
    const { bot, act } = table(game, 'me');
    const places = () => new Set(samplesOf(bot, (state) => game.locationOf(state, 'ace').container));
    act('you', 'buy');
    expect(places()).toEqual(new Set(['youHand']));
    act('you', 'draw');
    expect(places()).toEqual(new Set(['youHand']));
    act('you', 'muck');
    expect(places()).toEqual(new Set(['youHand', 'muck']));
  });

  test('deals each unseen card once, and any of them to the other hand', () => {
    const game = cards();
    const { bot, match } = table(game, 'me');
    const unseen = (state) => [...game.contents(state, 'deck'), ...game.contents(state, 'youHand')].sort();
    for (const ids of samplesOf(bot, unseen, 10)) expect(ids).toEqual(unseen(match.state));
    expect(new Set(samplesOf(bot, (state) => game.contents(state, 'youHand')).flat()).size).toBe(8);
  });

  test('counts cards by what they are, where the setup makes up their ids', () => {
    const game = cards({
      setup(tx) {
        for (const rank of tx.random.shuffle([1, 2, 3, 4, 5, 6])) tx.spawn({ id: tx.newId(), rank }, 'deck');
      },
    });
    const { bot, act, match } = table(game, 'me');
    for (let i = 0; i < 3; i++) act('me', 'draw');
    const ranks = (state) => game.contents(state, 'deck').map((id) => game.entity(state, id).rank);
    for (const sampled of samplesOf(bot, ranks, 10)) expect(sampled.sort()).toEqual(ranks(match.state).sort());
  });

  test('fills the blanks when the bot joins late', () => {
    const game = cards();
    const { match, act } = table(game, 'me');
    for (const type of ['draw', 'muck', 'muck']) act('you', type);
    expectSound(game, createBot(game, { view: game.view(match.state, 'me') }));
  });

  test('has dice of its own', () => {
    const { bot, match } = table(cards(), 'me');
    expect(new Set([match.state.random.key, ...samplesOf(bot, ({ random }) => random.key, 5)]).size).toBe(6);
  });

  test('keeps a piece that has gone into the fog near where it was, and out of sight', () => {
    const game: any = defineGame({
      id: 'fog',
      version: 1,
      seats: ['me', 'you'],
      containers: { field: board(squareLayout({ width: 30, height: 1 }), { fog: { sight: 2 } }) },
      setup(tx) {
        tx.spawn({ id: 'scout', owner: 'me' }, at('field', [10, 0]));
        tx.spawn({ id: 'spy', owner: 'you' }, at('field', [12, 0]));
      },
      actions: { flee: (tx) => tx.move('spy', at('field', [13, 0])) },
    });
    const { bot, act } = table(game, 'me');
    act('you', 'flee');
    const cells = samplesOf(bot, (state) => game.locationOf(state, 'spy')?.coord[0]).filter(Boolean);
    expect(cells.length).toBeGreaterThan(40);
    expect(cells.every((x) => Math.abs(x - 10) > 2 && Math.abs(x - 12) < 8)).toBe(true);
  });

  test("keeps a seat's piece whose trail is lost, and a gate that was last seen open", () => {
    const game: any = defineGame({
      id: 'cave',
      version: 1,
      seats: ['me', 'you'],
      containers: { cave: board(squareLayout({ width: 9, height: 1 }), { fog: { sight: 1 } }), hand: hand('you') },
      gates: { door: { mode: 'latching', doorway: [at('cave', [1, 0])] } },
      setup(tx) {
        tx.spawn({ id: 'scout', owner: 'me' }, at('cave', [0, 0]));
        tx.spawn({ id: 'spy', owner: 'you' }, 'hand');
        tx.signal('door', true);
      },
      actions: { go: (tx, { id, x }) => tx.move(id, at('cave', [x, 0])) },
    });
    const { bot, act } = table(game, 'me');
    act('me', 'go', { id: 'scout', x: 8 });
    act('you', 'go', { id: 'spy', x: 3 });
    expect(bot.view.gates).toEqual({});
    const known = samplesOf(
      bot,
      (state) => `${game.read(state).containerOf('spy')} ${game.read(state).isOpen('door')}`,
      10,
    );
    expect(new Set(known)).toEqual(new Set(['cave true']));
  });

  test("does not put a seat's piece in a bag of tokens, when something goes there from the fog", () => {
    const game = cards({
      containers: { cave: board(squareLayout({ width: 9, height: 1 }), { fog: { sight: 1 } }), bag: deck() },
      setup(tx) {
        tx.spawn({ id: 'spy', owner: 'you' }, at('cave', [0, 0]));
        for (const id of ['a', 'b']) tx.spawn({ id }, 'bag');
      },
      actions: { out: (tx) => void tx.draw('bag', at('cave', [1, 0])), back: (tx) => tx.move('b', 'bag') },
    });
    const { bot, act } = table(game, 'me');
    for (const type of ['out', 'back', 'out', 'back']) act('you', type);
    expect(new Set(samplesOf(bot, (state) => game.read(state).containerOf('spy')))).toEqual(new Set(['cave']));
  });

  test('takes secrets from setups of its own, and lets imagine deduce more', () => {
    const secret = { secrets: { code: 0 }, setup: (tx) => tx.setSecret('code', tx.random.int(1, 4)) };
    const codes = (game) => new Set(samplesOf(table(game, 'me').bot, ({ secrets }) => secrets.code));
    expect(codes(cards(secret))).toEqual(new Set([1, 2, 3, 4]));
    const imagine = (position, { random }) => {
      position.secrets.code = random.pick([2, 4]);
    };
    expect(codes(cards({ ...secret, bots: { imagine } }))).toEqual(new Set([2, 4]));
  });
});

describe('what a bot cannot guess', () => {
  const forging = cards({ setup() {}, actions: { forge: (tx) => tx.spawn({ id: 'sword' }, 'youHand') } });

  test('is named', () => {
    const { bot, act } = table(forging, 'me');
    act('you', 'forge');
    expect(() => bot.sample()).toThrow(/cannot guess what is hidden in "youHand".*imagine/);
  });

  test('can be imagined', () => {
    const imagine = (position) => ({ ...position, containers: { youHand: [{ entity: { id: 'axe' } }] } });
    const { bot, act } = table(forging, 'me', { imagine });
    act('you', 'forge');
    expect(forging.contents(bot.sample(), 'youHand')).toEqual(['axe']);
  });

  test('may not be imagined against the view', () => {
    const { bot } = table(cards(), 'me', { imagine: (position) => void position.containers.deck.pop() });
    expect(() => bot.sample()).toThrow(/imagine changed view.containers/);
  });
});
