import type { Patch } from 'immer';
import type { Step } from '../game/api/types';
import { hasBlindSpot, othersMayAct, seesFaceDown } from '../game/context/hidden';
import type { Game, Transition } from '../game/game';
import { eventsFor } from '../view/events';
import { isAsk } from '../world/agenda';
import { World } from '../world/world';
import { noticedDelta } from './feed';

/** Whether a step passed the turn, asked another seat, began a phase, put a seat out or ended the game. */
export function handsOver({ previous, state, events, action }: Step): boolean {
  if (state.turn !== previous.turn || state.outcome !== null || state.eliminated !== previous.eliminated) return true;
  if (state.phase !== undefined && events.some(({ type }) => type === 'phase')) return true;
  const [was, is] = [previous, state].map(({ prompts }) => prompts?.[0]);
  // With a prompt answered, play goes back to those who were waiting.
  if (is === undefined) return was !== undefined && state.turn?.seat !== action.seat;
  return isAsk(is) && is.seat !== action.seat;
}

/** Whether another seat could act around this step without its actor noticing. The actor's own view decides this. */
export function mayBeFollowedUnnoticed(game: Game, step: Step): boolean {
  const { rules } = game;
  const { seat } = step.action;
  const sides = [step.previous, step.state].map((state) => new World(rules.schema, state));
  if (!sides.some((world) => othersMayAct(rules, world, seat))) return false;
  if (hasBlindSpot(rules, seat) || touchesHiddenZone(game, step)) return true;
  return sides.some((world) => seesFaceDown(world, rules.schema.seats.bitOf(seat)));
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

/** Whether an undo changes nothing that everyone sees, while another seat could act. What it let that seat undo would tell. */
export function mayGoUnnoticed(game: Game, undo: Transition & { readonly seat: string | null }): boolean {
  const { rules } = game;
  const world = new World(rules.schema, undo.previous);
  return othersMayAct(rules, world, undo.seat!) && noticedDelta(game, undo, null) === undefined;
}

/** The generator is never put back for a step that stands. */
export function withoutDraws(patches: readonly Patch[]): Patch[] {
  return patches.filter(({ path }) => path[0] !== 'random');
}

/** A table, its page and its row. */
const ROW_DEPTH = 3;

/** Whether two steps write to the same row or value, so that their order matters. */
export function overlap(a: readonly Patch[], b: readonly Patch[]): boolean {
  const meets = (x: Patch['path'], y: Patch['path']): boolean =>
    x.slice(0, Math.min(y.length, ROW_DEPTH)).every((key, i) => key === y[i]);
  return a.some((x) => b.some((y) => meets(x.path, y.path)));
}
