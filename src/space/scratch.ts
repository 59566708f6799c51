import { Heap } from './heap';

const LAST_STAMP = 0xffff;

/** Typed arrays that outlive a search. Nothing is cleared in between, so a search costs only what it explores. */
export class Scratch {
  /** A search marks an id by writing its own stamp, or the number after it. */
  marks = new Uint16Array(0);
  stamp = 0;
  queue = new Int32Array(0);
  parents = new Int32Array(0);
  costs = new Float64Array(0);
  readonly heap = new Heap();

  /** Makes room for ids below `size`, keeping what is written. */
  fit(size: number, withCosts: boolean): void {
    if (size > this.marks.length) {
      const length = Math.max(size, 2 * this.marks.length);
      this.marks = filled(new Uint16Array(length), this.marks);
      this.queue = filled(new Int32Array(length), this.queue);
      this.parents = filled(new Int32Array(length), this.parents);
    }
    if (withCosts && size > this.costs.length) this.costs = filled(new Float64Array(this.marks.length), this.costs);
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
  scratch.stamp += 2;
  if (scratch.stamp >= LAST_STAMP) {
    scratch.marks.fill(0);
    scratch.stamp = 2;
  }
  try {
    return search(scratch);
  } finally {
    idle.push(scratch);
  }
}
