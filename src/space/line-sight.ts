import { nearby } from './hand-written-sight';
import type { BoardLayout } from './layout';
import { type Cell, isCell } from './location';
import { type Numbering, numberingOf } from './numbering';

/**
 * Sight as edition 1 has it: whatever the layout's own `line` reaches past no wall. Stored games depend on these very
 * coordinates and on their order, so this never changes.
 */
export function lineSightFrom<Coord>(layout: BoardLayout<Coord>, from: Coord, range: number): Coord[] {
  if (!layout.contains(from)) return [];
  const isInSight = (to: Coord): boolean => {
    const line = layout.line(from, to);
    return line.length > 0 && line.slice(1, -1).every((coord) => layout.contains(coord));
  };
  const numbering = numberingOf(layout);
  if (numbering === undefined) return nearby(layout, from, range).filter(isInSight);
  // A graph has no walls, so its sight has not changed.
  if (!isCell(from)) return numbering.visibleFrom(from, { range });
  // A longer line would have more cells than the board.
  const reach = Math.min(Math.floor(range), 2 * numbering.size);
  return cellsAround(numbering, from, reach).filter(
    (to) => layout.contains(to) && layout.distance(from, to) <= reach && isInSight(to),
  );
}

/** In reading order, the box around a cell, or the whole board if that is less. */
function cellsAround<Coord>({ size, copyOf }: Numbering<Coord>, [x, y]: Cell, reach: number): Coord[] {
  const side = 2 * reach + 1;
  if (side * side > size) return Array.from({ length: size }, (_, id) => copyOf(id));
  const cellAt = (i: number) => [x - reach + (i % side), y - reach + Math.floor(i / side)] as Coord;
  return Array.from({ length: side * side }, (_, i) => cellAt(i));
}
