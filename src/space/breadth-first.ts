import type { Region } from './chart';
import { rowOf } from './numbering';
import { type Scratch, withScratch } from './scratch';

/** Anything that can be searched. Its ids may be given out as it is explored. */
export interface IdGraph {
  /** Above every id given out so far. */
  readonly size: number;
  /** Writes the ids one step away to the front of `out`, in the order that breaks ties, and counts them. */
  expand(id: number, out: number[]): number;
  /** A region whose table holds all of an id's neighbours, if there is one. Reading it is quicker than `expand`. */
  tabledRegion?(id: number): Region | undefined;
}

export interface Quest {
  readonly goal?: number;
  /** Asked once about each id that is reached, nearest first, beginning with the start. */
  readonly isGoal?: ((id: number, depth: number) => boolean) | undefined;
  /** Asked at most once about an id, and never about the start. */
  readonly isBlocked?: ((id: number) => boolean) | undefined;
  readonly maxDepth?: number;
}

/** The ids on the way to the nearest goal, without the start; null if there is no way. */
export function breadthFirst(graph: IdGraph, start: number, quest: Quest): number[] | null {
  const { goal = -1, isGoal, isBlocked, maxDepth = Infinity } = quest;
  if (start === goal || isGoal?.(start, 0)) return [];
  return withScratch((scratch) => {
    const end = flood(scratch, graph, start, goal, isGoal, isBlocked, maxDepth);
    if (end < 0) return null;
    const { queue, parents } = scratch;
    const path: number[] = [];
    for (let position = end; position > 0; position = parents[position]!) path.push(queue[position]!);
    return path.reverse();
  });
}

/** The goal's position in the queue, or -1. Parents are kept by position too, so that writes stay in sequence. */
function flood(
  scratch: Scratch,
  graph: IdGraph,
  start: number,
  goal: number,
  isGoal: Quest['isGoal'],
  isBlocked: Quest['isBlocked'],
  maxDepth: number,
): number {
  const { stamp } = scratch;
  const around: number[] = [];
  let untabled = new Int32Array(16);
  scratch.fit(graph.size, false);
  scratch.marks[start] = stamp;
  scratch.queue[0] = start;

  for (let head = 0, tail = 1, depth = 0, ringEnd = 0; head < tail; head++) {
    if (head === ringEnd) {
      ringEnd = tail;
      if (++depth > maxDepth) break;
    }
    const from = scratch.queue[head]!;
    const region = graph.tabledRegion?.(from);
    // The neighbours are `from + deltas[i]`, for `i` up to `end`.
    let deltas: Int32Array;
    let i = 0;
    let end: number;
    if (region === undefined) {
      end = graph.expand(from, around);
      if (end > untabled.length) untabled = new Int32Array(2 * end);
      deltas = untabled;
      for (let n = 0; n < end; n++) deltas[n] = around[n]! - from;
      scratch.fit(graph.size, false);
    } else {
      const { steps } = region;
      const row = rowOf(steps, from - region.base);
      deltas = steps.deltas;
      i = steps.starts[row]!;
      end = steps.starts[row + 1]!;
    }
    const { marks, queue, parents } = scratch;
    for (; i < end; i++) {
      const id = (from + deltas[i]!) | 0;
      if (marks[id] === stamp) continue;
      marks[id] = stamp;
      if (isBlocked?.(id)) continue;
      queue[tail] = id;
      parents[tail] = head;
      if (id === goal || isGoal?.(id, depth)) return tail;
      tail++;
    }
  }
  return -1;
}
