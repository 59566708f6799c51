import type { FlatWorld, Write } from './flat-world';

/** The writes that lead from a search's one sample through some plain moves, so that their rules need not run again. */
export interface Way {
  /** The way to where the last of the moves began. */
  readonly before: Way | undefined;
  readonly writes: readonly Write[];
}

/** Takes a world that holds the sample to the end of a way. */
export function follow(way: Way | undefined, world: FlatWorld): void {
  if (way === undefined) return;
  follow(way.before, world);
  world.redo(way.writes);
}
