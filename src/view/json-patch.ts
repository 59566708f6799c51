import { mistake, quote } from '../base/errors';
import { isObject, type Json, jsonEqual, own, put } from '../base/json';
import type { DeltaPatch } from './types';

/** Arrays up to this length, such as coordinates, are replaced whole. */
const SHORT_ARRAY = 8;

/** Extends an RFC 6901 pointer. */
export function pointer(parent: string, key: string): string {
  const plain = !key.includes('~') && !key.includes('/');
  return `${parent}/${plain ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

/** Appends the operations that turn one JSON value into another. They depend on the values alone, not on key order. */
export function diffJson(before: unknown, after: unknown, path: string, patches: DeltaPatch[]): void {
  if (before === after) return;
  if (before === undefined) patches.push({ op: 'add', path, value: after as Json });
  else if (after === undefined) patches.push({ op: 'remove', path });
  else if (isObject(before) && isObject(after)) diffObjects(before, after, path, patches);
  else if (
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length > SHORT_ARRAY &&
    after.length >= before.length
  ) {
    for (let i = 0; i < after.length; i++)
      if (before[i] !== after[i]) diffJson(before[i], after[i], `${path}/${i}`, patches);
  } else if (!jsonEqual(before, after)) patches.push({ op: 'replace', path, value: after as Json });
}

type Fields = Readonly<Record<string, unknown>>;

function diffObjects(before: Fields, after: Fields, path: string, patches: DeltaPatch[]): void {
  const changed: string[] = [];
  for (const key of Object.keys(before)) if (before[key] !== own(after, key)) changed.push(key);
  for (const key of Object.keys(after)) if (!Object.hasOwn(before, key)) changed.push(key);
  if (changed.length > 1) changed.sort();
  for (const key of changed) diffJson(own(before, key), own(after, key), pointer(path, key), patches);
}

type Node = Record<string, unknown> | unknown[];

/**
 * The view after a delta. The view that was given is untouched, and shares with the result whatever did not change.
 * Throws if the delta does not fit, which means that an earlier one was missed.
 */
export function applyDelta<V extends object>(view: V, delta: { readonly patches: readonly DeltaPatch[] }): V {
  if (!Array.isArray(delta?.patches))
    throw mistake(`applyDelta needs a delta, { patches, events }, not ${quote(delta)}.`);
  if (delta.patches.length === 0) return view;
  const copies = new Set<unknown>();
  const writable = (node: object): Node => {
    const copy = copies.has(node) ? (node as Node) : shallowCopy(node);
    copies.add(copy);
    return copy;
  };

  const root = writable(view);
  for (const patch of delta.patches as readonly DeltaPatch[]) {
    const keys = keysOf(patch);
    const last = keys.pop()!;
    let node = root;
    for (const key of keys) {
      const child = own(node as Fields, key);
      if (typeof child !== 'object' || child === null) throw misfit(patch);
      const copy = writable(child);
      put(node as Record<string, unknown>, key, copy);
      node = copy;
    }
    if (!(Array.isArray(node) ? editArray(node, last, patch) : editObject(node, last, patch))) throw misfit(patch);
  }
  return root as V;
}

function shallowCopy(node: object): Node {
  if (Array.isArray(node)) return [...node];
  // A spread is faster for a few keys, but slower for the records of hundreds of ids where the time goes.
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(node)) put(copy, key, (node as Fields)[key]);
  return copy;
}

function keysOf(patch: DeltaPatch): string[] {
  const known =
    patch?.op === 'remove' || ((patch?.op === 'add' || patch?.op === 'replace') && patch.value !== undefined);
  if (!known || typeof patch.path !== 'string' || !patch.path.startsWith('/')) throw misfit(patch);
  const keys = patch.path.slice(1).split('/');
  return patch.path.includes('~') ? keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')) : keys;
}

function editArray(items: unknown[], key: string, patch: DeltaPatch): boolean {
  const index = /^\d+$/.test(key) ? Number(key) : Infinity;
  if (index > items.length - (patch.op === 'add' ? 0 : 1)) return false;
  if (patch.op === 'remove') items.splice(index, 1);
  else items.splice(index, patch.op === 'add' ? 0 : 1, patch.value);
  return true;
}

function editObject(fields: Record<string, unknown>, key: string, patch: DeltaPatch): boolean {
  if (patch.op !== 'add' && !Object.hasOwn(fields, key)) return false;
  if (patch.op === 'remove') delete fields[key];
  else put(fields, key, patch.value);
  return true;
}

function misfit(patch: DeltaPatch): TypeError {
  return mistake(`the patch ${quote(patch)} does not fit this view. Apply every delta in order, or take a new view.`);
}
