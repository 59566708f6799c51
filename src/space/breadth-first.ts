import { mistake } from '../base/errors';
import type { Region } from './chart';
import type { Detours } from './detours';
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
  /** The ids within such a region for which it does not. */
  readonly detours?: Detours | undefined;
}

/** By how much a flood grows before the other may have a turn. Changing over at every ring is slow in a corridor. */
const TURN = 1.125;

interface Quest {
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
  return withScratch((scratch) => {
    const flood = new Flood(graph, start, quest, scratch, scratch);
    return flood.advance(Infinity) ? flood.path() : null;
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
          if (!back.advance(TURN)) continue;
          // The floods touch. The outward one has to choose where, and its next ring will.
          back.retreat();
        }
        if (out.advance(TURN)) return back.leadHome(graph, out.path(back.depth));
      }
      return null;
    }),
  );
}

/** The ids that have been reached from one origin, ring by ring. */
class Flood {
  depth = 0;
  /** Where the outermost ring begins and ends. */
  private first = 0;
  private tail = 1;
  /** The region of the last id that was expanded. The next is seldom in another. */
  private region: Region | undefined;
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

  /** How many ids the outermost ring holds. */
  get front(): number {
    return this.tail - this.first;
  }

  /**
   * Adds whole rings until it has grown by a factor. True if it stopped early, at a goal or at the other flood: that id
   * is then last in the queue.
   */
  advance(growth: number): boolean {
    const { graph, shared, own, mark, around } = this;
    const { goal = -1, isGoal, isBlocked, maxDepth = Infinity } = this.quest;
    // A mark below `shut` was left by an earlier search.
    const shut = shared.stamp;
    const enough = growth * this.tail;
    let { tail } = this;
    const { detours } = graph;
    let { marks } = shared;
    let { queue, parents } = own;
    let { region } = this;

    for (let head = this.first; head < tail; head++) {
      if (head === this.first) {
        if (tail > enough || this.depth + 1 > maxDepth) break;
        own.rings[this.depth++] = head;
        this.first = tail;
      }
      const from = queue[head]!;
      if (region === undefined || from < region.base || from >= region.end || detours?.has(from)) {
        region = this.region = graph.tabledRegion?.(from);
      }
      // The neighbours are `from + deltas[i]`, for `i` up to `end`.
      let deltas: Int32Array;
      let i = 0;
      let end: number;
      if (region === undefined) {
        end = graph.expand(from, around);
        own.fit(graph.size, false);
        ({ marks } = shared);
        ({ queue, parents } = own);
        deltas = own.deltasOf(from, around, end);
      } else {
        const { steps } = region;
        const row = rowOf(steps, from - region.base);
        deltas = steps.deltas;
        i = steps.starts[row]!;
        end = steps.starts[row + 1]!;
      }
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
        if (isRival || id === goal || isGoal?.(id, this.depth)) {
          this.tail = tail;
          return true;
        }
      }
    }
    this.tail = tail;
    return false;
  }

  /** The way to the id that is last in the queue, without the origin, and with room for `more`. */
  path(more = 0): number[] {
    const { queue, parents } = this.own;
    const path = new Array<number>(this.depth + more);
    for (let step = this.depth, at = this.tail - 1; step > 0; at = parents[at]!) path[--step] = queue[at]!;
    return path;
  }

  /** Gives up the outermost ring for good. */
  retreat(): void {
    const { marks, stamp: shut } = this.shared;
    const { queue } = this.own;
    const { first } = this;
    for (let position = first; position < this.tail; position++) {
      if (marks[queue[position]!] === this.mark) marks[queue[position]!] = shut;
    }
    this.tail = first;
    this.first = this.own.rings[--this.depth]!;
  }

  /** Fills in the end of a path, from the outermost ring to the origin, always by the first neighbour that is a ring nearer. */
  leadHome(graph: IdGraph, path: number[]): number[] {
    const { around, mark } = this;
    const { marks } = this.shared;
    for (let step = path.length - this.depth; step < path.length; step++) {
      this.retreat();
      const count = graph.expand(path[step - 1]!, around);
      let i = 0;
      while (i < count && marks[around[i]!] !== mark) i++;
      if (i === count) throw fickle();
      path[step] = around[i]!;
    }
    return path;
  }
}

function fickle(): TypeError {
  return mistake('a portal closed in the middle of a search. Make the policy depend only on its arguments.');
}
