import { mistake, type Refusal, refusal } from '../base/errors';
import type { GameState } from '../game/api/types';
import { closeLine, type HeaderLine, MAX_LINE_LENGTH, moveLine, seal } from './format';
import type { Move } from './timeline';

/** Where a file stands. */
export interface JournalEnd {
  readonly chain: string;
  readonly steps: number;
  /** Whether it ends with a closing line. */
  readonly closed: boolean;
  /** What must be appended before another line. */
  readonly repair: string;
}

/** Writes a match's lines to memory, to a sink, or to both. */
export class Journal {
  private chain: string;
  private steps: number;
  private closed: boolean;
  private repair: string;
  private failure: { readonly cause: unknown } | undefined;

  constructor(
    private readonly sink: ((text: string) => void) | undefined,
    private readonly lines: string[] | undefined,
    end: JournalEnd = { chain: '', steps: 0, closed: false, repair: '' },
  ) {
    this.chain = end.chain;
    this.steps = end.steps;
    this.closed = end.closed;
    this.repair = end.repair;
  }

  open(header: HeaderLine): void {
    if (!this.extend(header)) throw mistake('the seed is too long for a transcript. Use a shorter one.');
  }

  /** Refuses a move whose line no reader would take. */
  record(move: Move): Refusal | undefined {
    if (!this.extend(moveLine(this.steps + 1, move))) {
      return refusal('step_too_large', `The step does not fit in a line of ${MAX_LINE_LENGTH} characters.`);
    }
    this.steps++;
    return undefined;
  }

  close(state: GameState): string {
    const { text, hash } = seal(this.chain, closeLine(this.steps, state));
    if (!this.closed) this.send(`${text}\n`);
    else if (this.repair !== '') this.send('');
    this.closed = true;
    return hash;
  }

  text(state: GameState): string {
    if (!this.lines) throw mistake('this match has keepLines: false, so its transcript is what onLine was given.');
    return `${this.lines.join('\n')}\n${seal(this.chain, closeLine(this.steps, state)).text}\n`;
  }

  private extend(line: object): boolean {
    const { text, hash } = seal(this.chain, line);
    if (text.length > MAX_LINE_LENGTH) return false;
    this.send(`${text}\n`);
    this.lines?.push(text);
    this.chain = hash;
    this.closed = false;
    return true;
  }

  /** A write that failed may have left any part of its line behind, so nothing may be written after it. */
  private send(text: string): void {
    if (this.failure) {
      throw new Error('waygate: onLine has failed, so this match has stopped. Go on with resumeMatch.', this.failure);
    }
    try {
      const result = this.sink?.(this.repair + text) as PromiseLike<unknown> | undefined;
      if (typeof result?.then === 'function') {
        throw mistake('onLine returned a promise, so a failed write would go unnoticed. Write synchronously.');
      }
      this.repair = '';
    } catch (cause) {
      this.failure = { cause };
      throw cause;
    }
  }
}
