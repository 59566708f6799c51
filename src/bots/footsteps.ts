import type { Write } from './columns';
import type { FlatWorld } from './flat-world';

/** The writes that lead from a search's one sample through some plain moves, so that their rules need not run again. */
export interface Footsteps {
  /** Those of all the moves but the last. */
  readonly before: Footsteps | undefined;
  readonly writes: readonly Write[];
}

/** Takes a world that holds the sample to where the footsteps end. */
export function retrace(footsteps: Footsteps | undefined, world: FlatWorld): void {
  if (footsteps === undefined) return;
  retrace(footsteps.before, world);
  world.redo(footsteps.writes);
}
