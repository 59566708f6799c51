import type { Patch } from 'immer';
import { quote } from '../base/errors';
import { deepFreeze, isObject, own, put } from '../base/json';

type Fields = Record<string, unknown>;
type Node = Fields | unknown[];

/** How many array items one list of patches may shift, so that a hostile list cannot take quadratic time. */
const MAX_SHIFTED = 100_000_000;

/** With the limit on a line's nesting, this bounds how deep patches can stack a value. */
const MAX_PATH_LENGTH = 128;

/** A patch that is not well formed, or whose path leads nowhere. */
export class Misfit extends Error {
  constructor(patch: unknown) {
    super(`the patch ${quote(patch)} does not fit the state`);
  }
}

/**
 * The frozen state after the patches, or a thrown `Misfit`. Paths are untrusted: they follow own properties and
 * existing indexes only, so `__proto__` and `constructor` are keys like any other.
 */
export function applyPatches<S extends object>(state: S, patches: readonly Patch[]): S {
  if (patches.length === 0) return state;
  const root = { ...state } as Fields;
  const copies = new Set<unknown>([root]);
  let shifted = 0;
  for (const patch of patches) {
    if (!isPatch(patch)) throw new Misfit(patch);
    const { op, path } = patch;
    let node: Node = root;
    for (let i = 0; i < path.length - 1; i++) {
      let child = childOf(node, path[i]);
      if (typeof child !== 'object' || child === null) throw new Misfit(patch);
      if (!copies.has(child)) {
        child = Array.isArray(child) ? [...child] : { ...child };
        copies.add(child);
        put(node as Fields, path[i] as string, child);
      }
      node = child as Node;
    }

    const key = path[path.length - 1]!;
    if (!(op === 'add' ? canAdd(node, key) : childOf(node, key) !== undefined)) throw new Misfit(patch);
    if (Array.isArray(node) && op !== 'replace') {
      shifted += node.length - (key as number);
      if (shifted > MAX_SHIFTED) throw new Misfit(patch);
      if (op === 'add') node.splice(key as number, 0, deepFreeze(patch.value));
      else node.splice(key as number, 1);
    } else if (op === 'remove') delete (node as Fields)[key];
    else put(node as Fields, key as string, deepFreeze(patch.value));
  }
  for (const copy of copies) Object.freeze(copy);
  return root as S;
}

function isPatch(patch: Patch): boolean {
  if (!isObject(patch) || !Array.isArray(patch.path) || patch.path.length === 0) return false;
  if (patch.path.length > MAX_PATH_LENGTH) return false;
  return patch.op === 'remove' || ((patch.op === 'add' || patch.op === 'replace') && patch.value !== undefined);
}

function childOf(node: Node, key: unknown): unknown {
  if (Array.isArray(node)) return typeof key === 'number' ? node[key] : undefined;
  return typeof key === 'string' ? own(node, key) : undefined;
}

function canAdd(node: Node, key: unknown): boolean {
  if (!Array.isArray(node)) return typeof key === 'string';
  return Number.isInteger(key) && (key as number) >= 0 && (key as number) <= node.length;
}
