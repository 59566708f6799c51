import type { Chosen } from '../game/api/offers';
import type { GameState } from '../game/api/types';
import { contextOf } from '../game/choices/listing';
import type { Game } from '../game/game';
import { World } from '../world/world';
import type { Dice } from './dice';
import { atRandom, type Chooser, type Move, MoveFinder, sendable } from './move-finder';

/** One of `game.moves` that is not shunned, as the chooser picks it, or null if there are none. */
export function legalMove(
  { rules, engine }: Game,
  state: GameState,
  seat: string,
  chooser: Chooser,
  isShunned?: (move: Move) => boolean,
): Move | null {
  const world = new World(rules.schema, state);
  const finder = new MoveFinder(rules, world, (move) => {
    const rule = rules.actions.get(move.type)!;
    return (
      engine.runner.listing.isLegal(world, seat, rule, move.payload as Chosen, contextOf(world, rule)) &&
      !isShunned?.(move)
    );
  });
  const move = finder.find(seat, chooser);
  return move ? sendable(move) : null;
}

/** Each action, and then each option, is as likely as any other. */
export function randomMove(game: Game, state: GameState, seat: string, dice: Dice): Move | null {
  return legalMove(game, state, seat, atRandom(dice));
}

/** Whether a legal move looks, and so may yet be refused. */
export function makesLook({ rules, engine }: Game, state: GameState, { type, seat, payload }: Move): boolean {
  const world = new World(rules.schema, state);
  const rule = rules.actions.get(type)!;
  const options = { context: contextOf(world, rule), stopsAtLook: true };
  return !engine.runner.runAction(world, seat, rule, payload ?? {}, options).looks.pending;
}
