import { messageOf } from '../../../base/errors';
import type { GameView } from '../../../game/api/types';
import type { Game } from '../../../game/game';
import { applyDelta } from '../../../view/json-patch';
import type { Draft } from '../seat';
import type { Reply, Request } from './thinker';

/** Answers the page's requests for moves with random ones, in the order in which they come. */
export function serveBots(game: Game): void {
  const views = new Map<string, GameView>();
  const answer = async ({ seat, view, deltas }: Request): Promise<Reply> => {
    views.set(seat, deltas.reduce(applyDelta, (view as GameView | undefined) ?? views.get(seat)!));
    const moves = [...game.moves(game.suppose(views.get(seat)!), seat)];
    const { type, payload } = moves[Math.floor(Math.random() * moves.length)]!;
    return { action: { type, payload } as Draft };
  };
  let last = Promise.resolve();
  self.onmessage = ({ data }) => {
    last = last
      .then(() => answer(data))
      .catch((error): Reply => ({ error: messageOf(error) }))
      .then((reply) => self.postMessage(reply));
  };
}
