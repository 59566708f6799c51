import { mistake, type Refusal, refusal, requireInteger } from '../base/errors';
import { frozenJson, type Json } from '../base/json';
import type { AnyAction, GameState, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { Feed, type NumberedDelta, type Subscription } from './feed';
import { closeLine, entryLine, type HashedLine, hashLine, MAX_LINE_LENGTH } from './format';
import { newOpening, type StartOptions } from './opening';
import { Tally } from './tally';
import { type Entry, type Rewind, Timeline } from './timeline';

/** Something that a match could record next. Store its `text`, and then commit it. */
export interface Proposal<Result> {
  readonly ok: true;
  readonly result: Result;
  /** The line, without its line break. */
  readonly line: string;
  /** What to append to the transcript: the line and its break, after whatever a torn end needs. It may be empty. */
  readonly text: string;
  /** Makes it take effect, and tells the subscribers. Throws if another proposal was committed since it was made. */
  commit(): Result;
}

export type ErrorHandler = (error: unknown) => void;

/**
 * A match without its storage. Proposing changes nothing, so the caller may take as long as it needs to store a line,
 * and a proposal that could not be stored is simply dropped.
 */
export class Recorder {
  private readonly feed: Feed;
  private commits = 0;

  constructor(
    private readonly game: Game,
    private readonly timeline: Timeline,
    /** Where the transcript stands. */
    readonly tally: Tally,
    onListenerError: ErrorHandler,
    /** What was lost when the match was resumed. */
    readonly warnings: readonly string[] = [],
    private repair = '',
  ) {
    this.feed = new Feed(game, onListenerError);
  }

  /** A new match, and the header that must be stored before anything else. */
  static start(game: Game, options: StartOptions, onListenerError: ErrorHandler): { recorder: Recorder; line: string } {
    const { header, state } = newOpening(game, options);
    const { text: line, hash } = hashLine('', header);
    if (line.length > MAX_LINE_LENGTH) throw mistake('the seed, options or position are too long for a transcript.');
    const timeline = new Timeline(game, header.undo, state);
    return { recorder: new Recorder(game, timeline, new Tally(header, hash), onListenerError), line };
  }

  get state(): GameState {
    return this.timeline.state;
  }

  subscribe(seat: string | null, listener: (delta: NumberedDelta) => void): Subscription {
    return this.feed.subscribe(this.state, seat, listener);
  }

  canUndo(seat?: string): boolean {
    return this.timeline.rewind('undo', seat).ok;
  }

  /** `request` is the seat's own number for what it asked, which `tally.requests` gives back. */
  proposeAction(action: AnyAction, request?: number): Proposal<Step> | Refusal {
    const step = this.game.step(this.state, action);
    return step.ok ? this.proposeEntry(step, request) : step;
  }

  proposeRewind(kind: Rewind['kind'], seat?: string, request?: number): Proposal<Rewind> | Refusal {
    const rewind = this.timeline.rewind(kind, seat);
    return rewind.ok ? this.proposeEntry(rewind, request) : rewind;
  }

  /** Its result is the final digest. A transcript that is closed already gets no second closing line. */
  proposeClose(): Proposal<string> {
    const { tally } = this;
    const line = hashLine(tally.chain, closeLine(tally.steps, this.state));
    return this.propose(line.hash, line, () => tally.close(line.hash), tally.closing !== undefined);
  }

  /** A seal follows the closing line, and ends the transcript for good. */
  proposeSeal(content: Json): Proposal<Json> {
    const { tally } = this;
    if (tally.closing === undefined || tally.seal !== undefined) throw mistake('a seal follows a closing line, once.');
    this.requireHostLines();
    const seal = frozenJson(content, 'seal');
    return this.propose(seal, hashLine(tally.closing, { kind: 'seal', seal }), () => tally.end(seal));
  }

  /** The lines that follow the last entry in a whole transcript: a closing line, and the seal if there is one. */
  ending(): string {
    const { line, result: digest } = this.proposeClose();
    const { seal } = this.tally;
    return seal === undefined ? `${line}\n` : `${line}\n${hashLine(digest, { kind: 'seal', seal }).text}\n`;
  }

  private proposeEntry<E extends Entry>(entry: E, request: number | undefined): Proposal<E> | Refusal {
    const { tally } = this;
    if (tally.seal !== undefined) return refusal('game_over', 'The match is over, and its transcript has its seal.');
    if (request !== undefined) {
      requireInteger(request, 0, 'a request number');
      this.requireHostLines();
    }
    const fields = entryLine(tally.steps + 1, entry, request);
    const line = hashLine(tally.chain, fields);
    if (line.text.length > MAX_LINE_LENGTH) {
      return refusal('step_too_large', `The step does not fit in a line of ${MAX_LINE_LENGTH} characters.`);
    }
    return this.propose(entry, line, () => {
      tally.add(fields, line.hash);
      this.timeline.commit(entry);
      this.feed.publish(entry);
    });
  }

  private requireHostLines(): void {
    if (this.tally.header.format === 1) throw mistake('a format 1 transcript has no request numbers and no seal.');
  }

  private propose<Result>(result: Result, line: HashedLine, apply: () => void, isStored = false): Proposal<Result> {
    const { commits } = this;
    const commit = (): Result => {
      if (commits !== this.commits) throw mistake('the match has gone on since this was proposed. Propose it again.');
      this.commits++;
      this.repair = '';
      apply();
      return result;
    };
    return { ok: true, result, line: line.text, text: isStored ? this.repair : `${this.repair}${line.text}\n`, commit };
  }
}
