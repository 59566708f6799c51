import { mistake, quote } from '../base/errors';

/** Nodes joined by two-way links, some of which are sources. */
export interface LinkedNetwork {
  readonly links: readonly (readonly [string, string])[];
  readonly sources: readonly string[];
}

/**
 * For each node, the sources that it is linked to, in their given order. Nodes of one component share one list.
 * Linear in the size of the network.
 */
export function buildLinkedComponentSources({ links, sources }: LinkedNetwork): ReadonlyMap<string, readonly string[]> {
  // Union by size with path halving. A root holds its size, negated.
  const parents = new Int32Array(2 * links.length + sources.length).fill(-1);
  const nodes = new Map<string, number | readonly string[]>();
  const rootOf = (node: number): number => {
    let at = node;
    for (let up = parents[at]!; up >= 0; up = parents[at]!) {
      if (parents[up]! >= 0) parents[at] = parents[up]!;
      at = parents[at]!;
    }
    return at;
  };
  const rootNamed = (name: string): number => {
    const known = nodes.get(name) as number | undefined;
    return known === undefined ? nodes.set(name, nodes.size).size - 1 : rootOf(known);
  };
  links.forEach((link, i) => {
    if (!Array.isArray(link) || link.length !== 2 || typeof link[0] !== 'string' || typeof link[1] !== 'string') {
      throw mistake(`links[${i}] is ${quote(link)}. Use a pair of names.`);
    }
    const a = rootNamed(link[0]);
    const b = rootNamed(link[1]);
    if (a === b) return;
    const larger = parents[a]! <= parents[b]! ? a : b;
    const smaller = a + b - larger;
    parents[larger]! += parents[smaller]!;
    parents[smaller] = larger;
  });

  const lists = new Map<number, string[]>();
  const listOf = (root: number): string[] => lists.get(root) ?? lists.set(root, []).get(root)!;
  for (const source of new Set(sources)) listOf(rootNamed(source)).push(source);
  // Growing a second map would take as long as all the rest, so each node's number gives way to its list.
  let node = 0;
  for (const name of nodes.keys()) nodes.set(name, listOf(rootOf(node++)));
  return nodes as Map<string, readonly string[]>;
}
