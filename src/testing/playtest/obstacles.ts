import { quote } from '../../base/errors';
import type { GameState } from '../../game/api/types';
import { contextOf } from '../../game/choices/listing';
import { admission } from '../../game/flow/admission';
import type { Game } from '../../game/game';
import { World } from '../../world/world';

/** Why a built action has no legal move. */
export interface Obstacle {
  readonly reason: string;
  /** Whether its choices offered a move, and the rule refused it. */
  readonly isRefusal: boolean;
}

/** For an action with no legal move. Undefined if the turn, the phase or a prompt keeps the seat from it anyway. */
export function obstacleTo(game: Game, state: GameState, seat: string, type: string): Obstacle | undefined {
  const world = new World(game.rules.schema, state);
  const rule = game.rules.actions.get(type)!;
  if (!rule.built || admission(world, type, rule, seat)) return undefined;
  const what = `${quote(type)} for ${quote(seat)}`;
  const offered = game.engine.runner.listing.menu(world, seat, type, contextOf(world, rule), () => true);
  if (!offered) return { reason: `${what} is ruled out by its .when.`, isRefusal: false };
  const [payload] = offered.payloads();
  if (!payload) return { reason: `${what} has too few options for one of its choices.`, isRefusal: false };

  const hasChoices = rule.built.choices.length > 0;
  const step = game.step(state, hasChoices ? { type, seat, payload } : { type, seat });
  if (step.ok) return undefined;
  const example = hasChoices ? `, with ${quote(payload)},` : '';
  return { reason: `${what}${example} is refused as ${step.code}: ${step.message}`, isRefusal: true };
}
