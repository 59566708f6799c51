import type { Fields } from './state';

/**
 * Everything in which the engine's editions differ. A match stays on the edition that it began on, so that its record
 * still holds. New matches take the newest, and the first is kept only for what is stored.
 */
export interface Edition {
  /** Also the format of its transcripts and snapshots. */
  readonly number: 1 | 2;
  /** Draws come from SHA-256 of a key and a counter, and not from Tyche-i, whose draws give its state away. */
  readonly keyedRandom: boolean;
  /** A recorded undo had to keep to today's rules, and not only to the bar on steps that disclosed something. */
  readonly guardedUndo: boolean;
  /** Pieces that share a cell, and hidden orders in a route's search, are read by id: no view shows another order. */
  readonly viewOrder: boolean;
  /** A portal opened in play closes with a garrison at its end, and does not linger where nobody can see it. */
  readonly closesWithHost: boolean;
  /** A trigger with a condition and no place watches the state, and does not only wait for `tx.fire`. */
  readonly watchingTriggers: boolean;
  /** Cells have terrain. Sight in fog is the same from both ends and stops at closed doors, and seats remember cells. */
  readonly terrain: boolean;
  /**
   * Each cell of a large piece counts, in a diagonal step and in `distance`. A route misses no way through a portal,
   * and goes by nothing that the view leaves out.
   */
  readonly exactRoutes: boolean;
}

export const FIRST_EDITION: Edition = {
  number: 1,
  keyedRandom: false,
  guardedUndo: false,
  viewOrder: false,
  closesWithHost: false,
  watchingTriggers: false,
  terrain: false,
  exactRoutes: false,
};
export const NEWEST_EDITION: Edition = {
  number: 2,
  keyedRandom: true,
  guardedUndo: true,
  viewOrder: true,
  closesWithHost: true,
  watchingTriggers: true,
  terrain: true,
  exactRoutes: true,
};

export function editionOf(state: Pick<Fields, 'edition'>): Edition {
  return state.edition === undefined ? FIRST_EDITION : NEWEST_EDITION;
}
