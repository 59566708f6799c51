/** A binary heap of ids. Among equal ranks it favours newer entries, and the ids themselves never decide. */
export class Heap {
  size = 0;
  private ids = new Int32Array(64);
  private ranks = new Float64Array(64);

  push(id: number, rank: number): void {
    if (this.size === this.ids.length) this.grow();
    const { ids, ranks } = this;
    let hole = this.size++;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (ranks[parent]! < rank) break;
      ids[hole] = ids[parent]!;
      ranks[hole] = ranks[parent]!;
      hole = parent;
    }
    ids[hole] = id;
    ranks[hole] = rank;
  }

  /** Removes the id of the lowest rank. */
  pop(): number {
    const { ids, ranks } = this;
    const lowest = ids[0]!;
    const last = --this.size;
    const rank = ranks[last]!;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      // Arithmetic, because a branch here is mispredicted half the time. The slot at `last` is still readable.
      child += +(ranks[child + 1]! < ranks[child]!);
      if (ranks[child]! >= rank) break;
      ids[hole] = ids[child]!;
      ranks[hole] = ranks[child]!;
      hole = child;
    }
    ids[hole] = ids[last]!;
    ranks[hole] = rank;
    return lowest;
  }

  private grow(): void {
    const { ids, ranks } = this;
    this.ids = new Int32Array(2 * ids.length);
    this.ranks = new Float64Array(2 * ids.length);
    this.ids.set(ids);
    this.ranks.set(ranks);
  }
}
