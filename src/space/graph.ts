import { mistake, quote, requireKnownKeys } from '../base/errors';
import { breadthFirst, type IdGraph } from './breadth-first';
import { lookAcrossGraph } from './graph-sight';
import type { BoardLayout } from './layout';
import { gazeOf, numbered, type StepTable, stepTable, writeSteps } from './numbering';
import { requireArray } from './options';

/** Named nodes, and the pairs of them that are one step apart. */
export interface GraphLayoutOptions {
  readonly nodes: readonly string[];
  /** Walked both ways. */
  readonly edges: readonly (readonly [string, string])[];
  /** Walked only from the first node to the second. */
  readonly oneWay?: readonly (readonly [string, string])[];
}

type NodePair = readonly [number, number];

/**
 * A board of named nodes. Neighbours run in the order of `edges`, then of `oneWay`. Distance, lines and sight ignore
 * direction; between nodes that nothing joins, the distance is Infinity and the line is empty.
 */
export function graphLayout(options: GraphLayoutOptions): BoardLayout<string> {
  requireKnownKeys(options, ['nodes', 'edges', 'oneWay'], 'graphLayout');
  const ids = numberNodes(options.nodes);
  const nodes = [...ids.keys()];
  const twoWay = readLinks(options.edges, 'edges', ids);
  const oneWay = readLinks(options.oneWay ?? [], 'oneWay', ids);
  const links = [...twoWay, ...oneWay];

  const steps = linkTable(nodes.length, twoWay, oneWay);
  const undirectedSteps = oneWay.length === 0 ? steps : linkTable(nodes.length, links, []);
  const undirected: IdGraph = { size: nodes.length, expand: (id, out) => writeSteps(undirectedSteps, 0, id, out) };
  const nameOf = (id: number): string => nodes[id]!;
  const idOf = (coord: unknown): number => ids.get(coord as string) ?? -1;

  const endsOf = (from: string, to: string) =>
    [idOf(requireNode(from, '"from"')), idOf(requireNode(to, '"to"'))] as const;

  const line = (from: string, to: string): string[] => {
    const [a, b] = endsOf(from, to);
    if (a < 0 || b < 0) return [];
    // Always searching from the lower id makes the line the same from either end.
    if (a > b) return line(to, from).reverse();
    const path = breadthFirst(undirected, a, { goal: b });
    return path === null ? [] : [a, ...path].map(nameOf);
  };

  return numbered<string>(
    {
      size: nodes.length,
      steps,
      isTwoWay: oneWay.length === 0,
      diagonals: undefined,
      idOf,
      coordOf: nameOf,
      copyOf: nameOf,
      distanceTo(goal) {
        const hops = new Int32Array(nodes.length).fill(-1);
        const isGoal = (id: number, depth: number): boolean => {
          hops[id] = depth;
          return false;
        };
        breadthFirst(undirected, idOf(goal), { isGoal });
        return (from) => {
          const steps = hops[idOf(from)] ?? -1;
          return steps < 0 ? Infinity : steps;
        };
      },
      isClear(from, to, blocks) {
        const [a, b] = endsOf(from, to);
        if (a < 0 || b < 0) return false;
        let isSeen = false;
        lookAcrossGraph(undirected, a, { range: Infinity, isOpaque: (id) => blocks(nameOf(id)) }, (id) => {
          isSeen = id === b;
          return isSeen;
        });
        return isSeen;
      },
      visitSeen: (from, gaze, visit) => lookAcrossGraph(undirected, from, gaze, (id) => void visit(id)),
      visibleFrom(from, outlook) {
        const seen: string[] = [];
        lookAcrossGraph(undirected, idOf(from), gazeOf(outlook, nameOf), (id) => void seen.push(nameOf(id)));
        return seen;
      },
      shape: () => ({ kind: 'graph', nodes: [...nodes], edges: links.map(([a, b]) => [nameOf(a), nameOf(b)]) }),
    },
    {
      key: (node) => requireNode(node, 'a coordinate'),
      distance: (from, to) => (line(from, to).length || Infinity) - 1,
      line,
    },
  );
}

function requireNode(value: unknown, what: string): string {
  if (typeof value === 'string') return value;
  throw mistake(`${what} is ${quote(value)}. A graph node is named by a string.`);
}

function numberNodes(nodes: readonly string[]): Map<string, number> {
  requireArray(nodes, '"nodes" of graphLayout');
  const ids = new Map<string, number>();
  for (const node of nodes) {
    requireNode(node, `nodes[${ids.size}] of graphLayout`);
    if (ids.has(node)) throw mistake(`graphLayout lists the node ${quote(node)} twice. List each node once.`);
    ids.set(node, ids.size);
  }
  return ids;
}

function readLinks(pairs: GraphLayoutOptions['edges'], option: string, ids: ReadonlyMap<string, number>): NodePair[] {
  requireArray(pairs, `"${option}" of graphLayout`);
  return Array.from(pairs, (pair, i) => {
    const [a, b] = Array.isArray(pair) && pair.length === 2 ? pair.map((node) => ids.get(node)) : [];
    if (a !== undefined && b !== undefined && a !== b) return [a, b];
    throw mistake(`${option}[${i}] of graphLayout is ${quote(pair)}. Use two different names from "nodes".`);
  });
}

function linkTable(size: number, twoWay: readonly NodePair[], oneWay: readonly NodePair[]): StepTable {
  const deltas = Array.from({ length: size }, () => new Set<number>());
  for (const [a, b] of twoWay) {
    deltas[a]!.add(b - a);
    deltas[b]!.add(a - b);
  }
  for (const [a, b] of oneWay) deltas[a]!.add(b - a);
  return stepTable(size, (id) => [...deltas[id]!]);
}
