import { fileUnder } from '../base/lists';
import type { BoardLayout } from '../space/layout';
import { lineSightFrom } from '../space/line-sight';
import { isCell, type LocationCoord } from '../space/location';
import { visibleFrom } from '../space/sight';
import type { BoardCells } from './board-cells';
import { editionOf } from './edition';
import type { Tables } from './tables';
import type { Terrain } from './terrain';
import { mayHaveTerrain, terrainOn } from './terrain-table';

/** What can be seen from where on one board, past its terrain and its doors. */
export class Sightlines {
  /** Whether each door on a cell is open, by the cell's row or, on a hand-written layout, its key. */
  private readonly doors = new Map<number | string, ((tables: Tables) => boolean)[]>();

  constructor(
    private readonly layout: BoardLayout,
    private readonly cells: BoardCells,
    private readonly ground: Terrain | null,
  ) {}

  /** Only while the game is being defined. */
  addDoor(coord: LocationCoord, isOpen: (tables: Tables) => boolean): void {
    const { numbered } = this.cells;
    const key = numbered ? numbered.start + numbered.numbering.idOf(coord) : this.layout.key(coord);
    fileUnder(this.doors, key, isOpen);
  }

  /** Visits the row of each cell that is seen from another. `ask` is told of each cell on which that depends. */
  visit(
    tables: Tables,
    from: LocationCoord,
    range: number,
    visit: (cell: number) => void,
    ask?: (coord: LocationCoord) => void,
  ): void {
    const { layout, cells, ground, doors } = this;
    if (!editionOf(tables.base).terrain) {
      for (const coord of lineSightFrom(layout, from, range)) visit(cells.claim(tables, coord));
      return;
    }
    const isBare = ask === undefined && ground === null && doors.size === 0 && !mayHaveTerrain(tables);
    const isShut = (key: number | string): boolean => doors.get(key)?.some((isOpen) => !isOpen(tables)) ?? false;
    const isOpaque = (cell: number, key: number | string): boolean => {
      const terrain = terrainOn(tables, cell, ground);
      return (terrain?.opaque ?? terrain?.wall) === true || isShut(key);
    };
    // Walls and shut doors are seen if any part is in view. Nobody stands there, so sight stays the same from both ends.
    const showsFace = (cell: number, key: number | string): boolean =>
      terrainOn(tables, cell, ground)?.wall === true || isShut(key);

    if (cells.numbered) {
      const { numbering, start } = cells.numbered;
      const gaze = isBare
        ? { range }
        : {
            range,
            isOpaque(id: number) {
              ask?.(numbering.copyOf(id));
              return isOpaque(start + id, start + id);
            },
            showsFace: (id: number) =>
              id < numbering.size && showsFace(start + id, start + id) && layout.contains(numbering.copyOf(id)),
          };
      numbering.visitSeen(numbering.idOf(from), gaze, (id) => visit(start + id));
      return;
    }

    const test = (is: typeof isOpaque) => (coord: LocationCoord) => is(cells.find(tables, coord), layout.key(coord));
    const outlook = {
      from,
      range,
      isOpaque(coord: LocationCoord) {
        ask?.(coord);
        return test(isOpaque)(coord);
      },
    };
    const faces = isBare ? [] : visibleFrom(layout, { ...outlook, walls: true });
    const seen = [...visibleFrom(layout, outlook), ...faces.filter((at) => layout.contains(at) && test(showsFace)(at))];
    for (const cell of new Set(seen.map((coord) => cells.claim(tables, coord)))) visit(cell);
  }

  /** The rows of the occupied cells from which a piece that sees this far could have a cell in range. */
  occupiedAround(tables: Tables, coord: LocationCoord, range: number): number[] {
    const { cells } = this;
    const numbering = cells.numbered?.numbering;
    const side = 2 * range + 1;
    if (numbering === undefined || side * side > numbering.size) return tables.filled('cells', ...cells.range(tables));
    const ids: number[] = [];
    if (!isCell(coord)) numbering.visitSeen(numbering.idOf(coord), { range }, (id) => ids.push(id));
    else {
      for (let i = 0; i < side * side; i++)
        ids.push(numbering.idOf([coord[0] - range + (i % side), coord[1] - range + Math.floor(i / side)]));
    }
    const { start } = cells.numbered!;
    return ids.filter((id) => id >= 0 && tables.get('cells', start + id) !== null).map((id) => start + id);
  }
}
