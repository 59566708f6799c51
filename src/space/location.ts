import { mistake, quote } from '../base/errors';

/** A cell of a square or hex board. */
export type Cell = readonly [number, number];

/** A cell, a graph node or slot by name, or a position in a zone counted from the bottom. */
export type LocationCoord = Cell | string | number;

// These two are no interfaces, since the compiler takes no interface for `Json`.

/** A container as a whole or, with `coord`, one location in it. */
export type Place<Container extends string = string> = {
  readonly container: Container;
  readonly coord?: LocationCoord;
};

/** One location in one container. */
export type LocationRef<Container extends string = string, Coord extends LocationCoord = LocationCoord> = {
  readonly container: Container;
  readonly coord: Coord;
};

/** A cell, a name or an index, whichever `Coord` is, so that a variable can go on to hold another of its kind. */
type CoordKind<Coord> = Coord extends string ? string : Coord extends number ? number : Cell;

/** Shorthand for a location. */
export function at<const Container extends string, Coord extends LocationCoord = LocationCoord>(
  container: Container,
  coord: Coord,
): LocationRef<Container, CoordKind<Coord>>;
export function at(container: string, coord: LocationCoord): LocationRef {
  return { container, coord };
}

export function isCell(value: unknown): value is Cell {
  return Array.isArray(value) && value.length === 2 && Number.isSafeInteger(value[0]) && Number.isSafeInteger(value[1]);
}

export function isCoord(value: unknown): value is LocationCoord {
  return typeof value === 'string' || isCell(value) || (Number.isSafeInteger(value) && (value as number) >= 0);
}

export function isPlace(value: unknown): value is Place {
  if (typeof value !== 'object' || value === null) return false;
  const { container, coord } = value as Place;
  return typeof container === 'string' && (coord === undefined || isCoord(coord));
}

export function isLocation(value: unknown): value is LocationRef {
  return isPlace(value) && value.coord !== undefined;
}

/** Throws unless a value is a place in a container that has a name. `what` is asked only then. */
export function requirePlace(value: unknown, what: () => string): Place {
  if (!isPlace(value)) throw malformedPlace(value, what());
  if (value.container === '') throw mistake(`${what()} has an empty container name. Give the container a name.`);
  return value;
}

export function requireLocation(value: unknown, what = givenToLayout): LocationRef {
  if (requirePlace(value, what).coord === undefined) throw malformedPlace(value, what());
  return value as LocationRef;
}

const givenToLayout = (): string => 'a location given to a layout';

export function malformedPlace(value: unknown, what: string): TypeError {
  return mistake(
    `${what} is ${quote(value)}. Use { container, coord }, where coord is two integers, a name or an index from 0.`,
  );
}

/** A cell, a name and an index never share a key. */
export function coordKey(coord: LocationCoord): string {
  return typeof coord === 'object' ? `${coord[0]},${coord[1]}` : typeof coord === 'string' ? `:${coord}` : `#${coord}`;
}

const NEAR = 1 << 14;

/** `coordKey` for a `Map` on a hot path: a cell near the origin is a small integer, which needs no hashing. */
export function quickKey(coord: LocationCoord): string | number {
  if (typeof coord !== 'object') return coordKey(coord);
  const x = coord[0];
  const y = coord[1];
  return x >= -NEAR && x < NEAR && y >= -NEAR && y < NEAR ? x * 2 * NEAR + y : coordKey(coord);
}

/** `locationKey` for a place that is known to be well formed. */
export function placeKey({ container, coord }: Place): string {
  return `${container.length}:${container}${coord === undefined ? '' : `@${coordKey(coord)}`}`;
}

/** A string that is equal for equal places and for no others, whatever characters their names hold. */
export function locationKey(place: Place): string {
  return placeKey(requirePlace(place, () => 'the place given to locationKey'));
}

export function sameCoord(a: LocationCoord | undefined, b: LocationCoord | undefined): boolean {
  return typeof a === 'object' && typeof b === 'object' ? a[0] === b[0] && a[1] === b[1] : a === b;
}

export function samePlace(a: Place, b: Place): boolean {
  return a.container === b.container && sameCoord(a.coord, b.coord);
}

/** A frozen copy that shares nothing which the caller could change. */
export function frozenPlace<P extends Place>({ container, coord }: P): P {
  return Object.freeze(coord === undefined ? { container } : { container, coord: frozenCoord(coord) }) as P;
}

export function frozenCoord(coord: LocationCoord): LocationCoord {
  // Adding 0 turns -0 into 0.
  if (typeof coord !== 'object') return typeof coord === 'number' ? coord + 0 : coord;
  // Most cells come from a definition or a state, and asking is far quicker than freezing.
  if (Object.isFrozen(coord) && !Object.is(coord[0], -0) && !Object.is(coord[1], -0)) return coord;
  return Object.freeze([coord[0] + 0, coord[1] + 0] as const);
}

/** A place as it reads in a message. */
export function describePlace({ container, coord }: Place): string {
  return coord === undefined ? quote(container) : `${quote(container)} at ${quote(coord)}`;
}
