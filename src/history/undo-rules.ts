import type { Patch } from 'immer';
import type { GameState, Step } from '../game/api/types';
import { hasBlindSpot, othersMayAct, seesFaceDown } from '../game/context/hidden';
import type { Game } from '../game/game';
import { eventsFor } from '../view/events';
import { World } from '../world/world';
import { noticedDelta } from './feed';

/** Whether a step passed the turn or ended the game. */
export function handsOver({ previous, state }: Step): boolean {
  return state.turn !== previous.turn || state.outcome !== null;
}

/** Whether another seat could act around this step without its actor noticing. The actor's own view decides this. */
export function mayBeFollowedUnnoticed(game: Game, step: Step): boolean {
  const { rules } = game;
  const { previous, state } = step;
  const { seat } = step.action;
  if (!othersMayAct(rules, previous, seat) && !othersMayAct(rules, state, seat)) return false;
  const isMasked = (side: GameState): boolean =>
    seesFaceDown(new World(rules.schema, side), rules.schema.seats.bitOf(seat));
  return hasBlindSpot(rules, seat) || touchesHiddenZone(game, step) || isMasked(previous) || isMasked(state);
}

/** Another seat could rearrange such a zone unnoticed, and the step's patches would then no longer fit. */
function touchesHiddenZone({ rules: { schema } }: Game, { action, events }: Step): boolean {
  const actor = schema.seats.bitOf(action.seat);
  const hides = (place: { readonly container: string } | null): boolean => {
    const zone = place === null ? undefined : schema.containers.get(place.container);
    return zone !== undefined && zone.kind !== 'board' && !(zone.orderViewers & zone.traits.identityViewers & actor);
  };
  return events.some((event) => 'from' in event && (hides(event.from) || hides(event.to)));
}

export function notices(game: Game, step: Step, seat: string): boolean {
  const isTold = eventsFor(step.events, game.rules.schema.seats.bitOf(seat)).length > 0;
  return isTold || noticedDelta(game, step, seat) !== undefined;
}

/** A table, its page and its row. */
const ROW_DEPTH = 3;

/** Whether two steps write to the same row or value, so that their order matters. */
export function overlap(a: readonly Patch[], b: readonly Patch[]): boolean {
  const meets = (x: Patch['path'], y: Patch['path']): boolean =>
    x.slice(0, Math.min(y.length, ROW_DEPTH)).every((key, i) => key === y[i]);
  return a.some((x) => b.some((y) => meets(x.path, y.path)));
}
