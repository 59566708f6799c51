import type { Patch } from 'immer';
import { collectEdits, type Edit, type PathStyle, patchOf } from './edits';
import { quote } from './errors';
import type { Change } from './immer';
import { deepFreeze, put, sortedEntries } from './json';
import { applyPatch, type Key, type Members, type Node, type Patching } from './patcher';

/** With the limit on a line's nesting, this bounds how deep patches can stack a value. */
const MAX_PATH_LENGTH = 128;

/** A patch that is not well formed, or whose path leads nowhere. */
export class Misfit extends Error {
  constructor(patch: unknown) {
    super(`the patch ${quote(patch)} does not fit the state`);
  }
}

/**
 * The frozen value after the patches, or a thrown `Misfit`. It shares whatever they leave alone. `mostShifted` bounds
 * how many items of lists they may shift, so that patches from a file cannot take quadratic time.
 */
export function applyPatches<S extends object>(value: S, patches: readonly Patch[], mostShifted = Infinity): S {
  if (patches.length === 0) return value;
  const copies = new Set<Node>();
  let grown: Set<Members> | undefined;
  let shifted = 0;
  const how: Patching = {
    writable(node) {
      if (copies.has(node)) return node;
      const copy = Array.isArray(node) ? [...node] : { ...node };
      copies.add(copy);
      return copy;
    },
    indexOf: (key) => key,
    onEdit(node, key, op, was) {
      if (Array.isArray(node)) shifted += op === 'replace' ? 0 : node.length - (key as number);
      else if (was === undefined) grown = (grown ?? new Set<Members>()).add(node);
    },
  };

  const root = how.writable(value as Node);
  for (const patch of patches) {
    const hasPath = Array.isArray(patch?.path) && patch.path.length <= MAX_PATH_LENGTH;
    if (!hasPath || !applyPatch(root, patch.op, patch.path, deepFreeze(patch.value), how) || shifted > mostShifted) {
      throw new Misfit(patch);
    }
  }
  grown?.forEach(sortKeys);
  for (const copy of copies) Object.freeze(copy);
  return root as S;
}

/** Stored values have sorted keys, so that a rule cannot tell in which order they were added, or that one was put back. */
function sortKeys(fields: Members): void {
  for (const [key, value] of sortedEntries(fields)) {
    delete fields[key];
    put(fields, key, value);
  }
}

/** Immer will not apply a patch whose path holds one of these. */
export function isReservedKey(key: string): boolean {
  return key === '__proto__' || key === 'constructor' || key === 'prototype';
}

const KEY_LISTS: PathStyle<Key[]> = { child: (path, key) => [...path, key], isBarred: isReservedKey };

/** Patches between two JSON values that are as small as what changed. One with an empty path replaces the whole. */
export function patchesBetween(before: unknown, after: unknown): Omit<Change<unknown>, 'state'> {
  const edits: Edit<Key[]>[] = [];
  collectEdits(before, after, [], KEY_LISTS, edits);
  const patches: Patch[] = [];
  const inversePatches: Patch[] = [];
  for (const edit of edits) {
    patches.push(patchOf(edit.path, edit.before, edit.after));
    inversePatches.push(patchOf(edit.path, edit.after, edit.before));
  }
  return { patches, inversePatches: inversePatches.reverse() };
}
