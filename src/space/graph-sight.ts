import { breadthFirst, type IdGraph } from './breadth-first';
import type { Gaze } from './numbering';

/**
 * Visits, nearest first, the nodes to which some shortest way is clear, until `visit` returns true.
 * Every step of `graph` can be taken back.
 */
export function lookAcrossGraph(graph: IdGraph, from: number, gaze: Gaze, visit: (id: number) => unknown): void {
  const { range, isOpaque } = gaze;
  /** The depth of each node that sight reaches and passes. */
  const passed = new Map<number, number>();
  const around: number[] = [];
  let furthest = 0;
  const isReached = (id: number, depth: number): boolean => {
    for (let i = graph.expand(id, around) - 1; i >= 0; i--) if (passed.get(around[i]!) === depth - 1) return true;
    return depth === 0;
  };
  const isGoal = (id: number, depth: number): boolean => {
    if (isOpaque === undefined) return visit(id) === true;
    if (!isReached(id, depth)) return depth > furthest + 1;
    if (visit(id) === true) return true;
    if (depth === 0 || !isOpaque(id)) {
      passed.set(id, depth);
      furthest = depth;
    }
    return false;
  };
  breadthFirst(graph, from, { isGoal, maxDepth: range });
}
