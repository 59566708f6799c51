import type { Patch } from 'immer';
import { mistake, quote } from '../base/errors';
import { applyPatches } from '../base/patches';
import type { AnyTypes, GameState, GameTypes, GameView } from '../game/api/types';
import type { Game, Viewer } from '../game/game';
import type { Delta } from '../view/types';
import { noticedDelta } from './feed';
import { PatchPlayer, type Unverified } from './patch-player';
import { TranscriptReader } from './reader';
import { untyped } from './recheck';
import { type PlayedEntry, playedEntry, type ReplayEntry } from './replay-entry';
import { isFault, type TranscriptFault, warningsOf } from './verdict';
import type { Witness } from './verifier';

/** A transcript, to be looked at from any step. It starts at step 0. */
export interface Replay<T extends GameTypes = AnyTypes> {
  /** The number of the last step. */
  readonly length: number;
  /** Absent if the rules gave every step. Otherwise the replay goes on from this step by the recorded patches. */
  readonly unverified?: Unverified;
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
  /** Absent if all is verified. Otherwise the first delta, counted from 1, that is not. 0 is the first view. */
  readonly unverifiedFrom?: number;
  /** For the host: what is missing from, or unverified in, the transcript. They count unseen steps, so JSON leaves them out. */
  readonly warnings: readonly string[];
}

/**
 * Rechecks a transcript, closed or not, and gives its replay. A torn last line is left out, with a warning. If the hashes
 * hold and the rules give something else, the replay follows the file and is marked `unverified`.
 */
export function createReplay<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
): { readonly ok: true; readonly replay: Replay<T>; readonly warnings: readonly string[] } | TranscriptFault {
  const entries: ReplayEntry<T>[] = [];
  const read = readEntries(untyped(game), text, ({ previous: _, state: __, ...entry }) => {
    entries.push(entry as unknown as ReplayEntry<T>);
  });
  if (!read.ok) return read;
  let state = read.first as GameState<T>;
  let position = 0;

  const requireStep = (step: number, least: number): void => {
    if (Number.isInteger(step) && step >= least && step <= entries.length) return;
    throw mistake(`this replay has steps ${least} to ${entries.length}, not ${quote(step)}.`);
  };
  const replay: Replay<T> = {
    length: entries.length,
    ...(read.unverified && { unverified: read.unverified }),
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

/** Reads a transcript as `createReplay` does, and gives exactly what a subscriber at one seat was sent. Null is a spectator. */
export function exportSeatReplay<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
  seat: NoInfer<T['seat']> | null,
): SeatReplay<T> | TranscriptFault {
  if (seat !== null && !game.seats.includes(seat)) {
    throw mistake(`there is no seat ${quote(seat)}. Use null for a spectator, or one of ${quote(game.seats)}.`);
  }
  const deltas: Delta[] = [];
  let unverifiedFrom: number | undefined;
  const read = readEntries(untyped(game), text, (entry, isVerified) => {
    const delta = noticedDelta(untyped(game), entry, seat);
    if (!delta) return;
    deltas.push(delta);
    // The mark counts deltas, since the number of a step would tell of those that the seat did not notice.
    if (!isVerified) unverifiedFrom ??= deltas.length;
  });
  if (!read.ok) return read;
  const view = game.view(read.first as GameState<T>, seat);
  const { warnings } = read;
  if (read.unverified?.step === 0) unverifiedFrom = 0;
  const mark = unverifiedFrom !== undefined && { unverifiedFrom };
  const seen: SeatReplay<T> = { ok: true, game: game.id, version: game.version, seat, view, deltas, ...mark, warnings };
  return Object.defineProperty(seen, 'warnings', { enumerable: false });
}

interface Reading {
  readonly ok: true;
  readonly first: GameState;
  readonly unverified: Unverified | undefined;
  readonly warnings: readonly string[];
}

function readEntries(
  game: Game,
  text: string,
  onEntry: (entry: PlayedEntry, isVerified: boolean) => void,
): Reading | TranscriptFault {
  let first: GameState | undefined;
  const player = new PatchPlayer(game, (entry) => onEntry(entry, false));
  const witness: Witness = (_, entry) => {
    if (entry) onEntry(playedEntry(entry), player.unverified === undefined);
    else first = reader.verifier.state;
  };
  const reader = new TranscriptReader(game, witness, player);
  reader.write(text);
  const verdict = reader.end();
  if (isFault(verdict)) return verdict;
  const warnings = Object.freeze([...player.warnings, ...warningsOf(verdict)]);
  return { ok: true, first: first!, unverified: player.unverified, warnings };
}
