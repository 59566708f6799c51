import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import { sit, startHost, textOf, until } from './fixture';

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
  const { url, store, errors } = await startHost({ games: [game], limits: { botMs: 10, messagesPerSecond: Infinity } });
  const [mine, ...bots] = game.seats.slice(0, 2);
  const { id, keys } = await openMatch(url, { game: game.id, seats: 2, bots });
  const seat = await sit(url, { id, key: keys[mine] });
  for (let moves = 0; moves < 100; moves++) {
    await until(() => seat.view.outcome || seat.view.waitingOn.includes(mine), 200_000);
    if (seat.view.outcome) break;
    expect(await seat.act(await firstMove(seat))).toMatchObject({ ok: true });
  }
  // With the seat to move and the bot not, or the game over, the match stands still.
  await until(() => !seat.view.waitingOn.includes(bots[0]), 200_000);
  const { state, steps } = recheckTranscript(game, await textOf(store, id));
  expect([seat.view, steps > 4, errors]).toEqual([game.view(state, mine), true, []]);
});
