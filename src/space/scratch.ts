import { Heap } from './heap';

const MARKS_PER_SEARCH = 3;
const LAST_MARK = 0xffff;

/** Typed arrays that outlive a search. Nothing is cleared in between, so a search costs only what it explores. */
export class Scratch {
  /** A search marks an id by writing its own stamp, or one of the two numbers after it. Older marks are lower. */
  marks = new Uint16Array(0);
  stamp = 0;
  queue = new Int32Array(0);
  parents = new Int32Array(0);
  /** Where each ring of a breadth-first search begins in its queue. */
  rings = new Int32Array(0);
  costs = new Float64Array(0);
  readonly heap = new Heap();
  private deltas = new Int32Array(16);

  /** Makes room for ids below `size`, keeping what is written. */
  fit(size: number, withCosts: boolean): void {
    if (size > this.marks.length) {
      const length = Math.max(size, 2 * this.marks.length);
      this.marks = filled(new Uint16Array(length), this.marks);
      this.queue = filled(new Int32Array(length), this.queue);
      this.rings = filled(new Int32Array(length), this.rings);
      this.parents = filled(new Int32Array(length), this.parents);
    }
    if (withCosts && size > this.costs.length) this.costs = filled(new Float64Array(this.marks.length), this.costs);
  }

  /** Readies a search by cost, in which only the start is open. */
  openAt(start: number, size: number): void {
    this.fit(size, true);
    this.marks[start] = this.stamp;
    this.costs[start] = 0;
    this.heap.size = 0;
    this.heap.push(start, 0);
  }

  /** The first `count` of `ids` as differences from another, as a step table has them. Good until the next call. */
  deltasOf(from: number, ids: readonly number[], count: number): Int32Array {
    if (count > this.deltas.length) this.deltas = new Int32Array(2 * count);
    for (let i = 0; i < count; i++) this.deltas[i] = ids[i]! - from;
    return this.deltas;
  }
}

function filled<T extends Uint16Array | Int32Array | Float64Array>(larger: T, smaller: T): T {
  larger.set(smaller);
  return larger;
}

const idle: Scratch[] = [];

/** Lends arrays in which nothing is marked. A search started from a callback of another gets its own. */
export function withScratch<T>(search: (scratch: Scratch) => T): T {
  const scratch = idle.pop() ?? new Scratch();
  scratch.stamp += MARKS_PER_SEARCH;
  if (scratch.stamp + MARKS_PER_SEARCH > LAST_MARK) {
    scratch.marks.fill(0);
    scratch.stamp = MARKS_PER_SEARCH;
  }
  try {
    return search(scratch);
  } finally {
    idle.push(scratch);
  }
}
