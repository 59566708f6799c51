import type { GameOutline } from '../../game/compile/outline';
import type { Delta, SeatEvent, View } from '../../view/types';

/** An event as the page tells it. Only the referee is told of arrival effects. */
type ToldEvent = SeatEvent | { readonly type: 'arrived'; readonly id: string; readonly effect: string };

/** An event with the position, in the same list, of the one that caused it. */
export interface CausedEvent {
  readonly event: ToldEvent;
  readonly wave: number;
  readonly cause: number | null;
}

/** What a viewer knows of who took a step. */
export type Deed = { readonly seat: string | null } & (
  | { readonly kind: 'action'; readonly type: string; readonly payload?: unknown }
  /** `step` is the one that was taken back or taken again, if the viewer knows it. */
  | { readonly kind: 'undo' | 'redo'; readonly step?: number }
  /** Only `seat` can have taken it. */
  | { readonly kind: 'other' }
  /** The game was waiting for `seat`, or null if for no one seat. Another may have acted out of turn. */
  | { readonly kind: 'turn' }
  | { readonly kind: 'unnoticed' }
);

/** One step as one viewer had it. */
export interface Frame extends Delta {
  readonly deed: Deed;
  /** For the referee alone: every event with its cause, and the patches to the state. */
  readonly record?: { readonly trace: readonly CausedEvent[]; readonly patches: readonly StatePatch[] };
}

/** A patch as a transcript holds it. */
export interface StatePatch {
  readonly op: string;
  readonly path: readonly (string | number)[];
  readonly value?: unknown;
}

/** A whole game as one viewer had it. */
export interface Track {
  readonly viewer: 'referee' | 'spectator' | { readonly seat: string };
  readonly outline: GameOutline;
  readonly view: View;
  readonly deltas: readonly Frame[];
  /** The first step that the rules did not give, if there is one. */
  readonly unverifiedFrom?: number;
  /** What a reader should know of the record, such as that it ends early. */
  readonly notes: readonly string[];
}
