import { breadthFirst, type IdGraph } from './breadth-first';
import type { Gaze } from './numbering';
import { withScratch } from './scratch';

/**
 * Visits, nearest first, the nodes to which some shortest way is clear, until `visit` returns true.
 * Every step of `graph` can be taken back.
 */
export function lookAcrossGraph(graph: IdGraph, from: number, gaze: Gaze, visit: (id: number) => unknown): void {
  const { range, isOpaque } = gaze;
  if (isOpaque === undefined) {
    breadthFirst(graph, from, { isGoal: (id) => visit(id) === true, maxDepth: range });
    return;
  }
  withScratch((scratch) => {
    scratch.fit(graph.size, false);
    // Each node that sight reaches and passes is marked, and has its depth noted.
    const { marks, stamp, rings: depths } = scratch;
    const around: number[] = [];
    let furthest = 0;
    const isReached = (id: number, depth: number): boolean => {
      for (let i = graph.expand(id, around) - 1; i >= 0; i--) {
        if (marks[around[i]!] === stamp && depths[around[i]!] === depth - 1) return true;
      }
      return depth === 0;
    };
    const isGoal = (id: number, depth: number): boolean => {
      if (!isReached(id, depth)) return depth > furthest + 1;
      if (visit(id) === true) return true;
      if (depth === 0 || !isOpaque(id)) {
        marks[id] = stamp;
        depths[id] = furthest = depth;
      }
      return false;
    };
    breadthFirst(graph, from, { isGoal, maxDepth: range });
  });
}
