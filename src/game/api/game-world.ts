import type { ActionBuilder } from './choices';
import type { AnyTypes, GameTypes } from './types';

/** What `defineWorld` gives: the types of a game whose rules are yet to come. */
export interface GameWorld<T extends GameTypes = AnyTypes> {
  readonly seats: readonly T['seat'][];
  /** The builder, for actions in any file. */
  readonly action: ActionBuilder<T>;
  /** @internal */
  readonly definition: object;
}
