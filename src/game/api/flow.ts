import type { Json } from '../../base/json';
import type { Turn } from '../../world/state';
import type { Transaction } from './transaction';
import type { AnyTypes, GameTypes } from './types';

/** Who acts in a phase: one seat at a time, every seat until it is done, or every seat once and in secret. */
export type PhaseMode = 'turns' | 'together' | 'sealed';

/** The action that each seat gave in a sealed phase. */
export type Orders<T extends GameTypes = AnyTypes> = {
  readonly [Seat in T['seat']]?: { readonly type: string; readonly payload?: Json };
};

/** A stretch of a game with its own order of play. */
export interface PhaseDefinition<T extends GameTypes = AnyTypes> {
  readonly mode: PhaseMode;
  /** The phase that follows when this one ends by itself. */
  readonly next?: T['phase'];
  onStart?(tx: Transaction<T, T['seat'] | null>): void;
  /** `tx.seat` is the seat whose turn begins. */
  onTurnStart?(tx: Transaction<T> & { readonly turn: Turn<T['seat']> }): void;
  onEnd?(tx: Transaction<T, T['seat'] | null>, orders: Orders<T>): void;
}
