import type { Refusal } from '../../base/errors';
import type { JsonObject } from '../../base/json';
import type { Offer, OpenAction } from '../../game/api/offers';
import type { GameOutline } from '../../game/compile/outline';
import type { Delta, SeatEvent, View } from '../../view/types';

/** An action of the seat's, whole or in the making. */
export interface Draft {
  readonly type: string;
  readonly payload?: JsonObject;
}

/** What the table asks of a game's rules. Arguments and answers are JSON, and tell nothing that the seat may not know. */
export interface SeatQuestions {
  /** The map as far as the seat has seen it. */
  outline(): Promise<GameOutline>;
  actions(): Promise<readonly OpenAction[]>;
  /** Null when the draft is whole. */
  options(draft: Draft): Promise<Offer | null>;
  /** The movements that a draft would bring, as far as the seat can foresee. */
  preview(draft: Draft): Promise<readonly SeatEvent[]>;
}

/** One seat of a match, or a spectator's place, wherever the match runs. It is all that the table knows of a game. */
export interface Seat extends SeatQuestions {
  /**
   * Calls the listener with the view as soon as there is one, and then with each new view and the delta that led to it.
   * A view without a delta starts afresh, as after a lost connection. Returns a function that stops the calls.
   */
  subscribe(listener: (view: View, delta?: Delta) => void): () => void;
  /** Settles after the listener has been told what the action did. */
  act(action: Draft): Promise<{ readonly ok: true } | Refusal>;
  readonly undo?: { possible(): Promise<boolean>; run(): Promise<{ readonly ok: true } | Refusal> };
  /** A good action, or null if the seat has none. */
  hint?(): Promise<Draft | null>;
}
