import type { BoardLayout } from '../space/layout';
import { frozenCoord, type LocationCoord, placeKey } from '../space/location';
import { type Numbering, numberingOf } from '../space/numbering';
import type { Site } from './holder';
import type { Tables } from './tables';

export const NO_CELL = -1;

/** Maps one board's coordinates to rows of the tables that are indexed by cell. */
export interface BoardCells {
  /** For a library layout: its ids, which count from `start` here. */
  readonly numbered?: { readonly numbering: Numbering<LocationCoord>; readonly start: number };
  /** `NO_CELL` for a coordinate that has no row yet. */
  find(tables: Tables, coord: LocationCoord): number;
  /** The row of a coordinate, made if need be. `NO_CELL` if the layout does not contain it. */
  claim(tables: Tables, coord: LocationCoord): number;
  /** Undefined for a cell of another container. */
  coordOf(tables: Tables, cell: number): LocationCoord | undefined;
  /** The board's cells lie from the first of these up to the second. */
  range(tables: Tables): readonly [number, number];
}

export function boardCells(layout: BoardLayout, site: Site): BoardCells {
  const numbering = numberingOf(layout);
  if (numbering === undefined) return cellsByName(layout, site.id);

  const start = site.reserveCells(numbering.size);
  const end = start + numbering.size;
  const find = (_: Tables, coord: LocationCoord): number => {
    const id = numbering.idOf(coord);
    return id < 0 ? NO_CELL : start + id;
  };
  return {
    numbered: { numbering, start },
    find,
    claim: find,
    coordOf: (_, cell) => (cell >= start && cell < end ? numbering.coordOf(cell - start) : undefined),
    range: () => [start, end],
  };
}

/** A hand-written layout cannot list its cells, and may have no end, so each gets its row when it is first used. */
function cellsByName(layout: BoardLayout, container: string): BoardCells {
  const nameOf = (coord: LocationCoord): string => placeKey({ container, coord: layout.key(coord) });
  const find = (tables: Tables, coord: LocationCoord): number =>
    layout.contains(coord) ? (tables.named('cellsByKey', nameOf(coord)) ?? NO_CELL) : NO_CELL;

  return {
    find,
    claim(tables, coord) {
      const known = find(tables, coord);
      if (known !== NO_CELL || !layout.contains(coord)) return known;
      const used = tables.field('used');
      const cell = tables.schema.cellCount + used.namedCells;
      tables.set('namedCells', used.namedCells, [container, frozenCoord(coord)]);
      tables.setNamed('cellsByKey', nameOf(coord), cell);
      tables.setField('used', { ...used, namedCells: used.namedCells + 1 });
      return cell;
    },
    coordOf(tables, cell) {
      const named = cell < tables.schema.cellCount ? null : tables.get('namedCells', cell - tables.schema.cellCount);
      return named?.[0] === container ? named[1] : undefined;
    },
    range: (tables) => [tables.schema.cellCount, Infinity],
  };
}
