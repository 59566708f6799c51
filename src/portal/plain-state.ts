import { isDraft, isDraftable } from 'immer';
import { mistake, quote } from '../base/errors';
import type { Change } from '../base/immer';

type Path = readonly (string | number)[];

/** Known to be plain and frozen all through, so that a state is read only where it is new. */
const checked = new WeakSet<object>();

/**
 * Freezes a value all through, or throws if it holds something that a commit could change in place, with no patch.
 * `path` leads to it from the state.
 */
export function freezePlain(value: unknown, path: Path = []): void {
  if (!isUnchecked(value)) return;
  const found = [value];
  const parents = [-1];
  checked.add(value);
  for (let i = 0; i < found.length; i++) {
    const part = found[i]!;
    if (!isDraftable(part) || isDraft(part) || part instanceof Map || part instanceof Set) {
      for (const each of found) checked.delete(each);
      throw notPlain(part, [...path, ...pathTo(i, found, parents)]);
    }
    for (const child of Array.isArray(part) ? part : Object.values(part)) {
      if (!isUnchecked(child)) continue;
      checked.add(child);
      found.push(child);
      parents.push(i);
    }
  }
  for (const part of found) Object.freeze(part);
}

/** `freezePlain` for what a producer made of a plain state. Only what it wrote is read. */
export function freezeWritten({ state, patches }: Change<unknown>): void {
  for (const { value, path } of patches) freezePlain(value, path);
  if (isUnchecked(state)) checked.add(state);
}

function isUnchecked(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !checked.has(value);
}

function pathTo(position: number, found: readonly object[], parents: readonly number[]): Path {
  const keys: string[] = [];
  for (let i = position; i > 0; i = parents[i]!) {
    keys.push(Object.entries(found[parents[i]!]!).find(([, child]) => child === found[i])![0]);
  }
  return keys.reverse();
}

function notPlain(part: object, path: Path): TypeError {
  const where = quote(['state', ...path].join('.'));
  if (isDraft(part)) return mistake(`${where} is an Immer draft. Pass current(draft).`);
  return mistake(
    `${where} is an instance of ${quote(part.constructor?.name)}, whose changes a commit cannot record. Use plain objects and arrays.`,
  );
}
