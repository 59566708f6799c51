import { describe, expect, test } from 'vitest';
import { createMatch, defineGame, exportSeatReplay, hand, perSeat, pile } from 'waygate';
import { createBot, createRandomBot } from 'waygate/bots';
import { z } from 'zod';
import duel from '../../examples/duel/game';
import ticTacToe from '../../examples/tic-tac-toe';
import { EXAMPLES, follow, table } from './support';

const small = (definition): any =>
  defineGame({ id: 'small', version: 1, seats: ['me', 'you'], containers: {}, ...definition });
const firstMove = (game, options = {}, start = {}) =>
  table(game, 'me', { iterations: 300, ...options }, start).bot.choose();

test.each(EXAMPLES)('every move of bots in %s is accepted', (_, game) => {
  const match: any = createMatch(game, { seed: 'legal' });
  const bots = Object.fromEntries(
    game.seats.map((seat) => [seat, follow(game, match, seat, { iterations: 4, depth: 3 })]),
  );
  for (let step = 0; step < 25 && !match.state.outcome; step++)
    expect(match.dispatch(bots[game.waitingOn(match.state).at(-1)].choose()).ok).toBe(true);
});

test.each(['X', 'O'])('as %s it never loses at tic-tac-toe, whatever the other does', (seat) => {
  const game: any = ticTacToe;
  const seen = new Set();
  const explore = (state) => {
    const key = JSON.stringify(game.positionOf(state));
    if (seen.size === seen.add(key).size) return;
    if (state.outcome) return expect(state.outcome.winners.filter((winner) => winner !== seat)).toEqual([]);
    const moves =
      state.turn.seat === seat
        ? [createBot(game, { view: game.view(state, seat), seed: 'perfect' }).choose()]
        : game.moves(state, state.turn.seat);
    for (const move of moves) explore(game.step(state, move).state);
  };
  explore(game.init());
  expect(seen.size).toBeGreaterThan(50);
});

test('where nothing is hidden, a move that it knows is not run again, and still leaves the world as its rule did', () => {
  let runs = 0;
  const broken = new Set();
  // Whoever takes the last stone wins. Taking 1 and then 2 leaves what 2 and then 1 does, in other rows.
  const nim = small({
    turns: true,
    containers: { heap: pile() },
    vars: { left: 30 },
    setup(tx) {
      for (let i = 0; i < 30; i++) tx.spawn({ id: `stone${i}` }, 'heap');
    },
    actions: (action) => ({
      take: action
        .choose('count', (seen) => [1, 2, 3].filter((count) => count <= seen.vars.left))
        .run((tx, { count }) => {
          runs++;
          const { left } = tx.vars;
          if (tx.contents('heap').join() !== Array.from({ length: left }, (_, i) => `stone${i}`).join())
            broken.add(left);
          for (let i = 1; i <= count; i++) tx.remove(`stone${left - i}`);
          tx.setVar('left', left - count);
          if (left === count) tx.finish({ winners: [tx.seat] });
          else tx.endTurn();
        }),
    }),
  });
  const bot = createBot(nim, { view: nim.view(nim.init(), 'me'), seed: 'nim', iterations: 5000 });
  expect(bot.choose().payload).toEqual({ count: 2 });
  expect([...broken]).toEqual([]);
  // No game is shorter than ten moves, and this one is soon proved.
  expect(runs).toBeLessThan(5000);
});

describe('secrets', () => {
  const guessing = small({
    turns: true,
    secrets: { code: 0 },
    setup: (tx, { code }) => tx.setSecret('code', code ?? tx.random.int(1, 3)),
    options: z.object({ code: z.int().optional() }),
    actions: (action) => ({
      guess: action
        .choose('code', [1, 2, 3])
        .run((tx, { code }) => tx.finish({ winners: [code === tx.secrets.code ? 'me' : 'you'] })),
    }),
  });

  /** The visit counts in two matches whose secrets differ. `peek` gives a bot's options, and is handed the match. */
  const visits = (peek) =>
    [1, 2].map((code) => {
      const match = createMatch(guessing, { seed: `${code}`, options: { code } });
      const bot = follow(guessing, match, 'me', { iterations: 200, ...peek(match) });
      bot.choose();
      return bot.considered;
    });

  test('make no difference to the visit counts', () => {
    const [first, second] = visits(() => ({}));
    expect(first.reduce((sum, move) => sum + move.visits, 0)).toBe(200);
    expect(first).toEqual(second);
  });

  test('do, to a bot that is made to cheat', () => {
    const [first, second] = visits((match) => ({ imagine: () => guessing.positionOf(match.state) }));
    expect(first).not.toEqual(second);
    expect([first, second].map(([best]) => best.action.payload.code)).toEqual([1, 2]);
  });

  test("nor do the other seat's hand, order and deck in the duel", () => {
    const game: any = duel;
    const position = game.positionOf(game.init({ seed: 'one' }));
    const { southHand, southDeck, northDeck } = position.containers;
    const swapped = { southHand: southDeck.slice(0, 4), southDeck: [...southHand, ...southDeck.slice(4)] };
    const twin = { ...position, containers: { ...position.containers, ...swapped, northDeck: northDeck.toReversed() } };
    const [first, second] = [position, twin].map((start, i) => {
      const { bot, act } = table(game, 'north', { iterations: 30, depth: 6 }, { position: start, seed: `${i}` });
      act('south', 'mulligan', { cards: start.containers.southHand.slice(0, i * 2).map(({ entity }) => entity.id) });
      bot.choose();
      return bot.considered;
    });
    expect(first.length).toBeGreaterThan(3);
    expect(first).toEqual(second);
  });
});

describe('the search', () => {
  // Hiding behind a door wins three times in four against a seat that cannot see it, and never against one that can.
  const boldOrSafe = (phase, hide, end) =>
    small({
      firstPhase: 'main',
      phases: { main: phase },
      containers: { hand: perSeat(hand) },
      seatVars: { door: 0 },
      actions: (action) => ({
        hide: action
          .when((seen) => seen.seat === 'me')
          .choose('door', [0, 1, 2, 3, 4])
          .run((tx, { door }) => {
            if (door === 0) return tx.finish({ winners: [] });
            tx.setSeatVar('me', 'door', door);
            hide(tx);
          }),
        seek: action
          .when((seen) => seen.seat === 'you')
          .choose('door', [1, 2, 3, 4])
          .run((tx, { door }) => end(tx, door)),
      }),
    });
  const seek = (tx, door) => tx.finish({ winners: [door === tx.seatVars('me').door ? 'you' : 'me'] });

  test("does not let another seat answer the bot's sealed order", () => {
    const game = boldOrSafe({ mode: 'sealed' }, () => {}, seek);
    expect(firstMove(game, { iterations: 2000 }).payload.door).not.toBe(0);
  });

  test('nor a choice that it makes in secret', () => {
    const game = boldOrSafe({ mode: 'turns' }, (tx) => tx.endTurn(), seek);
    expect(firstMove(game, { iterations: 2000 }).payload.door).not.toBe(0);
  });

  test('but does let it answer one that it can see', () => {
    const show = (tx) => {
      tx.spawn({ id: 'sign', door: tx.seatVars('me').door }, 'youHand');
      tx.endTurn();
    };
    expect(firstMove(boldOrSafe({ mode: 'turns' }, show, seek), { iterations: 2000 }).payload.door).toBe(0);
  });

  test('gives a sample the order that another seat has sealed', () => {
    const { bot, act } = table(
      boldOrSafe({ mode: 'sealed' }, () => {}, seek),
      'me',
      { iterations: 500 },
    );
    act('you', 'seek', { door: 2 });
    expect(bot.sample().orders).toEqual({ you: { type: 'seek', payload: { door: expect.any(Number) } } });
    expect(bot.choose().payload.door).not.toBe(0);
  });

  const ending = (outcomes, more = {}) =>
    small({
      turns: true,
      actions: (action) => ({ end: action.choose('n', [0, 1, 2]).run((tx, { n }) => tx.finish(outcomes(n, tx))) }),
      ...more,
    });

  test('plays for a better place among three', () => {
    const ranks = (n) => ({ ranks: { me: n === 1 ? 2 : 3, you: n === 1 ? 3 : 2, them: 1 } });
    expect(firstMove(ending(ranks, { seats: ['me', 'you', 'them'] })).payload.n).toBe(1);
  });

  test('plays for a higher score, alone or ahead', () => {
    const scoreOf = (n) => [500, 900, 700][n];
    expect(firstMove(ending((n) => ({ scores: { me: scoreOf(n) } }), { seats: ['me'] })).payload.n).toBe(1);
    expect(firstMove(ending((n) => ({ scores: { me: scoreOf(n), you: 0 } }))).payload.n).toBe(1);
  });

  test('weighs dice', () => {
    const roll = (n, tx) => ({ winners: [tx.random.int(1, 6) <= [2, 1, 5][n] ? 'me' : 'you'] });
    expect(firstMove(ending(roll)).payload.n).toBe(2);
  });

  test('picks a list, past those that the rule refuses', () => {
    const pick = (tx, { numbers }) => {
      if (numbers.includes(6)) tx.refuse('six', 'No sixes.');
      tx.finish({ winners: [numbers.join() === '2,5' ? 'me' : 'you'] });
    };
    const actions = (action) => ({
      pick: action.chooseMany('numbers', { min: 1, max: 3 }, [1, 2, 3, 4, 5, 6]).run(pick),
    });
    expect(firstMove(small({ turns: true, actions }), { iterations: 1000 }).payload).toEqual({ numbers: [2, 5] });
  });

  const endless = (more = {}) =>
    small({
      turns: true,
      resources: { gold: { start: 0, public: true } },
      actions: (action) => ({
        take: action.choose('gold', [1, 9, 2]).run((tx, gain) => {
          tx.gain(gain);
          tx.endTurn();
        }),
      }),
      ...more,
    });

  test('takes more to be better in a game without an end, unless it is told otherwise', () => {
    const thrifty = { evaluate: (world, seat) => -world.balance('gold', seat), depth: 2 };
    expect(firstMove(endless(), { depth: 2 }).payload.gold).toBe(9);
    expect(firstMove(endless(), thrifty).payload.gold).not.toBe(9);
    expect(firstMove(endless({ bots: thrifty })).payload.gold).not.toBe(9);
  });

  test('says which guess the rules could not bear', () => {
    const game = ending((_, tx) => ({ winners: [tx.secrets.plan.winner] }), { secrets: { plan: null } });
    expect(() => firstMove(game)).toThrow(/cannot guess the secret "plan".*imagine/);
  });
});

describe('a bot', () => {
  test("is rebuilt from its seat's replay", () => {
    const game: any = duel;
    const options = { iterations: 12, depth: 4 };
    const { match, bot } = table(game, 'north', options);
    const players = Object.fromEntries(
      game.seats.map((seat) => [seat, follow(game, match, seat, {}, createRandomBot)]),
    );
    for (let step = 0; step < 20 || game.waitingOn(match.state)[0] !== 'north'; step++) {
      if (step % 7 === 0) bot.choose();
      match.dispatch(players[game.waitingOn(match.state)[0]].choose());
    }
    const { view, deltas } = JSON.parse(JSON.stringify(exportSeatReplay(game, match.transcript(), 'north')));
    const rebuilt = createBot(game, { view, deltas, seed: 'bot', ...options });
    expect([rebuilt.choose(), rebuilt.considered, rebuilt.sample()]).toEqual([
      bot.choose(),
      bot.considered,
      bot.sample(),
    ]);
  });

  test.each([createBot, createRandomBot])('gives null when its seat has no move', async (create) => {
    const match = createMatch(ticTacToe);
    const bot = follow(ticTacToe, match, 'O', {}, create);
    expect([bot.choose(), await bot.think()]).toEqual([null, null]);
    const chat = small({ actions: (action) => ({ say: action.input('text', z.string()).run(() => {}) }) });
    expect(follow(chat, createMatch(chat), 'me', {}, create).choose()).toBeNull();
  });

  test('thinks as it chooses, and lets the event loop run', async () => {
    const { bot } = table(ticTacToe, 'X', { iterations: 200 });
    expect([await bot.think(), bot.considered]).toEqual([bot.choose(), bot.considered]);
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 1);
    expect(await bot.think({ ms: 1e9, signal: stop.signal })).toMatchObject({ type: 'mark' });
    expect(await bot.think({ ms: 0 })).toMatchObject({ type: 'mark' });
  });

  test('starts again if the view changes while it thinks', async () => {
    const { bot, act } = table(ticTacToe, 'X');
    const thinking = bot.think({ ms: 1e9 });
    act('X', 'mark', { square: { container: 'grid', coord: [1, 1] } });
    expect(await thinking).toBeNull();
  });

  test('refuses what it cannot use', () => {
    const game: any = ticTacToe;
    const state = game.init();
    const view = game.view(state, 'X');
    expect(() => createBot(game, { view: state })).toThrow(/needs the view of its seat/);
    expect(() => createBot(game, { view: game.view(state, null) })).toThrow(/needs the view of its seat/);
    expect(() => createBot(game, { view, iterations: 0 })).toThrow(/iterations/);
    expect(() => createBot(game, { view, state } as any)).toThrow(/"state"/);
    expect(() => small({ actions: {}, bots: { evaluate: 1 } })).toThrow(/evaluate/);
  });
});

describe('a move that leaves the turn with the bot', () => {
  const dawdling = (fidget) =>
    small({
      turns: true,
      vars: { isUp: false },
      actions: (action) => ({
        concede: action.run((tx) => tx.finish({ winners: [tx.vars.isUp && !fidget ? 'me' : 'you'] })),
        fidget: action.run(fidget ?? ((tx) => tx.setVar('isUp', true))),
      }),
    });

  test.each([
    ['changes nothing', () => {}],
    ['can be reversed', (tx) => tx.setVar('isUp', !tx.vars.isUp)],
  ])('does not put off a loss for ever, if it %s', (_, fidget) => {
    const { match, bot } = table(dawdling(fidget), 'me', { iterations: 50, depth: 0 });
    for (let moves = 0; moves < 2 && !match.state.outcome; moves++) match.dispatch(bot.choose());
    expect(match.state.outcome?.winners).toEqual(['you']);
  });

  test('is chosen again after it was undone', () => {
    const { match, bot, act } = table(dawdling(undefined), 'me', { iterations: 50 });
    act('me', 'fidget');
    expect([match.undo('me').ok, bot.choose().type]).toEqual([true, 'fidget']);
  });
});

test('an order that has run does not run again in the search, though a seat is out', () => {
  const game = small({
    seats: ['me', 'you', 'gone'],
    vars: { bids: 0, guess: 0 },
    setup: (tx) => tx.eliminate('gone'),
    firstPhase: 'bid',
    phases: {
      bid: { mode: 'sealed', onEnd: (tx) => tx.finish({ winners: [tx.vars.guess === tx.vars.bids ? 'me' : 'you'] }) },
    },
    actions: (action) => ({
      bid: action.run((tx) => {
        tx.setVar('bids', tx.vars.bids + 1);
        if (tx.vars.bids === 1) tx.ask('me', 'guess', null);
      }),
      guess: action
        .prompt()
        .choose('bids', [1, 2, 3])
        .run((tx, { bids }) => tx.setVar('guess', bids)),
    }),
  });
  const { bot, act } = table(game, 'me', { iterations: 50 });
  act('me', 'bid');
  act('you', 'bid');
  expect(bot.choose().payload).toEqual({ bids: 2 });
});

test.each([createBot, createRandomBot])(
  "a lone seat's bot gets past moves that are refused after a look (%#)",
  (create: any) => {
    const vault: any = defineGame({
      id: 'vault',
      version: 1,
      seats: ['me'],
      containers: {},
      secrets: { code: 0 },
      setup: (tx) => tx.setSecret('code', 3),
      bots: { imagine: (position: any) => void Object.assign(position, { secrets: { code: 0 } }) },
      actions: (action) => ({
        open: action.choose('code', [0, 1, 2, 3]).run((tx, { code }) => {
          if (code !== tx.secrets.code) tx.refuse('wrong', 'It stays shut.');
          tx.finish({ winners: ['me'] });
        }),
      }),
    });
    const match = createMatch(vault);
    const bot = create(vault, { view: vault.view(match.state, 'me'), seed: 'vault' });
    const most = create === createBot ? 4 : 40;
    for (let tries = 0; tries < most && !match.state.outcome; tries++) match.dispatch(bot.choose());
    expect(match.state.outcome).toEqual({ winners: ['me'] });
  },
);
