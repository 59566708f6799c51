import { messageOf } from '../../../base/errors';
import type { Bot } from '../../../bots/api';
import { createBot } from '../../../bots/bot';
import { createRandomBot } from '../../../bots/random-bot';
import type { AnyAction, GameView } from '../../../game/api/types';
import type { Game } from '../../../game/game';
import type { Draft } from '../seat';
import type { Reply, Request } from './thinker';

/** Answers the page's requests for moves, in the order in which they come. */
export function serveBots(game: Game): void {
  const bots = new Map<string, Bot>();
  const answer = async ({ seat, start, deltas, ms }: Request): Promise<Reply> => {
    if (start) bots.set(seat, createBot(game, { view: start.view as GameView, options: start.options }));
    const bot = bots.get(seat)!;
    for (const delta of deltas) bot.observe(delta);
    const draftOf = (move: AnyAction | null): Reply['action'] =>
      move && ({ type: move.type, payload: move.payload } as Draft);
    try {
      return { action: draftOf(await bot.think({ ms })) };
    } catch (error) {
      return { action: draftOf(createRandomBot(game, { view: bot.view }).choose()), error: messageOf(error) };
    }
  };
  let last = Promise.resolve();
  self.onmessage = ({ data }) => {
    last = last
      .then(() => answer(data))
      .catch((error): Reply => ({ action: null, error: messageOf(error) }))
      .then((reply) => self.postMessage(reply));
  };
}
