import { mistake } from '../base/errors';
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

const distanceOwners = new WeakMap<object, unknown>();

/** Freezes one of the library's own layouts. */
export function sealLayout<Coord>(layout: BoardLayout<Coord>): BoardLayout<Coord> {
  distanceOwners.set(layout.distance, layout);
  return Object.freeze(layout);
}

/** The library layout whose `distance` this one has, as a copy made by spreading does. */
export function lenderOfDistance<Coord>(layout: BoardLayout<Coord>): BoardLayout<Coord> | undefined {
  return distanceOwners.get(layout.distance) as BoardLayout<Coord> | undefined;
}
