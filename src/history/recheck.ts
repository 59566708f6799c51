import type { GameTypes } from '../game/api/types';
import type { Game } from '../game/game';
import { TranscriptReader } from './reader';
import type { Recheck } from './verdict';

/** Inside this folder, nothing depends on a game's own names. */
export function untyped<T extends GameTypes, Action>(game: Game<T, Action>): Game {
  return game as unknown as Game;
}

/** Plays a transcript again, and says whether it holds or where it first does not. No text makes it throw. */
export function recheckTranscript<T extends GameTypes, Action>(game: Game<T, Action>, text: string): Recheck<T> {
  const reader = new TranscriptReader(untyped(game));
  reader.write(text);
  return reader.end() as Recheck<T>;
}

/**
 * `recheckTranscript` for text that arrives in pieces, cut anywhere. It keeps no lines, yields to the event loop as it
 * goes, and stops at the first fault.
 */
export async function recheckStream<T extends GameTypes, Action>(
  game: Game<T, Action>,
  chunks: AsyncIterable<string> | Iterable<string>,
): Promise<Recheck<T>> {
  const reader = new TranscriptReader(untyped(game));
  await reader.writeAll(chunks);
  return reader.end() as Recheck<T>;
}
