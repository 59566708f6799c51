import { collectEdits, type Edit, type PathStyle, patchOf } from '../base/edits';
import { mistake, quote } from '../base/errors';
import { type Json, put } from '../base/json';
import { applyPatch, edit, type Members, type Node, type Patching } from '../base/patcher';
import type { Delta, DeltaPatch } from './types';

/** Extends an RFC 6901 pointer. */
export function pointer(parent: string, key: string | number): string {
  const plain = typeof key === 'number' || (!key.includes('~') && !key.includes('/'));
  return `${parent}/${plain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

const POINTERS: PathStyle<string> = { child: pointer };

/**
 * Appends the operations that turn one JSON value into another. They depend on the values alone, not on key order.
 * An object is never replaced whole by another, so the two values may be the same part of two larger ones.
 */
export function diffJson(before: unknown, after: unknown, path: string, patches: DeltaPatch[]): void {
  const edits: Edit<string>[] = [];
  collectEdits(before, after, path, POINTERS, edits);
  for (const edit of edits) patches.push(patchOf(edit.path, edit.before, edit.after as Json | undefined));
}

/**
 * The view after a delta. The view that was given is untouched, and shares with the result whatever did not change.
 * Throws if the delta does not fit, which means that an earlier one was missed.
 */
export function applyDelta<V extends object>(view: V, delta: Pick<Delta, 'patches'>): V {
  if (patchesOf(delta).length === 0) return view;
  const how = copyingOnce(new Set());
  const root = how.writable(view as Node);
  applyAll(root, delta.patches, how);
  return root as V;
}

/** A view that is kept up to date in place. */
export interface LiveView<V> {
  /** Always the same object. Read from it afresh after each delta, and do not edit it. */
  readonly view: V;
  /** Throws if the delta does not fit, and then the view has the content that it had. */
  apply(delta: Pick<Delta, 'patches'>): void;
}

/**
 * For views so large that `applyDelta`, which copies each record that it edits, is too slow. Here a record is copied only
 * the first time, so a delta costs what it changes. The view and the deltas that are given stay untouched.
 */
export function liveView<V extends object>(view: V): LiveView<V> {
  const copying = copyingOnce(new WeakSet());
  const root = copying.writable(view as Node);
  return {
    view: root as V,
    apply(delta) {
      const undos: Parameters<typeof edit>[] = [];
      const onEdit: Patching['onEdit'] = (node, key, op, was) => {
        const adds = op === 'add' && (was === undefined || Array.isArray(node));
        undos.push([node, key, adds ? 'remove' : op === 'remove' ? 'add' : 'replace', was]);
      };
      try {
        applyAll(root, patchesOf(delta), { ...copying, onEdit });
      } catch (error) {
        for (const undo of undos.reverse()) edit(...undo);
        throw error;
      }
    },
  };
}

function patchesOf(delta: Pick<Delta, 'patches'>): readonly DeltaPatch[] {
  if (Array.isArray(delta?.patches)) return delta.patches;
  throw mistake(`a delta is { patches, events }, not ${quote(delta)}.`);
}

function copyingOnce(copies: WeakSet<Node>): Patching {
  return {
    writable(node) {
      if (copies.has(node)) return node;
      const copy = shallowCopy(node);
      copies.add(copy);
      return copy;
    },
    indexOf: (key) => /^\d+$/.test(key as string) && Number(key),
  };
}

function shallowCopy(node: Node): Node {
  if (Array.isArray(node)) return [...node];
  // A spread is faster for a few keys, but slower for the records of hundreds of ids where the time goes.
  const copy: Members = {};
  for (const key of Object.keys(node)) put(copy, key, node[key]);
  return copy;
}

function applyAll(root: Node, patches: readonly DeltaPatch[], how: Patching): void {
  for (const patch of patches) {
    const hasPath = typeof patch?.path === 'string' && patch.path.startsWith('/');
    if (hasPath && applyPatch(root, patch.op, keysOf(patch.path), (patch as { value?: Json }).value, how)) continue;
    throw mistake(`the patch ${quote(patch)} does not fit this view. Apply every delta in order, or take a new view.`);
  }
}

function keysOf(path: string): string[] {
  const keys = path.slice(1).split('/');
  return path.includes('~') ? keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')) : keys;
}
