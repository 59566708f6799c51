import { NO_CELL } from './board-cells';
import type { Tables } from './tables';
import type { Terrain } from './terrain';

/** The terrain of a cell, on a board whose unwritten cells have `ground`. */
export function terrainOn(tables: Tables, cell: number, ground: Terrain | null): Terrain | null {
  return (cell === NO_CELL ? null : tables.get('terrain', cell)) ?? ground;
}

/** False only where no terrain has been written on any board, which allows short cuts. */
export function mayHaveTerrain(tables: Tables): boolean {
  return tables.base.terrain !== undefined || tables.hasWritten('terrain');
}
