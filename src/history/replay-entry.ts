import type { AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Entry } from './timeline';

/** One step of a replay. It holds every secret. An undo or redo has no events, nor has a step that the rules do not give. */
export interface ReplayEntry<T extends GameTypes = AnyTypes>
  extends Pick<Step<T>, 'patches' | 'inversePatches' | 'events' | 'trace' | 'fizzled'> {
  readonly kind: 'action' | 'undo' | 'redo';
  /** Null for an undo or redo that no seat asked for. */
  readonly seat: T['seat'] | null;
  /** Null for an undo or redo. */
  readonly action: Step<T>['action'] | null;
}

/** An entry as it is read, with the states on either side. A replay does not keep those. */
export interface PlayedEntry extends ReplayEntry {
  readonly previous: GameState;
  readonly state: GameState;
}

export function playedEntry(entry: Entry): PlayedEntry {
  const { previous, state, patches, inversePatches } = entry;
  const change = { previous, state, patches, inversePatches };
  if ('kind' in entry) return { kind: entry.kind, seat: entry.seat, action: null, ...change, events: [], trace: [] };
  const { action, events, trace, fizzled } = entry;
  return { kind: 'action', seat: action.seat, action, ...change, events, trace, ...(fizzled && { fizzled }) };
}
