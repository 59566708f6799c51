import { createBot } from '../../bots/bot';
import { Dice } from '../../bots/dice';
import { randomMove } from '../../bots/legal-move';
import type { AnyAction, GameState } from '../../game/api/types';
import type { Game } from '../../game/game';
import type { GameStart, Players } from './run';

/** They stop after `most` moves. */
export function randomPlayers(game: Game, seed: string, most = Infinity): Players {
  const dice = new Dice(`players of ${seed}`);
  let played = 0;
  return {
    next: (state, movers) => (played++ < most && randomMove(game, state, dice.pick(movers)!, dice)) || undefined,
  };
}

/** Each bot is given its seat's view and deltas, as in a real match. */
export function botPlayers(game: Game, first: GameState, { seed, options }: GameStart, iterations: number): Players {
  const dice = new Dice(`players of ${seed}`);
  const bots = new Map(
    game.view(first, null).seats.map((seat) => {
      const view = game.view(first, seat);
      return [seat, createBot(game, { view, options, iterations, seed: `${seat} in ${seed}` })];
    }),
  );
  let lastAsked: GameState | undefined;
  return {
    next(state, movers) {
      // A lone seat's legal move may be refused after a look. Its bot is not told, and would choose it for ever.
      const wasRefused = state === lastAsked;
      lastAsked = state;
      const seat = dice.pick(movers)!;
      return (wasRefused ? randomMove(game, state, seat, dice) : bots.get(seat)!.choose()) ?? undefined;
    },
    told(step) {
      lastAsked = undefined;
      for (const [seat, bot] of bots) bot.observe(game.delta(step, seat));
    },
  };
}

export function scriptedPlayers(actions: readonly AnyAction[]): Players {
  let played = 0;
  return { next: () => actions[played++], areScripted: true };
}
