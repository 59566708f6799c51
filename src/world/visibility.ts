import { NOBODY } from './seats';
import type { Visibility } from './state';
import type { World } from './world';

/** Who sees an entity, worked out from where it is. */
export function deriveVisibility(world: World, row: number): Visibility {
  const { coord, shown = NOBODY, mount } = world.spot(row);
  return world.containerOf(row).visibilityOf(world, world.entity(row), coord, shown, mount !== undefined);
}

/** Brings the visibility table up to date for the rows that writes have touched, and returns those that changed. */
export function rederiveVisibility(world: World): number[] {
  const changed: number[] = [];
  const { stale } = world;
  if (stale === undefined) return changed;

  // The list grows during the walk, which is how a host's change reaches its passengers.
  for (const row of stale) {
    if (world.get('spots', row) === null) continue;
    const was = world.get('visibility', row);
    const now = deriveVisibility(world, row);
    if (was !== null && was[0] === now[0] && was[1] === now[1]) continue;
    world.set('visibility', row, now);
    changed.push(row);
    markPassengersStale(world, row);
  }
  world.stale = undefined;
  return changed;
}

export function markPassengersStale(world: World, host: number): void {
  for (const garrison of world.garrisonsOf(host)) for (const row of garrison.rows(world)) world.markStale(row);
}
