import type { AnyAction } from '../../game/api/types';

/** The most steps that are played in search of a shorter way to one fault. */
const MOST_STEPS = 5000;

/** A way to a fault. */
export interface FaultyGame {
  readonly actions: readonly AnyAction[];
}

/**
 * Cuts stretches out of a way to a fault, long ones first, for as long as `attempt` still finds the fault on what is left.
 * `attempt` gives the way as it was really played, which may be shorter still.
 */
export function shortened<W extends FaultyGame>(way: W, attempt: (actions: readonly AnyAction[]) => W | undefined): W {
  let best = way;
  let budget = MOST_STEPS;
  // Short stretches come in every size, since a round of turns may have any length.
  for (let size = best.actions.length >> 1; size >= 1; size = size > 8 ? size >> 1 : size - 1) {
    for (let start = 0; start + size <= best.actions.length && budget > 0; ) {
      budget -= best.actions.length;
      const found = attempt(best.actions.toSpliced(start, size));
      if (found) best = found;
      else start += size > 8 ? size : 1;
    }
  }
  return best;
}
