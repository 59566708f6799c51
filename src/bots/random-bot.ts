import { mistake, quote, requireKnownKeys } from '../base/errors';
import { freshSeed } from '../base/random';
import type { GameTypes, GameView } from '../game/api/types';
import type { Game } from '../game/game';
import { applyDelta } from '../view/json-patch';
import type { Delta, View } from '../view/types';
import type { RandomBot, RandomBotOptions } from './api';
import { Dice } from './dice';
import { randomMove } from './legal-move';

/** A bot that picks one of its actions at random, and then each option. */
export function createRandomBot<T extends GameTypes, Action>(
  typed: Game<T, Action>,
  options: RandomBotOptions<T>,
): RandomBot<T, Action> {
  const game = typed as unknown as Game;
  requireKnownKeys(options, ['view', 'deltas', 'seed'], 'createRandomBot');
  let { view, seat, seed, deltas } = readFeed(game, options as RandomBotOptions);
  let age = 0;
  const observe = (delta: Delta): void => {
    view = applyDelta(view, delta);
    age++;
  };
  // A move that shows its seat nothing brings no delta, so the dice cannot be made anew for each move.
  let rolled: { readonly age: number; readonly dice: Dice } | undefined;
  const choose = (): Action | null => {
    if (!view.waitingOn.includes(seat)) return null;
    if (rolled?.age !== age) rolled = { age, dice: new Dice(`${seed} ${age}`) };
    return randomMove(game, game.suppose(view), seat, rolled.dice) as Action | null;
  };
  for (const delta of deltas) observe(delta);
  return {
    get view() {
      return view as unknown as GameView<T>;
    },
    observe,
    choose,
    think: async () => choose(),
  };
}

/** Checks what every bot is given. Its seed has the seat in it, so that bots with one seed do not play alike. */
export function readFeed(game: Game, { view, deltas = [], seed = freshSeed() }: RandomBotOptions) {
  if (game?.rules === undefined) throw mistake(`a bot needs a game from defineGame, not ${quote(game)}.`);
  const seat = view?.seat;
  if (!view?.containers || !game.seats.includes(seat!))
    throw mistake(
      "a bot needs the view of its seat, such as match.subscribe(seat, listener).view, and no state or spectator's view.",
    );
  if (typeof seed !== 'string') throw mistake(`a bot's seed is a string, not ${quote(seed)}.`);
  return { view: view as View, seat: seat!, seed: `${seed} ${seat}`, deltas };
}
