import { compareText, jsonEqual } from '../base/json';
import type { FineWrites } from './fine-writes';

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

/** The trie at `path` with names set, or with a null row deleted, or `base` itself if none differs. A batch is built in bulk. */
export function withNames(
  base: Trie,
  entries: Iterable<TrieWrite>,
  fine: FineWrites,
  path: readonly (string | number)[],
): Trie {
  const depth = path.length - 1;
  const trie = [...base];
  let isChanged = false;
  for (const [branch, changes] of byBranch(entries, depth)) {
    const child = trie[branch];
    if (isBranch(child)) {
      trie[branch] = withNames(child, changes, fine, [...path, branch]);
      isChanged ||= trie[branch] !== child;
      continue;
    }
    const node = build(merged(child, changes), depth + 1);
    if (jsonEqual(node, child)) continue;
    fine.note([...path, branch], child, node);
    trie[branch] = node;
    isChanged = true;
  }
  return isChanged ? Object.freeze(trie) : base;
}

function merged(bucket: Bucket | null | undefined, changes: readonly TrieWrite[]): TrieWrite[] {
  const entries = changes.filter(([, row]) => row !== null);
  bucket?.names.forEach((name, i) => {
    if (!changes.some(([changed]) => changed === name)) entries.push([name, bucket.rows[i]!]);
  });
  return entries;
}

function build(entries: TrieWrite[], depth: number): Trie | Bucket | null {
  if (entries.length === 0) return null;
  if (entries.length <= BUCKET_SIZE || depth === TRIE_DEPTH) {
    entries.sort((a, b) => compareText(a[0], b[0]));
    const names = Object.freeze(entries.map(([name]) => name));
    return Object.freeze({ names, rows: Object.freeze(entries.map(([, row]) => row as number)) });
  }
  const branches = byBranch(entries, depth);
  return Object.freeze(Array.from({ length: TRIE_WIDTH }, (_, branch) => build(branches.get(branch) ?? [], depth + 1)));
}

/** Only branches that get entries are present. */
function byBranch(entries: Iterable<TrieWrite>, depth: number): Map<number, TrieWrite[]> {
  const branches = new Map<number, TrieWrite[]>();
  for (const entry of entries) {
    const branch = branchOf(hash(entry[0]), depth);
    if (!branches.get(branch)?.push(entry)) branches.set(branch, [entry]);
  }
  return branches;
}
