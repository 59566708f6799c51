// Kept apart from `Recorder`, so that a program that only starts matches does not bundle the reader.
import type { Game } from '../game/game';
import { TranscriptReader } from './reader';
import { type ErrorHandler, Recorder } from './recorder';
import { isFault, warningsOf } from './verdict';
import type { Witness } from './verifier';

/** Goes on from the end of a transcript. A fault throws an error that has its `code`, `step` and `line`. */
export function resumeRecorder(game: Game, text: string, onListenerError: ErrorHandler, witness?: Witness): Recorder {
  const reader = new TranscriptReader(game.uncaught ?? game, witness);
  reader.write(text);
  return recorderAfter(game, reader, onListenerError);
}

/** `resumeRecorder` for text that arrives in pieces. It yields to the event loop as it goes. */
export async function resumeRecorderStream(
  game: Game,
  chunks: AsyncIterable<string> | Iterable<string>,
  onListenerError: ErrorHandler,
  witness?: Witness,
): Promise<Recorder> {
  const reader = new TranscriptReader(game.uncaught ?? game, witness);
  await reader.writeAll(chunks);
  return recorderAfter(game, reader, onListenerError);
}

function recorderAfter(game: Game, reader: TranscriptReader, onListenerError: ErrorHandler): Recorder {
  const verdict = reader.end();
  if (isFault(verdict)) {
    const { code, step, line, message } = verdict;
    throw Object.assign(new Error(`waygate: this transcript cannot be resumed. ${message}`), { code, step, line });
  }
  const { timeline, tally } = reader.verifier.match!;
  return new Recorder(game, timeline, tally, onListenerError, warningsOf(verdict), reader.repair);
}
