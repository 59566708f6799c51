import type { Draft } from 'immer';
import { compareText, deepFreeze } from '../base/json';

const BITS = 5;
export const TRIE_WIDTH = 1 << BITS;
export const TRIE_DEPTH = 6;
const BUCKET_SIZE = 8;

/** Names are values here, never object keys, so any string is safe in a patch. */
export interface Bucket {
  readonly names: readonly string[];
  readonly rows: readonly number[];
}

/** A hash trie from names to rows. */
export type Trie = readonly (Trie | Bucket | null)[];

type TrieWrite = readonly [name: string, row: number | null];

export function emptyTrie(): Trie {
  return Array.from({ length: TRIE_WIDTH }, () => null);
}

/** FNV-1a over code units, with the high bits folded down. Stored games depend on it. */
function hash(name: string): number {
  let h = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) h = Math.imul(h ^ name.charCodeAt(i), 0x01000193);
  return h ^ (h >>> 15);
}

function branchOf(code: number, depth: number): number {
  return (code >>> (depth * BITS)) & (TRIE_WIDTH - 1);
}

function isBranch(node: Trie | Bucket | null | undefined): node is Trie {
  return Array.isArray(node);
}

export function lookUp(trie: Trie, name: string): number | null {
  const code = hash(name);
  let node: Trie | Bucket | null | undefined = trie;
  for (let depth = 0; isBranch(node); depth++) node = node[branchOf(code, depth)];
  return node?.rows[node.names.indexOf(name)] ?? null;
}

/** Sets names, or with a null row deletes them. A batch is built in bulk. */
export function writeNames(base: Trie, entries: Iterable<TrieWrite>, draft: Draft<Trie>, depth = 0): void {
  byBranch(entries, depth).forEach((changes, branch) => {
    const child = base[branch];
    if (isBranch(child)) writeNames(child, changes, draft[branch] as Draft<Trie>, depth + 1);
    else {
      const merged = new Map<string, number | null>(child?.names.map((name, i) => [name, child.rows[i]!]));
      for (const [name, row] of changes) merged.set(name, row);
      const kept = [...merged].filter(([, row]) => row !== null);
      draft[branch] = deepFreeze(build(kept, depth + 1)) as Draft<Trie | Bucket | null>;
    }
  });
}

function build(entries: TrieWrite[], depth: number): Trie | Bucket | null {
  if (entries.length === 0) return null;
  if (entries.length <= BUCKET_SIZE || depth === TRIE_DEPTH) {
    entries.sort((a, b) => compareText(a[0], b[0]));
    return { names: entries.map(([name]) => name), rows: entries.map(([, row]) => row as number) };
  }
  const branches = byBranch(entries, depth);
  return Array.from({ length: TRIE_WIDTH }, (_, branch) => build(branches[branch] ?? [], depth + 1));
}

/** A sparse array: only branches that get entries are present. */
function byBranch(entries: Iterable<TrieWrite>, depth: number): TrieWrite[][] {
  const branches: TrieWrite[][] = [];
  for (const entry of entries) {
    const branch = branchOf(hash(entry[0]), depth);
    branches[branch] ??= [];
    branches[branch].push(entry);
  }
  return branches;
}
