/**
 * A row of amounts with running totals, kept in a binary tree. Totals are added afresh and never
 * subtracted from, so an amount that has left leaves no rounding error behind.
 */
export class ClaimTally {
  /** Node 1 is the root, the children of node n are 2n and 2n + 1, and the leaves start at `width`. */
  protected readonly sums: number[];
  protected readonly width: number;

  constructor(length: number) {
    this.width = length <= 1 ? 1 : 1 << (32 - Math.clz32(length - 1));
    this.sums = new Array<number>(2 * this.width).fill(0);
  }

  get total(): number {
    return this.sums[1]!;
  }

  set(slot: number, amount: number): void {
    this.sums[this.width + slot] = amount;
    for (let node = (this.width + slot) >> 1; node > 0; node >>= 1) this.join(node);
  }

  /** The total of the slots before this one. */
  before(slot: number): number {
    let total = 0;
    for (let node = 1, half = this.width >> 1; half > 0; half >>= 1) {
      node *= 2;
      if (slot & half) total += this.sums[node++]!;
    }
    return total;
  }

  /** The first slot whose amount takes the running total past `limit`, or -1. */
  firstPast(limit: number, node = 1, before = 0): number {
    const sum = this.sums[node]!;
    if (sum === 0 || before + sum <= limit) return -1;
    if (node >= this.width) return node - this.width;
    const left = this.firstPast(limit, 2 * node, before);
    return left >= 0 ? left : this.firstPast(limit, 2 * node + 1, before + this.sums[2 * node]!);
  }

  protected join(node: number): void {
    this.sums[node] = this.sums[2 * node]! + this.sums[2 * node + 1]!;
  }
}

/** A tally in which a slot may also wait for an amount, which counts towards no total. */
export class WaitingLine extends ClaimTally {
  /** For each node, the least limit under which one of its waiting slots fits, counting from its first slot. */
  private readonly least = new Array<number>(2 * this.width).fill(Infinity);

  /** `wanted` is Infinity for a slot that does not wait. */
  place(slot: number, held: number, wanted: number): void {
    this.least[this.width + slot] = wanted;
    this.set(slot, held);
  }

  /** The first waiting slot that fits within `limit` after the slots before it, or -1. */
  firstToFit(limit: number, node = 1, before = 0): number {
    const least = this.least[node]!;
    if (least === Infinity || before + least > limit) return -1;
    if (node >= this.width) return node - this.width;
    const left = this.firstToFit(limit, 2 * node, before);
    return left >= 0 ? left : this.firstToFit(limit, 2 * node + 1, before + this.sums[2 * node]!);
  }

  protected override join(node: number): void {
    super.join(node);
    this.least[node] = Math.min(this.least[2 * node]!, this.sums[2 * node]! + this.least[2 * node + 1]!);
  }
}
