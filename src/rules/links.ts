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
  const neighbors = new Map<string, string[]>(sources.map((source) => [source, []]));
  const join = (from: string, to: string): void => {
    const known = neighbors.get(from);
    if (known === undefined) neighbors.set(from, [to]);
    else known.push(to);
  };
  links.forEach((link, i) => {
    if (!Array.isArray(link) || link.length !== 2 || link.some((node) => typeof node !== 'string')) {
      throw mistake(`links[${i}] is ${quote(link)}. Use a pair of names.`);
    }
    join(link[0], link[1]);
    join(link[1], link[0]);
  });

  const components = new Map<string, string[]>();
  for (const start of neighbors.keys()) {
    if (components.has(start)) continue;
    const shared: string[] = [];
    components.set(start, shared);
    for (const open = [start]; open.length > 0; ) {
      for (const next of neighbors.get(open.pop()!)!) {
        if (components.has(next)) continue;
        components.set(next, shared);
        open.push(next);
      }
    }
  }
  for (const source of new Set(sources)) components.get(source)!.push(source);
  return components;
}
