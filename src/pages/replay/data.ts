import type { Json } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import type { Delta, SeatEvent, View } from '../../view/types';

/** The id of the element that holds a page's data. */
export const DATA_ELEMENT = 'replay-data';

/** An event as the page tells it. Only the referee is told of arrival effects. */
export type ToldEvent = SeatEvent | { readonly type: 'arrived'; readonly id: string; readonly effect: string };

/** An event with the position, in the same list, of the one that caused it. */
export interface CausedEvent {
  readonly event: ToldEvent;
  readonly wave: number;
  readonly cause: number | null;
}

/** One step as one viewer had it. */
export interface Frame extends Delta {
  /** Null where the viewer is not told what was done. */
  readonly action: { readonly type: string; readonly seat: string | null; readonly payload?: Json } | null;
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
  readonly start: View;
  readonly frames: readonly Frame[];
}

/** All that a page holds. */
export interface PageData {
  readonly game: { readonly id: string; readonly version: number; readonly seats: readonly string[] };
  readonly outline: GameOutline;
  readonly tracks: readonly Track[];
  /** Such as that a torn last line was left out. */
  readonly warnings?: readonly string[];
}

/** A frame's events. A seat is not told of causes, so its events stand side by side. */
export function eventsOf(frame: Frame | undefined): readonly CausedEvent[] {
  return frame?.record?.trace ?? frame?.events.map((event) => ({ event, wave: 0, cause: null })) ?? [];
}
