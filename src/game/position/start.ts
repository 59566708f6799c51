import { mistake, quote } from '../../base/errors';
import { isObject, thaw } from '../../base/json';
import { keyedState } from '../../base/random';
import type { View } from '../../view/types';
import { isAsk } from '../../world/agenda';
import { remainingSeats, waitingOn } from '../../world/seating';
import type { WorldState } from '../../world/state';
import type { Start } from '../api/position';
import { checkState } from '../compile/check-state';
import type { Rulebook } from '../compile/rulebook';
import type { Runner } from '../flow/advance';
import { wrong } from './paths';
import { readPosition } from './read-position';
import { sketch } from './sketch';
import { emptyWorldOf, writePosition } from './write-position';

/** The state of a position that may have come from anyone. */
export function stateAt(
  rules: Rulebook,
  runner: Pick<Runner, 'canAnswer'>,
  seed: string,
  { position, seats, options }: Start,
): WorldState {
  if (options !== undefined)
    throw mistake('options are for setup, which a position takes the place of. Leave them out.');
  const world = emptyWorldOf(rules, keyedState(seed));
  writePosition(rules, world, readPosition(rules, position, seats));
  const state = world.snapshot();
  const problem = checkState(rules, state);
  if (problem !== undefined) throw mistake(`position: ${problem}.`);
  if (state.outcome !== null) return state;

  // Nothing fires, so nothing would move such a game on.
  const [prompt] = state.prompts ?? [];
  const remaining = remainingSeats(world);
  if (isAsk(prompt) && !(remaining.includes(prompt.seat) && runner.canAnswer(world, prompt))) {
    wrong('position.prompts[0]', 'its seat has no legal answer');
  }
  if (remaining.length === 0) wrong('position.eliminated', 'no seat remains, and the game has no outcome');
  if (waitingOn(world).length === 0) {
    wrong(`position.${state.turn ? 'turn' : 'done'}`, 'the game is not over, and waits for nobody');
  }
  return state;
}

/** A state with this view, in which whatever is hidden is a blank. */
export function suppose(rules: Rulebook, view: View): WorldState {
  if (!isObject(view?.containers) || !Array.isArray(view.seats)) {
    throw mistake(`game.suppose takes a view, as game.view gives it, not ${quote(view)}.`);
  }
  const world = emptyWorldOf(rules);
  // The state freezes what it keeps, and the caller may go on applying deltas to its view in place.
  writePosition(rules, world, sketch(rules, thaw(view) as View), view);
  return world.snapshot();
}
