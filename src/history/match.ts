import { mistake, quote, type Refusal, requireKnownKeys } from '../base/errors';
import { freshSeed } from '../base/random';
import type { AnyAction, AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { Feed, type NumberedDelta, type Subscription } from './feed';
import { headerLine } from './format';
import { Journal } from './journal';
import { TranscriptReader } from './reader';
import { untyped } from './recheck';
import { type Move, type Rewind, Timeline, type UndoOptions, undoPolicy } from './timeline';
import { isFault, warningsOf } from './verdict';

/** One playing of a game, with its record. Only what `subscribe` gives is fit to send to a seat. */
export interface Match<T extends GameTypes = AnyTypes, Action = AnyAction> {
  readonly state: GameState<T>;
  /** What was lost when the match was resumed. */
  readonly warnings: readonly string[];
  /** Takes an action, records it and tells the subscribers. After a refusal, nothing has changed. */
  dispatch(action: Action): Step<T> | Refusal;
  /** Takes back the last step, which must be the seat's own. Without a seat, it may be anyone's. */
  undo(seat?: T['seat']): Rewind<T> | Refusal;
  /** Takes the last undone step again. A new action ends that chance. */
  redo(seat?: T['seat']): Rewind<T> | Refusal;
  /** Gives a seat's view now, and calls the listener with each later delta that is not empty. Null is a spectator. */
  subscribe(seat: T['seat'] | null, listener: (delta: NumberedDelta) => void): Subscription<T>;
  /** Every line so far, and a closing line. It holds every secret. */
  transcript(): string;
  /** Gives `onLine` a closing line, and returns the digest that a recheck will report. Play may go on after it. */
  close(): string;
}

/** Where a match's lines and its listeners' errors go. */
export interface ResumeOptions {
  /**
   * Is given the text to append to the match's file, line break included, before the step takes effect.
   * It must be synchronous. If it throws, the match stops: resume it from the file, which may or may not hold the step.
   */
  readonly onLine?: (text: string) => void;
  /** False keeps no lines in memory, and so gives up `match.transcript()`. */
  readonly keepLines?: boolean;
  /** Is given whatever a listener throws. `console.error` by default. */
  readonly onListenerError?: (error: unknown) => void;
}

/** How a match starts. */
export interface MatchOptions extends ResumeOptions {
  /** 128 random bits from the platform by default. Whoever knows it can work out every shuffle. */
  readonly seed?: string;
  readonly undo?: UndoOptions;
}

/** Starts a match. */
export function createMatch<T extends GameTypes, Action>(
  game: Game<T, Action>,
  options: MatchOptions = {},
): Match<T, Action> {
  checkOptions(options, ['seed', 'undo'], 'createMatch');
  const { seed = freshSeed(), onLine, keepLines = true } = options;
  const rules = untyped(game);
  const policy = undoPolicy(options.undo);
  const state = rules.init({ seed });
  const journal = new Journal(onLine, keepLines ? [] : undefined);
  journal.open(headerLine(rules, seed, policy, state));
  return assemble(rules, new Timeline(rules, policy, state), journal, options, []) as unknown as Match<T, Action>;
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
  checkOptions(options, [], 'resumeMatch');
  const rules = untyped(game);
  const lines: string[] | undefined = options.keepLines === false ? undefined : [];
  const reader = new TranscriptReader(rules, (line) => lines?.push(line));
  reader.write(text);
  const verdict = reader.end();
  if (isFault(verdict)) {
    const { code, step, line, message } = verdict;
    throw Object.assign(new Error(`waygate: this transcript cannot be resumed. ${message}`), { code, step, line });
  }
  const { timeline, chain, steps, closing } = reader.verifier;
  const end = { chain, steps, closed: closing !== undefined, repair: reader.repair };
  const journal = new Journal(options.onLine, lines, end);
  return assemble(rules, timeline!, journal, options, warningsOf(verdict)) as unknown as Match<T, Action>;
}

function checkOptions(options: ResumeOptions, more: readonly string[], what: string): void {
  const types = { onLine: 'function', keepLines: 'boolean', onListenerError: 'function' };
  requireKnownKeys(options, [...more, ...Object.keys(types)], what);
  for (const [key, type] of Object.entries(types)) {
    const value = options[key as keyof ResumeOptions];
    if (value !== undefined && typeof value !== type) throw mistake(`${key} is a ${type}, not ${quote(value)}.`);
  }
}

function assemble(
  game: Game,
  timeline: Timeline,
  journal: Journal,
  { onListenerError = (error) => console.error('waygate: a listener threw.', error) }: ResumeOptions,
  warnings: readonly string[],
): Match {
  const feed = new Feed(game, onListenerError);
  let busy = false;

  const alone = <Result>(work: () => Result): Result => {
    if (busy) throw mistake('a match cannot be used from inside its rules or its onLine. Use a listener.');
    busy = true;
    try {
      return work();
    } finally {
      busy = false;
    }
  };
  const make = <M extends Move>(propose: () => M | Refusal): M | Refusal => {
    const move = alone(() => {
      const proposal = propose();
      return proposal.ok ? (journal.record(proposal) ?? proposal) : proposal;
    });
    if (move.ok) {
      timeline.commit(move);
      feed.publish(move);
    }
    return move;
  };

  return {
    get state() {
      return timeline.state;
    },
    warnings,
    dispatch: (action) => make(() => game.step(timeline.state, action)),
    undo: (seat) => make(() => timeline.rewind('undo', seat)),
    redo: (seat) => make(() => timeline.rewind('redo', seat)),
    subscribe: (seat, listener) => feed.subscribe(timeline.state, seat, listener),
    transcript: () => journal.text(timeline.state),
    close: () => alone(() => journal.close(timeline.state)),
  };
}
