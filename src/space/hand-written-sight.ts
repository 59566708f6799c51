import type { BoardLayout } from './layout';
import { isCell } from './location';
import type { Sight } from './numbering';
import { exploredTooMuch, MOST_EXPLORED } from './options';

/** Sight worked out from a layout's five methods. `isClear` is given where its lines are a library layout's. */
export function handWrittenSight<Coord>(layout: BoardLayout<Coord>, isClear = alongLines(layout)): Sight<Coord> {
  return {
    isClear,
    visibleFrom(from, { range, isOpaque, walls }) {
      const blocks = blockerOn(layout, isOpaque);
      const seen = nearby(layout, from, range).filter((to) => isClear(from, to, blocks));
      if (!walls) return seen;

      const found = new Map(seen.map((coord) => [layout.key(coord), coord]));
      for (const coord of seen) {
        const distance = layout.distance(from, coord);
        if (distance > 0 && blocks(coord)) continue;
        for (const next of layout.neighbors(coord)) {
          const further = blocks(next) ? layout.distance(from, next) : 0;
          if (further > distance && further <= range && isClear(coord, next, blocks)) found.set(layout.key(next), next);
        }
      }
      return [...found.values()];
    },
  };
}

/** Whether a coordinate stops sight. */
export function blockerOn<Coord>(
  layout: BoardLayout<Coord>,
  isOpaque: ((coord: Coord) => boolean) | undefined,
): (coord: Coord) => boolean {
  return (coord) => !layout.contains(coord) || (isOpaque?.(coord) ?? false);
}

/** A line may differ from its two ends, so both are tried. */
function alongLines<Coord>(layout: BoardLayout<Coord>): Sight<Coord>['isClear'] {
  const isClear = (line: readonly Coord[], blocks: (coord: Coord) => boolean): boolean =>
    line.length > 0 &&
    line.every(
      (coord, i) =>
        i === 0 || !((i < line.length - 1 && blocks(coord)) || isPinched(layout, line[i - 1]!, coord, blocks)),
    );
  return (from, to, blocks) => isClear(layout.line(from, to), blocks) || isClear(layout.line(to, from), blocks);
}

/** Whether a step is a diagonal between two squares that block. */
function isPinched<Coord>(layout: BoardLayout<Coord>, a: Coord, b: Coord, blocks: (coord: Coord) => boolean): boolean {
  if (!isCell(a) || !isCell(b) || Math.abs(a[0] - b[0]) !== 1 || Math.abs(a[1] - b[1]) !== 1) return false;
  const flanks = [
    [a[0], b[1]],
    [b[0], a[1]],
  ] as [Coord, Coord];
  // Among squares, unlike hexes, the other diagonal is as long as this one.
  return (
    flanks.every((flank) => blocks(flank) && layout.distance(a, flank) === 1) &&
    layout.distance(...flanks) === layout.distance(a, b)
  );
}

/** A hand-written layout names its coordinates only as neighbours, so they are collected outwards from the viewer. */
export function nearby<Coord>(layout: BoardLayout<Coord>, from: Coord, range: number): Coord[] {
  const found = [from];
  const met = new Set([layout.key(from)]);
  for (const coord of found) {
    for (const next of layout.neighbors(coord)) {
      if (!layout.contains(next)) continue;
      const key = layout.key(next);
      if (met.has(key)) continue;
      if (met.add(key).size > MOST_EXPLORED) throw exploredTooMuch();
      if (layout.distance(from, next) <= range) found.push(next);
    }
  }
  return found;
}
