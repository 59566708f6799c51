import { mistake } from '../base/errors';
import { Label } from './label';
import type { LocationCoord } from './location';

/** The shape of a board. Write your own, or use `squareLayout`, `hexLayout`, `graphLayout` or `worldLayout`. */
export interface BoardLayout<Coord = LocationCoord> {
  /** The coordinates one step away, in the order that breaks ties between paths. */
  neighbors(coord: Coord): readonly Coord[];
  /** Whether a piece could stand here: false for a wall and for anything off the board. */
  contains(coord: Coord): boolean;
  /** A string that is equal for equal coordinates and for no others. */
  key(coord: Coord): string;
  /** The fewest steps between two coordinates, were there no walls. */
  distance(from: Coord, to: Coord): number;
  /** The coordinates on a straight line, both ends included. */
  line(from: Coord, to: Coord): readonly Coord[];
}

const METHODS = ['neighbors', 'contains', 'key', 'distance', 'line'] as const;

export function requireLayout(layout: unknown, what: string): void {
  const missing = METHODS.find((name) => typeof (layout as BoardLayout | undefined)?.[name] !== 'function');
  if (missing) throw mistake(`${what} has no method "${missing}". A layout has: ${METHODS.join(', ')}.`);
}

const OWNER = /* @__PURE__ */ new Label<unknown>('layout');

/** Freezes one of the library's own layouts. */
export function sealLayout<Coord>(layout: BoardLayout<Coord>): BoardLayout<Coord> {
  OWNER.put(layout.distance, layout);
  OWNER.put(layout.line, layout);
  return Object.freeze(layout);
}

/** The library layout whose method this one has, as a copy made by spreading does. */
export function lenderOf<Coord>(
  layout: BoardLayout<Coord>,
  method: 'distance' | 'line',
): BoardLayout<Coord> | undefined {
  return OWNER.on(layout[method]) as BoardLayout<Coord> | undefined;
}
