import { own, put } from './json';

export type Key = string | number;
export type Members = Record<string, unknown>;
export type Node = Members | unknown[];

/** What differs between the patches of a state and those of a view. */
export interface Patching {
  /** A node that may be edited in place of this one: a copy, or the node itself if it is already one. */
  writable(node: Node): Node;
  /** The index that a key of a path stands for in a list, or anything that is not an index. */
  indexOf(key: unknown): unknown;
  /** Is told of each edit just before it is made. `was` is what the key holds, if anything. */
  onEdit?(node: Node, key: Key, op: string, was: unknown): void;
}

/**
 * Makes one `add`, `replace` or `remove` below a writable root, or gives false if it does not fit. Paths are untrusted:
 * they follow own properties and existing indexes only, so `__proto__` and `constructor` are keys like any other.
 */
export function applyPatch(root: Node, op: unknown, path: readonly unknown[], value: unknown, how: Patching): boolean {
  if (op !== 'remove' && ((op !== 'add' && op !== 'replace') || value === undefined)) return false;
  let node = root;
  for (let i = 0; i < path.length; i++) {
    const key = keyIn(node, path[i], how);
    if (key === undefined) return false;
    const child = Array.isArray(node) ? node[key as number] : own(node, key as string);
    if (i === path.length - 1) {
      if (op !== 'add' && child === undefined) return false;
      how.onEdit?.(node, key, op, child);
      edit(node, key, op, value);
      return true;
    }
    if (typeof child !== 'object' || child === null) return false;
    const writable = how.writable(child as Node);
    if (writable !== child) edit(node, key, 'replace', writable);
    node = writable;
  }
  return false;
}

function keyIn(node: Node, key: unknown, how: Patching): Key | undefined {
  if (!Array.isArray(node)) return typeof key === 'string' ? key : undefined;
  const index = how.indexOf(key) as number;
  return Number.isInteger(index) && index >= 0 && index <= node.length ? index : undefined;
}

/** Makes an operation that is known to fit. */
export function edit(node: Node, key: Key, op: string, value: unknown): void {
  if (!Array.isArray(node)) {
    if (op === 'remove') delete node[key];
    else put(node, key as string, value);
  } else if (op === 'add') node.splice(key as number, 0, value);
  else if (op === 'remove') node.splice(key as number, 1);
  else node[key as number] = value;
}
