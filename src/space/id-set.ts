/** A set of small integers that is read once, in order. It costs what it holds, however large the ids. */
export class IdSet {
  private bits = new Int32Array(64);
  /** The positions in `bits` that are not 0. */
  private words = new Int32Array(64);
  private used = 0;

  add(id: number): void {
    const word = id >> 5;
    if (word >= this.bits.length) this.grow(2 * word);
    const held = this.bits[word]!;
    if (held === 0) this.words[this.used++] = word;
    this.bits[word] = held | (1 << id);
  }

  /** Visits the ids from the lowest up, and leaves the set empty. */
  drain(visit: (id: number) => void): void {
    const { bits, words, used } = this;
    words.subarray(0, used).sort();
    for (let i = 0; i < used; i++) {
      const word = words[i]!;
      for (let left = bits[word]!; left !== 0; left &= left - 1) visit(32 * word + 31 - Math.clz32(left & -left));
      bits[word] = 0;
    }
    this.used = 0;
  }

  private grow(length: number): void {
    const { bits, words } = this;
    this.bits = new Int32Array(length);
    this.words = new Int32Array(length);
    this.bits.set(bits);
    this.words.set(words);
  }
}
