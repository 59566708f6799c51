import { mistake, quote } from '../base/errors';
import type { LayoutGraph } from './layout-graph';
import { allowance, tidy } from './rounding';
import { type Scratch, withScratch } from './scratch';

export interface PricedQuest<Coord> {
  /** -1 to settle everything in range. */
  readonly goal: number;
  readonly range: number;
  readonly cost: (from: Coord, to: Coord) => number;
  readonly minCost: number;
  /** A lower bound on the steps left, as a chart's `distanceTo` gives. */
  readonly stepsLeft: ((from: Coord) => number) | undefined;
  readonly isBlocked: ((coord: Coord) => boolean) | undefined;
  /** Told of each id once its least cost is known. */
  readonly settle: ((id: number, cost: number) => void) | undefined;
}

/** Dijkstra's search, or A* when given `stepsLeft`. The path leaves out the start. */
export function cheapestFirst<Coord>(
  graph: LayoutGraph<Coord>,
  start: number,
  quest: PricedQuest<Coord>,
): { path: number[]; cost: number } | null {
  return withScratch((scratch) => {
    if (!settleUntilGoal(scratch, graph, start, quest)) return null;
    const path: number[] = [];
    for (let id = quest.goal; id !== start; id = scratch.parents[id]!) path.push(id);
    return { path: path.reverse(), cost: tidy(scratch.costs[quest.goal]!, path.length) };
  });
}

function settleUntilGoal<Coord>(
  scratch: Scratch,
  graph: LayoutGraph<Coord>,
  start: number,
  { goal, range, cost, minCost, stepsLeft, isBlocked, settle }: PricedQuest<Coord>,
): boolean {
  scratch.openAt(start, graph.size);
  let { marks, parents, costs } = scratch;
  const { heap, stamp: open } = scratch;
  const closed = open + 1;
  const around: number[] = [];
  // No path has more steps than there are settled ids.
  let settled = 0;

  while (heap.size > 0) {
    const id = heap.pop();
    if (marks[id] === closed) continue;
    if (id === goal) return true;
    marks[id] = closed;
    const spent = costs[id]!;
    settled++;
    settle?.(id, Math.min(tidy(spent, settled), range));

    const count = graph.expand(id, around);
    if (graph.size > costs.length) {
      scratch.fit(graph.size, true);
      ({ marks, parents, costs } = scratch);
    }
    const from = graph.coordOf(id);
    for (let i = 0; i < count; i++) {
      const next = around[i]!;
      const mark = marks[next];
      if (mark === closed || (mark === open && spent + minCost >= costs[next]!)) continue;
      const to = graph.coordOf(next);
      if (mark !== open) {
        costs[next] = Infinity;
        marks[next] = open;
        if (isBlocked?.(to)) {
          marks[next] = closed;
          continue;
        }
      }
      const price = cost(from, to);
      if (typeof price !== 'number' || !(price >= minCost || allowance(price, 16) >= minCost))
        throw badCost(price, from, to, minCost);
      const total = spent + price;
      if (total >= costs[next]! || (total > range && total > allowance(range, settled))) continue;
      costs[next] = total;
      parents[next] = id;
      heap.push(next, stepsLeft === undefined ? total : total + minCost * checkedSteps(stepsLeft(to), to));
    }
  }
  return false;
}

/** Ranks of Infinity would all tie, and that is right: the goal cannot be reached from there. */
function checkedSteps(steps: number, from: unknown): number {
  if (steps >= 0) return steps;
  throw mistake(`the layout's distance from ${quote(from)} to the goal is ${quote(steps)}. Return 0 or more.`);
}

function badCost(price: unknown, from: unknown, to: unknown, minCost: number): TypeError {
  const least = minCost > 0 ? `minCost (${minCost})` : '0';
  return mistake(
    `cost gave ${quote(price)} for the step from ${quote(from)} to ${quote(to)}. Return ${least} or more, or Infinity to forbid the step.`,
  );
}
