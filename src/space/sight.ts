import { requireKnownKeys } from '../base/errors';
import { chartOf } from './chart';
import { blockerOn } from './hand-written-sight';
import { type BoardLayout, requireLayout } from './layout';
import type { SightOptions } from './numbering';
import { allowBoolean, allowFunction, requireAmount, requireGiven } from './options';

/** Two ends of a line. */
export interface LineOfSightOptions<Coord> {
  readonly from: Coord;
  readonly to: Coord;
  /** What blocks sight besides walls. It is never asked about the two ends. */
  readonly isOpaque?: (coord: Coord) => boolean;
}

/** Where a viewer stands, and how far it sees. */
export interface VisibleFromOptions<Coord> extends SightOptions<Coord> {
  readonly from: Coord;
}

/** Whether nothing between two coordinates is a wall or opaque. It is the same from either end. */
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
  return chartOf(layout).isClear(from, to, blockerOn(layout, isOpaque));
}

/** The coordinates within range and in line of sight where a piece could stand, `from` included. */
export function visibleFrom<Coord>(layout: BoardLayout<Coord>, options: VisibleFromOptions<NoInfer<Coord>>): Coord[] {
  requireLayout(layout, 'the layout given to visibleFrom');
  requireKnownKeys(options, ['from', 'range', 'isOpaque', 'walls'], 'visibleFrom');
  const { from, range, isOpaque, walls } = options;
  requireGiven(from, '"from" of visibleFrom');
  requireAmount(range, '"range" of visibleFrom');
  allowFunction(isOpaque, '"isOpaque" of visibleFrom');
  allowBoolean(walls, '"walls" of visibleFrom');
  if (!layout.contains(from)) {
    // A library layout throws here if the coordinate is malformed.
    layout.key(from);
    return [];
  }
  return chartOf(layout).visibleFrom(from, options);
}
