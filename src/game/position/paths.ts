// Complaints about a position, each of which names the path to the value at fault.
import { mistake, quote } from '../../base/errors';
import { isObject, pathStep, sortedEntries } from '../../base/json';

export function wrong(path: string, problem: string): never {
  throw mistake(`${path}: ${problem}.`);
}

export function expectThat(holds: boolean, value: unknown, path: string, expected: string): void {
  if (!holds) wrong(path, `expected ${expected}, not ${quote(value)}`);
}

export function expectOneOf(value: unknown, path: string, known: readonly unknown[]): void {
  expectThat(known.includes(value), value, path, known.length > 0 ? `one of ${quote(known)}` : 'nothing');
}

/** The entries of an optional object, each with its path. Given `known`, it may have no other keys. */
export function fieldsAt<T>(
  record: { readonly [key: string]: T | undefined } | undefined,
  path: string,
  known?: Iterable<string>,
): [value: T, path: string, key: string][] {
  expectThat(record === undefined || isObject(record), record, path, 'an object');
  const keys = known && [...known];
  return sortedEntries(record).map(([key, value]) => {
    if (keys?.includes(key) === false) {
      wrong(path + pathStep(key), `there is no such key${keys.length > 0 ? `. Use one of ${quote(keys)}` : ''}`);
    }
    return [value!, path + pathStep(key), key];
  });
}

export function expectKeys(record: object, path: string, known: readonly string[]): void {
  fieldsAt((record ?? null) as Record<string, unknown>, path, known);
}

/** The items of an optional list, each with its path. */
export function itemsAt<T>(list: readonly T[] | undefined, path: string): [value: T, path: string][] {
  expectThat(list === undefined || Array.isArray(list), list, path, 'a list');
  return (list ?? []).map((item, i) => [item, path + pathStep(i)]);
}

/** An optional list of distinct names. */
export function expectSomeOf(list: readonly string[] | undefined, path: string, known: readonly string[]): void {
  itemsAt(list, path).forEach(([name, here], i) => {
    expectOneOf(name, here, known);
    if (list!.indexOf(name) < i) wrong(here, `${quote(name)} is listed twice`);
  });
}
