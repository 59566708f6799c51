import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import { sit, startHost, textOf, until } from './fixture';

// So that each game repeats, its seed leaves out the host's secret, and its bot counts iterations and not time.
vi.mock('../../src/client/fairness', async (original) => ({
  ...(await original()),
  seedOf: (_, { bytes }) => JSON.stringify(bytes),
}));
vi.mock('../../src/bots', async (original) => {
  const bots = await original();
  const createBot = (game, options) => {
    const bot = bots.createBot(game, { ...options, iterations: 10 });
    return { observe: bot.observe, think: ({ signal }) => bot.think({ signal }) };
  };
  return { ...bots, createBot };
});

const MODULES = ['showcase/game', 'duel/game', 'dungeon/game', 'tic-tac-toe', 'connect-four', 'draughts'];

/** Builds a move from the host's answers alone, by taking the first option each time. */
async function firstMove(seat) {
  const { type } = (await seat.actions()).findLast(({ anyTime }) => !anyTime);
  const payload = {};
  const ask = () => seat.options({ type, payload });
  for (let offer = await ask(); offer; offer = await ask()) {
    const { choice, options, many, canStop } = offer;
    if (canStop) payload[choice] ??= [];
    if (canStop && offer.next === null) break;
    const next = canStop ? offer.next : { choice, options, many };
    payload[next.choice] = next.many ? [...(payload[next.choice] ?? []), next.options[0]] : next.options[0];
  }
  return Object.keys(payload).length > 0 ? { type, payload } : { type };
}

test.each(MODULES)('%s is played against a bot, by a client with no rules', async (module) => {
  const exports = await import(resolve(`examples/${module}.ts`));
  const game = exports.default ?? exports.game;
  const { url, store, errors } = await startHost({ games: [game], limits: { messagesPerSecond: Infinity } });
  const [mine, ...bots] = game.seats.slice(0, 2);
  const { id, keys } = await openMatch(url, { game: game.id, seats: 2, bots });
  const seat = await sit(url, { id, key: keys[mine] });
  // Once the bot is not awaited, the match stands still.
  const botHasMoved = () => until(() => !seat.view.waitingOn.includes(bots[0]));
  for (let moves = 0; moves < 100; moves++) {
    await botHasMoved();
    if (seat.view.outcome) break;
    expect(await seat.act(await firstMove(seat))).toMatchObject({ ok: true });
  }
  await botHasMoved();
  const { state, steps } = recheckTranscript(game, await textOf(store, id));
  expect([seat.view, steps > 4, errors]).toEqual([game.view(state, mine), true, []]);
});
