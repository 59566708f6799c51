import { nearby } from './hand-written-sight';
import type { BoardLayout } from './layout';
import type { Cell } from './location';
import { numberingOf } from './numbering';

/**
 * Sight as edition 1 has it: whatever the layout's own `line` reaches past no wall. Stored games depend on these very
 * coordinates and on their order, so this never changes.
 */
export function lineSightFrom<Coord>(layout: BoardLayout<Coord>, from: Coord, range: number): Coord[] {
  if (!layout.contains(from)) return [];
  const numbering = numberingOf(layout);
  if (numbering === undefined) {
    return nearby(layout, from, range).filter((to) => {
      const line = layout.line(from, to);
      return line.length > 0 && line.slice(1, -1).every((coord) => layout.contains(coord));
    });
  }
  const { size, copyOf, isLineOpen } = numbering;
  // A graph has no walls, so its sight has not changed.
  if (isLineOpen === undefined) return numbering.visibleFrom(from, { range });
  // A longer line would have more cells than the board.
  const reach = Math.min(Math.floor(range), 2 * size);
  const [x, y] = from as Cell;
  const seen: Cell[] = [];
  const look = (toX: number, toY: number): void => {
    if (isLineOpen(x, y, toX - x, toY - y, reach)) seen.push([toX + 0, toY + 0]);
  };
  // In reading order: the box around the viewer, or the whole board if that is less.
  if ((2 * reach + 1) ** 2 > size) for (let id = 0; id < size; id++) look(...(copyOf(id) as Cell));
  else for (let dy = -reach; dy <= reach; dy++) for (let dx = -reach; dx <= reach; dx++) look(x + dx, y + dy);
  return seen as Coord[];
}
