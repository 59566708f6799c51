import type { Dice } from './dice';
import type { Chooser } from './move-finder';

/** Picks at random, and multiplies the numbers of options that it meets. That is a guess at how many ways a game can go. */
export class Breadth implements Chooser {
  ways = 1;

  constructor(private readonly dice: Dice) {}

  pick(options: readonly unknown[]): number {
    this.ways *= options.length;
    return this.dice.below(options.length);
  }

  takeBack(): void {}
}
