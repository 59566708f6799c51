import tychei from 'seedrandom/lib/tychei.js';
import { createRandom, type Random, type RandomState, seededState } from '../base/random';

/** A bot's own randomness. Nothing is at stake in it, so it is the quick generator, and keeps no record of its state. */
export class Dice {
  private readonly int32: () => number;

  constructor(seed: string) {
    const [a, b, c, d] = seededState(seed);
    this.int32 = tychei('', { state: { a, b, c, d } }).int32;
  }

  /** From 0 up to, but not including, 1. */
  float(): number {
    return (this.int32() >>> 0) / 2 ** 32;
  }

  below(count: number): number {
    return count === 1 ? 0 : Math.floor(this.float() * count);
  }

  /** Undefined if there are no items. */
  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }

  /** A fresh generator, for a world to roll its dice with. */
  state(): RandomState {
    return [this.int32(), this.int32(), this.int32(), this.int32()];
  }

  /** A fresh generator, as authors know it from `tx.random`. */
  random(): Random {
    return createRandom(this.state(), () => {});
  }
}
