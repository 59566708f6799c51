import { align } from './align';
import { isObject, jsonEqual, own } from './json';

/** One change to a JSON value. `before` is undefined for an addition, and `after` for a removal. */
export interface Edit<Path> {
  readonly path: Path;
  readonly before: unknown;
  readonly after: unknown;
}

/** How paths are written. */
export interface PathStyle<Path> {
  child(path: Path, key: string | number): Path;
  /** An object in which such a key changes is replaced whole. */
  isBarred?(key: string): boolean;
}

/** About how many characters an edit takes as a patch, apart from its value. */
const EDIT_SIZE = 56;

/**
 * Appends the edits that, in order, turn one JSON value into another. Their size follows what changed, and they depend
 * on the two values alone: not on key order, nor on which parts are shared.
 */
export function collectEdits<Path>(
  before: unknown,
  after: unknown,
  path: Path,
  style: PathStyle<Path>,
  edits: Edit<Path>[],
): void {
  if (before === after) return;
  if (isObject(before) && isObject(after)) {
    const keys = changedKeys(before, after);
    const { isBarred } = style;
    if (isBarred && keys.some((key) => isBarred(key) && !jsonEqual(own(before, key), own(after, key)))) {
      edits.push({ path, before, after });
    } else
      for (const key of keys) collectEdits(own(before, key), own(after, key), style.child(path, key), style, edits);
  } else if (Array.isArray(before) && Array.isArray(after) && isLarger(after, EDIT_SIZE)) {
    const start = edits.length;
    collectListEdits([...before], [...after], path, style, edits);
    let size = -EDIT_SIZE;
    for (let i = start; i < edits.length; i++) size += EDIT_SIZE + sizeOf(edits[i]!.after, Infinity);
    if (!isLarger(after, size)) edits.splice(start, Infinity, { path, before, after });
  } else if (!jsonEqual(before, after)) edits.push({ path, before, after });
}

type JsonRecord = Readonly<Record<string, unknown>>;

function changedKeys(before: JsonRecord, after: JsonRecord): string[] {
  const keys: string[] = [];
  for (const key of Object.keys(before)) if (before[key] !== own(after, key)) keys.push(key);
  for (const key of Object.keys(after)) if (!Object.hasOwn(before, key)) keys.push(key);
  return keys.length > 1 ? keys.sort() : keys;
}

/** It goes from left to right, so each index is that of the new list. */
function collectListEdits<Path>(
  before: readonly unknown[],
  after: readonly unknown[],
  path: Path,
  style: PathStyle<Path>,
  edits: Edit<Path>[],
): void {
  for (const { from, removed, to, added } of align(before, after)) {
    for (let i = 0; i < Math.max(removed, added); i++) {
      const was = i < removed ? before[from + i] : undefined;
      const is = i < added ? after[to + i] : undefined;
      if (was !== is) collectEdits(was, is, style.child(path, to + Math.min(i, added)), style, edits);
    }
  }
}

/** Whether a value takes more than about this many characters of JSON. It reads no further than it must. */
export function isLarger(value: unknown, size: number): boolean {
  return sizeOf(value, size) > size;
}

function sizeOf(value: unknown, enough: number): number {
  if (typeof value === 'string') return value.length + 3;
  if (typeof value !== 'object' || value === null) return 4;
  let size = 2;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && size <= enough; i++) size += sizeOf(value[i], enough - size);
    return size;
  }
  for (const key in value) {
    size += key.length + 3 + sizeOf((value as JsonRecord)[key], enough - size);
    if (size > enough) break;
  }
  return size;
}

/** The operation of JSON Patch that makes an edit. */
export function patchOf<Path, Value>(
  path: Path,
  before: unknown,
  after: Value | undefined,
): { op: 'remove'; path: Path } | { op: 'add' | 'replace'; path: Path; value: Value } {
  return after === undefined
    ? { op: 'remove', path }
    : { op: before === undefined ? 'add' : 'replace', path, value: after };
}
