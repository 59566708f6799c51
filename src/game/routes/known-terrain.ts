import type { Mask } from '../../world/seats';
import type { Terrain } from '../../world/terrain';
import { mayHaveTerrain } from '../../world/terrain-table';
import type { World } from '../../world/world';

export interface KnownTerrain {
  readonly terrainKnownTo: typeof terrainKnownTo;
}

/** A cell's row of terrain as a viewer last saw it. One that it has not explored has none. */
export function terrainKnownTo(viewer: Mask, truth: World, cell: number): Terrain | null {
  if (!mayHaveTerrain(truth)) return null;
  const fogged = truth.schema.fogged.find(({ cells }) => cells.coordOf(truth, cell) !== undefined);
  return fogged ? (fogged.terrain.knownRow(truth, cell, viewer) ?? null) : truth.get('terrain', cell);
}
