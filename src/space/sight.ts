import { requireKnownKeys } from '../base/errors';
import { chartOf } from './chart';
import { type BoardLayout, requireLayout } from './layout';
import { allowFunction, exploredTooMuch, MOST_EXPLORED, requireAmount, requireGiven } from './options';

/** Two ends of a line. */
export interface LineOfSightOptions<Coord> {
  readonly from: Coord;
  readonly to: Coord;
  /** What blocks sight besides walls. It is never asked about the two ends. */
  readonly isOpaque?: (coord: Coord) => boolean;
}

/** Where a viewer stands, and how far it sees. */
export interface VisibleFromOptions<Coord> {
  readonly from: Coord;
  /** As the layout's `distance` counts. */
  readonly range: number;
  /** What blocks sight besides walls. An opaque cell can itself be seen. */
  readonly isOpaque?: (coord: Coord) => boolean;
}

/** Whether nothing between two coordinates is a wall or opaque. On the library's layouts, the same from either end. */
export function hasLineOfSight<Coord>(
  layout: BoardLayout<Coord>,
  options: LineOfSightOptions<NoInfer<Coord>>,
): boolean {
  requireLayout(layout, 'the layout given to hasLineOfSight');
  requireKnownKeys(options, ['from', 'to', 'isOpaque'], 'hasLineOfSight');
  const { from, to, isOpaque } = options;
  requireGiven(from, '"from" of hasLineOfSight');
  requireGiven(to, '"to" of hasLineOfSight');
  allowFunction(isOpaque, '"isOpaque" of hasLineOfSight');
  return isClear(layout, layout.line(from, to), isOpaque);
}

/** The coordinates within range and in line of sight where a piece could stand, `from` included. */
export function visibleFrom<Coord>(layout: BoardLayout<Coord>, options: VisibleFromOptions<NoInfer<Coord>>): Coord[] {
  requireLayout(layout, 'the layout given to visibleFrom');
  requireKnownKeys(options, ['from', 'range', 'isOpaque'], 'visibleFrom');
  const { from, range, isOpaque } = options;
  requireGiven(from, '"from" of visibleFrom');
  requireAmount(range, '"range" of visibleFrom');
  allowFunction(isOpaque, '"isOpaque" of visibleFrom');
  if (!layout.contains(from)) {
    // A library layout throws here if the coordinate is malformed.
    layout.key(from);
    return [];
  }
  return (
    chartOf(layout).visibleFrom(from, range, isOpaque) ??
    nearby(layout, from, range).filter((to) => isClear(layout, layout.line(from, to), isOpaque))
  );
}

function isClear<Coord>(
  layout: BoardLayout<Coord>,
  line: readonly Coord[],
  isOpaque: ((coord: Coord) => boolean) | undefined,
): boolean {
  return line.length > 0 && line.slice(1, -1).every((coord) => layout.contains(coord) && !isOpaque?.(coord));
}

/** A hand-written layout names its coordinates only as neighbours, so they are collected outwards from the viewer. */
function nearby<Coord>(layout: BoardLayout<Coord>, from: Coord, range: number): Coord[] {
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
