import { jsonEqual } from '../base/json';
import type { LocationCoord } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import type { Fog } from './fog';
import { keepMemories, lastSeen } from './memory';
import { type Mask, REFEREE } from './seats';
import type { Tables } from './tables';
import type { Terrain } from './terrain';
import { terrainOn } from './terrain-table';

/** The terrain of one board. A cell has a row in the table only where it differs from `ground`. */
export class TerrainMap {
  constructor(
    private readonly cells: BoardCells,
    readonly ground: Terrain | null,
    private readonly fog: Fog | undefined,
  ) {}

  at(tables: Tables, coord: LocationCoord): Terrain | null {
    return terrainOn(tables, this.cells.find(tables, coord), this.ground);
  }

  isWall(tables: Tables, coord: LocationCoord): boolean {
    return this.at(tables, coord)?.wall === true;
  }

  /** A cell's row of the table as a viewer knows it. Undefined for a cell that it has not explored. */
  knownRow(tables: Tables, cell: number, viewer: Mask): Terrain | null | undefined {
    if (this.fog === undefined || viewer === REFEREE) return terrainOn(tables, cell, null);
    return cell === NO_CELL ? undefined : lastSeen(tables, cell, viewer);
  }

  /** A cell's terrain as a viewer last saw it. Undefined if it never has. */
  lastSeen(tables: Tables, coord: LocationCoord, viewer: Mask): Terrain | null | undefined {
    const row = this.knownRow(tables, this.cells.find(tables, coord), viewer);
    return row === null ? this.ground : row;
  }

  /** What the table holds for a cell of this terrain. */
  rowFor(terrain: Terrain | null): Terrain | null {
    return jsonEqual(terrain, this.ground ?? {}) ? null : terrain;
  }

  /** Whether laying this terrain would change what the cell hides or how it is seen. */
  changesSight(tables: Tables, coord: LocationCoord, terrain: Terrain | null): boolean {
    const looksOf = (one: Terrain | null): number => ((one?.opaque ?? one?.wall) ? (one!.wall ? 2 : 1) : 0);
    return this.fog !== undefined && looksOf(this.at(tables, coord)) !== looksOf(terrain ?? this.ground);
  }

  /** Writes a cell that the layout contains. Seats that do not see it go on remembering it as it was. */
  lay(tables: Tables, coord: LocationCoord, terrain: Terrain | null): void {
    const row = this.rowFor(terrain);
    if (jsonEqual(terrainOn(tables, this.cells.find(tables, coord), null), row)) return;
    const cell = this.cells.claim(tables, coord);
    if (this.fog) keepMemories(tables, cell, row);
    const write = (): void => tables.set('terrain', cell, row);
    if (this.changesSight(tables, coord, terrain)) this.fog!.changeSight(tables, [{ fog: this.fog!, coord }], write);
    else write();
  }
}
