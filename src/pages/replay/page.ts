import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { GameTypes } from '../../game/api/types';
import type { Game } from '../../game/game';
import { untyped } from '../../history/recheck';
import { createReplay } from '../../history/replay';
import type { TranscriptFault } from '../../history/verdict';
import { replayScript } from '../generated';
import { pageHtml } from '../html';
import { allTracks, ownTrack } from './tracks';

/** In characters. A page is several times the size of its transcript, and a browser holds all of it. */
const LONGEST_TRANSCRIPT = 32_000_000;

/** Whose replay a page is. */
export interface ReplayPageOptions<Seat extends string = string> {
  /** A seat, or null for a spectator: the page then holds only what that viewer saw. Default: it holds every secret. */
  readonly seat?: Seat | null;
}

/** A replay page: one HTML file that needs nothing else. */
export interface ReplayPage {
  readonly ok: true;
  readonly html: string;
  /** What is missing from the transcript. A seat's page does not hold them. */
  readonly warnings: readonly string[];
}

/** Rechecks a transcript, closed or not, and draws it as a page. */
export function replayPage<T extends GameTypes, Action>(
  game: Game<T, Action>,
  transcript: string,
  options: ReplayPageOptions<NoInfer<T['seat']>> = {},
): ReplayPage | TranscriptFault {
  requireKnownKeys(options, ['seat'], 'the options of replayPage');
  if ('seat' in options && options.seat === undefined) {
    throw mistake('"seat" is undefined. Give a seat or null, or leave the key out for the page with every secret.');
  }
  if (transcript?.length > LONGEST_TRANSCRIPT) {
    const message = `A page takes a transcript of up to ${LONGEST_TRANSCRIPT} characters, and this has ${transcript.length}.`;
    return { ok: false, code: 'too_large', step: 0, line: 1, message };
  }
  const { seat } = options;
  if (seat != null && !game.seats.includes(seat)) {
    throw mistake(`there is no seat ${quote(seat)}. Use null for a spectator, or one of ${quote(game.seats)}.`);
  }
  const anyGame = untyped(game);
  const read = createReplay(anyGame, transcript);
  if (!read.ok) return read;
  const { warnings } = read;
  const data = seat === undefined ? allTracks(anyGame, read) : [ownTrack(anyGame, read, seat)];
  return { ok: true, html: pageHtml({ title: 'waygate replay', script: replayScript, data }), warnings };
}
