import { mistake, quote } from '../base/errors';

/** The most coordinates that a search or a look may meet on a hand-written layout, which may have no end. */
export const MOST_EXPLORED = 2_000_000;

export function exploredTooMuch(): TypeError {
  return mistake(
    `gave up after meeting ${MOST_EXPLORED} coordinates of a hand-written layout. Bound it with "contains", or use a library layout.`,
  );
}

export function requireFunction(value: unknown, what: string): void {
  if (typeof value !== 'function') throw mistake(`${what} must be a function, not ${quote(value)}.`);
}

export function allowFunction(value: unknown, what: string): void {
  if (value !== undefined) requireFunction(value, what);
}

export function allowWallTest(isWall: ((cell: never) => boolean) | undefined, layout: string): void {
  allowFunction(isWall, `"isWall" of ${layout}`);
  if (isWall && isWall.length > 1) throw mistake('isWall is given one cell. Write ([x, y]) => …, with the brackets.');
}

/** Throws on a promise from any realm. As an answer it would read as yes, and as a write it would be half done. */
export function requireSynchronous<T>(result: T, callback: string): T {
  if (typeof result !== 'object' || typeof (result as PromiseLike<unknown> | null)?.then !== 'function') return result;
  throw mistake(`${callback} returned a promise. Make it synchronous.`);
}

export function allowBoolean(value: unknown, what: string): void {
  if (value !== undefined && typeof value !== 'boolean') {
    throw mistake(`${what} must be true or false, not ${quote(value)}.`);
  }
}

/** Infinity passes. */
export function requireAmount(value: unknown, what: string): void {
  if (typeof value !== 'number' || !(value >= 0)) {
    throw mistake(`${what} must be a number, 0 or more, not ${quote(value)}.`);
  }
}

export function requireArray(value: unknown, what: string): void {
  if (!Array.isArray(value)) throw mistake(`${what} must be an array, not ${quote(value)}.`);
}

export function requireGiven(value: unknown, what: string): void {
  if (value === undefined || value === null) throw mistake(`${what} is ${quote(value)}. Give a coordinate.`);
}
