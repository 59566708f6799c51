import { sortedEntries } from '../../base/json';
import { withSeat } from '../../world/seating';
import type { World } from '../../world/world';
import type { Step } from '../api/types';
import type { ActionRule } from '../compile/flow';
import type { Rulebook } from '../compile/rulebook';
import type { Play } from '../context/play';
import { phaseOf } from './turns';

/** Whether an action is kept as a sealed order. An answer, and an action that needs no turn, run at once. */
export function isSealed(rules: Rulebook, world: World, { anyTurn, built }: ActionRule): boolean {
  return phaseOf(rules, world)?.mode === 'sealed' && !anyTurn && !built?.isPrompt;
}

export function keepOrder({ world }: Play, { seat, type, payload }: Step['action']): void {
  const orders = { ...world.field('orders'), [seat]: payload === undefined ? { type } : { payload, type } };
  world.setField('orders', Object.fromEntries(sortedEntries(orders)));
  world.setField('done', withSeat(world, world.field('done'), seat));
}
