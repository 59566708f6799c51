import { mistake, type Refusal } from '../base/errors';
import type { Start } from '../game/api/position';
import type { AnyAction, AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Game } from '../game/game';
import type { NumberedDelta, Subscription } from './feed';
import { Output, type ResumeOptions } from './output';
import { untyped } from './recheck';
import { type Proposal, Recorder } from './recorder';
import { resumeRecorder, resumeRecorderStream } from './resume';
import type { Rewind, UndoOptions } from './timeline';

/** One playing of a game, with its record. Only what `subscribe` gives is fit to send to a seat. */
export interface Match<T extends GameTypes = AnyTypes, Action = AnyAction> {
  readonly state: GameState<T>;
  /** What was lost when the match was resumed. */
  readonly warnings: readonly string[];
  /** Takes an action, records it and tells the subscribers. After a refusal, nothing has changed. */
  dispatch(action: Action): Step<T> | Refusal;
  /** Takes back the last step, which must be the seat's own. Without a seat, it may be anyone's. */
  undo(seat?: T['seat']): Rewind<T> | Refusal;
  /** Whether `undo(seat)` would be accepted now. It tells a seat no more than trying would. */
  canUndo(seat?: T['seat']): boolean;
  /** Takes the last undone step again. A new action ends that chance. */
  redo(seat?: T['seat']): Rewind<T> | Refusal;
  /** Gives a seat's view now, and calls the listener with each later delta that is not empty. Null is a spectator. */
  subscribe(seat: T['seat'] | null, listener: (delta: NumberedDelta) => void): Subscription<T>;
  /** Every line so far, and a closing line. It holds every secret. */
  transcript(): string;
  /** Gives `onLine` a closing line, and returns the digest that a recheck will report. Play may go on after it. */
  close(): string;
}

/** How a match starts. */
export interface MatchOptions<T extends GameTypes = AnyTypes> extends ResumeOptions, Start<T> {
  /** With a position: the final digest of the match that it was taken from. */
  readonly continues?: string;
  readonly undo?: UndoOptions;
}

/** Starts a match. */
export function createMatch<T extends GameTypes, Action>(
  game: Game<T, Action>,
  options: MatchOptions<NoInfer<T>> = {},
): Match<T, Action> {
  const output = new Output(options, ['seed', 'seats', 'options', 'position', 'continues', 'undo'], 'createMatch');
  const { recorder, line } = Recorder.start(untyped(game), options as MatchOptions, output.onListenerError);
  output.send(`${line}\n`);
  output.keep(line);
  return assemble(recorder, output);
}

/**
 * Rechecks a transcript, closed or not, and goes on from its end, undo history included. A torn last line is lost,
 * and named in `warnings`. Any other fault throws an error that has the fault's `code`, `step` and `line`.
 */
export function resumeMatch<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
  options: ResumeOptions = {},
): Match<T, Action> {
  const output = new Output(options, [], 'resumeMatch');
  return assemble(resumeRecorder(untyped(game), text, output.onListenerError, output.keep), output);
}

/** `resumeMatch` for text that arrives in pieces, cut anywhere. It yields to the event loop as it goes. */
export async function resumeStream<T extends GameTypes, Action>(
  game: Game<T, Action>,
  chunks: AsyncIterable<string> | Iterable<string>,
  options: ResumeOptions = {},
): Promise<Match<T, Action>> {
  const output = new Output(options, [], 'resumeStream');
  return assemble(await resumeRecorderStream(untyped(game), chunks, output.onListenerError, output.keep), output);
}

function assemble<T extends GameTypes, Action>(recorder: Recorder, output: Output): Match<T, Action> {
  let busy = false;

  /** Proposes and stores. Listeners run later, in the commit, and so are free to use the match. */
  const store = <Made extends Proposal<unknown> | Refusal>(propose: () => Made): Made => {
    if (busy) throw mistake('a match cannot be used from inside its rules or its onLine. Use a listener.');
    busy = true;
    try {
      const proposal = propose();
      if (proposal.ok && proposal.text !== '') output.send(proposal.text);
      return proposal;
    } finally {
      busy = false;
    }
  };
  const enter = <Result>(propose: () => Proposal<Result> | Refusal): Result | Refusal => {
    const proposal = store(propose);
    if (!proposal.ok) return proposal;
    output.keep(proposal.line);
    return proposal.commit();
  };

  const match: Match = {
    get state() {
      return recorder.state;
    },
    warnings: recorder.warnings,
    dispatch: (action) => enter(() => recorder.proposeAction(action)),
    undo: (seat) => enter(() => recorder.proposeRewind('undo', seat)),
    canUndo: (seat) => recorder.canUndo(seat),
    redo: (seat) => enter(() => recorder.proposeRewind('redo', seat)),
    subscribe: (seat, listener) => recorder.subscribe(seat, listener),
    transcript: () => `${output.keptText()}${recorder.ending()}`,
    close: () => store(() => recorder.proposeClose()).commit(),
  };
  return match as unknown as Match<T, Action>;
}
