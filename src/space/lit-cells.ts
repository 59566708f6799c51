import type { Cell } from './location';

// biome-ignore lint/suspicious/noConstEnum: a bundler writes these into the code, where it would make constants variables.
const enum Window {
  /** Cells this near the viewer are bits of a window, which is read row by row. Any others have to be sorted. */
  Near = 111,
  /** The viewer's bit in its row. It is the middle of a word, so that a short look needs only that word. */
  Middle = 112,
  /** In one row. */
  Words = 7,
}
/** At least twice as wide as any board. */
const FAR_SIDE = 2 ** 27;

/** The cells that one look finds, as offsets from the viewer. They are read back in reading order, each once. */
export class LitCells {
  private readonly bits = new Int32Array((2 * Window.Near + 1) * Window.Words);
  /** Laid out like `bits`: where an upright run begins or ends. Marking its ends costs less than marking its cells. */
  private readonly flips = new Int32Array(this.bits.length);
  private far: number[] = [];
  /** The most rows out that a cell of the window lies. */
  private reach = 0;

  /** Adds a straight run of cells that are all `depth` rows out. Two runs may share no more than an end. */
  add(depth: number, x: number, y: number, stepX: number, stepY: number, count: number): void {
    if (depth > Window.Near) {
      for (let i = 0; i < count; i++) this.far.push((y + i * stepY) * FAR_SIDE + x + i * stepX);
      return;
    }
    if (depth > this.reach) this.reach = depth;
    const { bits, flips } = this;
    const row = (y + Window.Near) * Window.Words;
    const bit = x + Window.Middle;
    if (stepX === 0) {
      const one = row + (bit >> 5);
      const other = one + Math.imul(count - 1, stepY) * Window.Words;
      flips[one]! ^= 1 << bit;
      flips[other]! ^= 1 << bit;
      bits[stepY > 0 ? other : one]! |= 1 << bit;
    } else if (stepY === 0) {
      const last = stepX > 0 ? bit + count - 1 : bit;
      for (let first = last - count + 1; first <= last; first = (first | 31) + 1) {
        bits[row + (first >> 5)]! |= (-1 << first) & (last > (first | 31) ? -1 : ~(-2 << last));
      }
    } else {
      for (let i = 0, at = bit; i < count; i++, at += stepX)
        bits[row + Math.imul(i, stepY) * Window.Words + (at >> 5)]! |= 1 << at;
    }
  }

  /** Lists what `make` gives for each cell, and starts afresh. */
  drain<T>(from: Cell, make: (x: number, y: number) => T): T[] {
    const { far } = this;
    if (far.length === 0) return this.drainWindow(from[0], from[1], make);
    this.far = [];
    const keys = Float64Array.from(far.concat(this.drainWindow(0, 0, (x, y) => y * FAR_SIDE + x))).sort();
    const made: T[] = [];
    keys.forEach((key, i) => {
      const y = Math.round(key / FAR_SIDE) | 0;
      if (key !== keys[i - 1]) made.push(make(from[0] + ((key - y * FAR_SIDE) | 0), from[1] + y));
    });
    return made;
  }

  private drainWindow<T>(fromX: number, fromY: number, make: (x: number, y: number) => T): T[] {
    const { bits, flips, reach } = this;
    this.reach = 0;
    const firstWord = (Window.Middle - reach) >> 5;
    const lastWord = (Window.Middle + reach) >> 5;
    let count = 0;
    for (let word = firstWord; word <= lastWord; word++) {
      for (let y = 0 - reach, upright = 0; y <= reach; y++) {
        const i = (y + Window.Near) * Window.Words + word;
        upright ^= flips[i]!;
        flips[i] = 0;
        bits[i]! |= upright;
        count += bitsSetIn(bits[i]!);
      }
    }

    const made = new Array<T>(count);
    for (let y = 0 - reach, next = 0; y <= reach; y++) {
      for (let word = firstWord; word <= lastWord; word++) {
        const i = (y + Window.Near) * Window.Words + word;
        const lastX = fromX + 32 * word + 31 - Window.Middle;
        const cellY = fromY + y;
        for (let left = bits[i]!; left !== 0; left &= (left - 1) | 0, next = (next + 1) | 0)
          made[next] = make(lastX - Math.clz32(left & ~(left - 1)), cellY);
        bits[i] = 0;
      }
    }
    return made;
  }
}

function bitsSetIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
