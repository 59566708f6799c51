import type { Mutable } from '../../base/json';
import type { Random } from '../../base/random';
import type { Position } from './position';
import type { WorldReader } from './reader';
import type { AnyTypes, GameTypes, GameView } from './types';

/** What an author may tell bots, to make them stronger. The rules never read it. */
export interface BotAdvice<T extends GameTypes = AnyTypes> {
  /** How well a seat stands where a playout is cut off, on any scale. More is better. The world is a guess, seen whole. */
  evaluate?(world: WorldReader<T>, seat: T['seat']): number;
  /** Improves a bot's guess at what is hidden, by editing it or returning another. The seat's view must stay as it is. */
  imagine?(
    position: Mutable<Position<T>>,
    known: { readonly view: GameView<T>; readonly random: Random },
    // biome-ignore lint/suspicious/noConfusingVoidType: one that edits the position returns nothing
  ): Position<T> | void;
  /** How many random moves a playout makes before it is cut off. */
  readonly depth?: number;
}
