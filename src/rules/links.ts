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
  // The search follows references between nodes, so it hashes no names.
  const nodes = new Map<string, Node>();
  const nodeOf = (name: string): Node => {
    let node = nodes.get(name);
    if (node === undefined) {
      node = { neighbors: [], sources: undefined };
      nodes.set(name, node);
    }
    return node;
  };
  links.forEach((link, i) => {
    if (!Array.isArray(link) || link.length !== 2 || typeof link[0] !== 'string' || typeof link[1] !== 'string') {
      throw mistake(`links[${i}] is ${quote(link)}. Use a pair of names.`);
    }
    const a = nodeOf(link[0]);
    const b = nodeOf(link[1]);
    a.neighbors.push(b);
    b.neighbors.push(a);
  });

  for (const source of new Set(sources)) sourcesOf(nodeOf(source)).push(source);
  const components = new Map<string, string[]>();
  for (const [name, node] of nodes) components.set(name, sourcesOf(node));
  return components;
}

interface Node {
  readonly neighbors: Node[];
  sources: string[] | undefined;
}

/** The list that a node's component shares. The first call hands it to every node there. */
function sourcesOf(start: Node): string[] {
  if (start.sources !== undefined) return start.sources;
  const shared: string[] = [];
  start.sources = shared;
  for (const open = [start]; open.length > 0; ) {
    for (const next of open.pop()!.neighbors) {
      if (next.sources !== undefined) continue;
      next.sources = shared;
      open.push(next);
    }
  }
  return shared;
}
