import { isObject, own } from './json';

/** A place at which two JSON values part, and what each has there. A side that has nothing is undefined. */
interface Mismatch {
  readonly path: readonly (string | number)[];
  readonly values: readonly [unknown, unknown];
}

interface Comparison {
  /** Keys of the root to look at before the rest, which go in sorted order. */
  readonly first?: readonly string[];
  /** Whether objects that differ only in the order of their keys count as different. */
  readonly keyOrder?: boolean;
}

/** The first place at which two JSON values differ. Shared parts are not walked. */
export function firstDifference(
  a: unknown,
  b: unknown,
  { first = [], keyOrder }: Comparison = {},
): Mismatch | undefined {
  if (a === b) return undefined;
  const here: Mismatch = { path: [], values: [a, b] };
  let keys: Iterable<string | number>;
  if (Array.isArray(a) && Array.isArray(b)) keys = (a.length > b.length ? a : b).keys();
  else if (isObject(a) && isObject(b)) keys = new Set([...first, ...[...Object.keys(a), ...Object.keys(b)].sort()]);
  else return here;

  for (const key of keys) {
    const left = own(a as Record<string, unknown>, key as string);
    const right = own(b as Record<string, unknown>, key as string);
    const found = left === right ? undefined : firstDifference(left, right, { keyOrder });
    if (found) return { path: [key, ...found.path], values: found.values };
  }
  return keyOrder && JSON.stringify(Object.keys(a)) !== JSON.stringify(Object.keys(b)) ? here : undefined;
}
