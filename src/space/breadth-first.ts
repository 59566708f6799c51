import { mistake } from '../base/errors';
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
  if (start === quest.goal || quest.isGoal?.(start, 0)) return [];
  const { maxDepth = Infinity } = quest;
  return withScratch((scratch) => {
    const flood = new Flood(graph, start, quest, scratch, scratch);
    while (flood.front > 0 && flood.depth + 1 <= maxDepth) if (flood.advance()) return flood.path();
    return null;
  });
}

/**
 * The path that `breadthFirst` gives, ties included, for less work: a second flood spreads from the goal over
 * `reversed`, in which every step of `graph` leads the other way. It only measures, and the first still settles ties.
 */
export function breadthFirstFromBothEnds(
  graph: IdGraph,
  reversed: IdGraph,
  start: number,
  goal: number,
  isBlocked: Quest['isBlocked'],
): number[] | null {
  if (start === goal) return [];
  if (isBlocked?.(goal)) return null;
  return withScratch((scratch) =>
    withScratch((spare) => {
      const quest = { isBlocked };
      const out = new Flood(graph, start, quest, scratch, scratch);
      const back = new Flood(reversed, goal, quest, scratch, spare);
      while (out.front > 0 && back.front > 0) {
        if (back.front < out.front) {
          if (!back.advance()) continue;
          // The floods touch. The outward one has to choose where, and its next ring will.
          back.retreat();
        }
        if (out.advance()) return back.leadHome(graph, out.path());
      }
      return null;
    }),
  );
}

/** The ids that have been reached from one origin, ring by ring. */
class Flood {
  /** Where each ring begins in the queue. */
  private readonly rings = [0];
  private tail = 1;
  private readonly mark: number;
  private readonly around: number[] = [];

  /** Two floods of one search share the marks of `shared`, and each keeps its queue in its `own`. */
  constructor(
    private readonly graph: IdGraph,
    origin: number,
    private readonly quest: Quest,
    private readonly shared: Scratch,
    private readonly own: Scratch,
  ) {
    this.mark = shared.stamp + (own === shared ? 1 : 2);
    own.fit(graph.size, false);
    own.queue[0] = origin;
    shared.marks[origin] = this.mark;
  }

  get depth(): number {
    return this.rings.length - 1;
  }

  /** How many ids the outermost ring holds. */
  get front(): number {
    return this.tail - this.rings[this.depth]!;
  }

  /** Adds a ring. True if it stopped early, at a goal or at the other flood, which is then last in the queue. */
  advance(): boolean {
    const { graph, shared, own, mark, around, rings } = this;
    const { goal = -1, isGoal, isBlocked } = this.quest;
    // A mark below `shut` was left by an earlier search.
    const shut = shared.stamp;
    const ringEnd = this.tail;
    const depth = rings.push(ringEnd) - 1;
    let tail = ringEnd;

    for (let head = rings[depth - 1]!; head < ringEnd; head++) {
      const from = own.queue[head]!;
      const region = graph.tabledRegion?.(from);
      // The neighbours are `from + deltas[i]`, for `i` up to `end`.
      let deltas: Int32Array;
      let i = 0;
      let end: number;
      if (region === undefined) {
        end = graph.expand(from, around);
        own.fit(graph.size, false);
        deltas = own.deltasOf(from, around, end);
      } else {
        const { steps } = region;
        const row = rowOf(steps, from - region.base);
        deltas = steps.deltas;
        i = steps.starts[row]!;
        end = steps.starts[row + 1]!;
      }
      const { marks } = shared;
      const { queue, parents } = own;
      for (; i < end; i++) {
        const id = (from + deltas[i]!) | 0;
        const found = marks[id]!;
        if (found === mark || found === shut) continue;
        const isRival = found > shut;
        if (!isRival) {
          const isShut = isBlocked?.(id);
          marks[id] = isShut ? shut : mark;
          if (isShut) continue;
        }
        queue[tail] = id;
        // Parents are positions in the queue, so that writes stay in sequence.
        parents[tail++] = head;
        if (isRival || id === goal || isGoal?.(id, depth)) {
          this.tail = tail;
          return true;
        }
      }
    }
    this.tail = tail;
    return false;
  }

  /** The way to the id that is last in the queue, without the origin. */
  path(): number[] {
    const { queue, parents } = this.own;
    const path: number[] = [];
    for (let position = this.tail - 1; position > 0; position = parents[position]!) path.push(queue[position]!);
    return path.reverse();
  }

  /** Gives up the outermost ring for good. */
  retreat(): void {
    const { marks, stamp: shut } = this.shared;
    const { queue } = this.own;
    const first = this.rings.pop()!;
    for (let position = first; position < this.tail; position++) {
      if (marks[queue[position]!] === this.mark) marks[queue[position]!] = shut;
    }
    this.tail = first;
  }

  /** Extends a path from the outermost ring to the origin, always by the first neighbour that is a ring nearer. */
  leadHome(graph: IdGraph, path: number[]): number[] {
    const { around, mark } = this;
    const { marks } = this.shared;
    while (this.depth > 0) {
      this.retreat();
      const count = graph.expand(path[path.length - 1]!, around);
      let i = 0;
      while (i < count && marks[around[i]!] !== mark) i++;
      if (i === count) throw fickle();
      path.push(around[i]!);
    }
    return path;
  }
}

function fickle(): TypeError {
  return mistake('a portal closed in the middle of a search. Make the policy depend only on its arguments.');
}
