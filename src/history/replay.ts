import type { Patch } from 'immer';
import { mistake, quote } from '../base/errors';
import { applyPatches } from '../base/patches';
import type { AnyTypes, GameState, GameTypes, GameView, Step } from '../game/api/types';
import type { Game, Viewer } from '../game/game';
import type { Delta } from '../view/types';
import { noticedDelta } from './feed';
import { TranscriptReader } from './reader';
import { untyped } from './recheck';
import type { Entry } from './timeline';
import { isFault, type TranscriptFault, warningsOf } from './verdict';

/** One step of a replay. It holds every secret. An undo or redo has no events. */
export interface ReplayEntry<T extends GameTypes = AnyTypes>
  extends Pick<Step<T>, 'patches' | 'inversePatches' | 'events' | 'trace'> {
  readonly kind: 'action' | 'undo' | 'redo';
  /** Null for an undo or redo that no seat asked for. */
  readonly seat: T['seat'] | null;
  /** Null for an undo or redo. */
  readonly action: Step<T>['action'] | null;
}

/** A transcript that has been rechecked, to be looked at from any step. It starts at step 0. */
export interface Replay<T extends GameTypes = AnyTypes> {
  /** The number of the last step. */
  readonly length: number;
  /** The step that it is at. */
  readonly step: number;
  readonly state: GameState<T>;
  /** Goes to the state after a step, from 0 to `length`, by patches alone. */
  seek(step: number): GameState<T>;
  view(viewer: Viewer<T>): GameView<T>;
  /** What a step, from 1 to `length`, did. */
  entry(step: number): ReplayEntry<T>;
}

/** What one seat saw of a match, as plain JSON: `applyDelta` leads from `view` through each later view. */
export interface SeatReplay<T extends GameTypes = AnyTypes> {
  readonly ok: true;
  readonly game: string;
  readonly version: number;
  readonly seat: T['seat'] | null;
  readonly view: GameView<T>;
  /** One for each step that the seat noticed. */
  readonly deltas: readonly Delta[];
  /** For the host: what is missing from the transcript. They count unseen steps, so JSON leaves them out. */
  readonly warnings: readonly string[];
}

/** Rechecks a transcript, closed or not, and gives its replay. A torn last line is left out, with a warning. */
export function createReplay<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
): { readonly ok: true; readonly replay: Replay<T>; readonly warnings: readonly string[] } | TranscriptFault {
  const entries: ReplayEntry<T>[] = [];
  const read = readEntries(untyped(game), text, (entry) =>
    entries.push(replayEntryOf(entry) as unknown as ReplayEntry<T>),
  );
  if (!read.ok) return read;
  let state = read.first as GameState<T>;
  let position = 0;

  const requireStep = (step: number, least: number): void => {
    if (Number.isInteger(step) && step >= least && step <= entries.length) return;
    throw mistake(`this replay has steps ${least} to ${entries.length}, not ${quote(step)}.`);
  };
  const replay: Replay<T> = {
    length: entries.length,
    get step() {
      return position;
    },
    get state() {
      return state;
    },
    seek(step) {
      requireStep(step, 0);
      const patches: Patch[] = [];
      while (position !== step) {
        const next = position < step ? entries[position++]!.patches : entries[--position]!.inversePatches;
        for (const patch of next) patches.push(patch);
      }
      state = applyPatches(state, patches);
      return state;
    },
    view: (viewer) => game.view(state, viewer),
    entry(step) {
      requireStep(step, 1);
      return entries[step - 1]!;
    },
  };
  return { ok: true, replay, warnings: read.warnings };
}

/** Rechecks a transcript, and gives exactly what a subscriber at one seat was sent. Null is a spectator. */
export function exportSeatReplay<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
  seat: NoInfer<T['seat']> | null,
): SeatReplay<T> | TranscriptFault {
  if (seat !== null && !game.seats.includes(seat)) {
    throw mistake(`there is no seat ${quote(seat)}. Use null for a spectator, or one of ${quote(game.seats)}.`);
  }
  const deltas: Delta[] = [];
  const read = readEntries(untyped(game), text, (entry) => {
    const delta = noticedDelta(untyped(game), entry, seat);
    if (delta) deltas.push(delta);
  });
  if (!read.ok) return read;
  const view = game.view(read.first as GameState<T>, seat);
  const { warnings } = read;
  const seen: SeatReplay<T> = { ok: true, game: game.id, version: game.version, seat, view, deltas, warnings };
  return Object.defineProperty(seen, 'warnings', { enumerable: false });
}

function readEntries(
  game: Game,
  text: string,
  onEntry: (entry: Entry) => void,
): { readonly ok: true; readonly first: GameState; readonly warnings: readonly string[] } | TranscriptFault {
  let first: GameState | undefined;
  const reader = new TranscriptReader(game, (_, entry) => {
    first ??= entry?.previous;
    if (entry) onEntry(entry);
  });
  reader.write(text);
  const verdict = reader.end();
  return isFault(verdict) ? verdict : { ok: true, first: first ?? verdict.state, warnings: warningsOf(verdict) };
}

function replayEntryOf(entry: Entry): ReplayEntry {
  const { patches, inversePatches } = entry;
  if ('kind' in entry) {
    return { kind: entry.kind, seat: entry.seat, action: null, patches, inversePatches, events: [], trace: [] };
  }
  const { action, events, trace } = entry;
  return { kind: 'action', seat: action.seat, action, patches, inversePatches, events, trace };
}
