// Terrain and explored cells by coordinate, for writing a world down and for building one without playing.
import { compareText, jsonEqual } from '../base/json';
import { coordKey, type LocationCoord } from '../space/location';
import type { Board } from './board';
import { EXPLORED, lastSeen, setMemory, watchCount } from './memory';
import type { Tables } from './tables';
import type { Terrain } from './terrain';

interface TerrainRecord {
  readonly at: LocationCoord;
  /** Null for the board's own. */
  readonly terrain: Terrain | null;
}

/** The cells whose terrain has been written. */
export function terrainOf(tables: Tables, board: Board): TerrainRecord[] {
  return recordsOf(tables, board, 'terrain', (cell) => tables.get('terrain', cell));
}

/** The cells that a seat has explored and does not see now, as it last saw them. */
export function exploredBy(tables: Tables, board: Board, seat: string): TerrainRecord[] {
  const viewer = tables.schema.seats.bitOf(seat);
  return recordsOf(tables, board, 'sight', (cell) =>
    watchCount(tables, cell, viewer) === EXPLORED ? lastSeen(tables, cell, viewer) : undefined,
  );
}

/** Makes a seat remember a cell of a fogged board, unless it sees it. */
export function remember(tables: Tables, board: Board, seat: string, at: LocationCoord, terrain: Terrain | null): void {
  const { seats } = tables.schema;
  const cell = board.cells.claim(tables, at);
  if (watchCount(tables, cell, seats.bitOf(seat)) > 0) return;
  setCount(tables, cell, seat, EXPLORED);
  const row = board.terrain.rowFor(terrain);
  setMemory(tables, cell, seats.names.indexOf(seat), jsonEqual(row, tables.get('terrain', cell)) ? undefined : row);
}

function setCount(tables: Tables, cell: number, seat: string, count: number): void {
  const before = tables.get('sight', cell);
  const counts = tables.schema.seats.names.map((name, i) => (name === seat ? count : (before?.[i] ?? 0)));
  tables.set('sight', cell, counts);
}

function recordsOf(
  tables: Tables,
  { cells }: Board,
  table: 'terrain' | 'sight',
  terrainAt: (cell: number) => Terrain | null | undefined,
): TerrainRecord[] {
  const records: TerrainRecord[] = [];
  for (const cell of tables.filled(table, ...cells.range(tables)).sort((a, b) => a - b)) {
    const [at, terrain] = [cells.coordOf(tables, cell), terrainAt(cell)];
    if (at !== undefined && terrain !== undefined) records.push({ at, terrain });
  }
  // The cells of a hand-written layout are numbered in the order of their first use.
  return cells.numbered ? records : records.sort((a, b) => compareText(coordKey(a.at), coordKey(b.at)));
}
