import { mistake, quote, requireKnownKeys } from '../base/errors';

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

const OPTION_TYPES = { onLine: 'function', keepLines: 'boolean', onListenerError: 'function' };

/** Takes a synchronous match's lines to memory, to `onLine`, or to both. */
export class Output {
  readonly onListenerError: (error: unknown) => void;
  private readonly onLine: ResumeOptions['onLine'];
  private readonly lines: string[] | undefined;
  private failure: { readonly cause: unknown } | undefined;

  /** `otherKeys` are the options that the function called `caller` reads for itself. */
  constructor(options: ResumeOptions, otherKeys: readonly string[], caller: string) {
    requireKnownKeys(options, [...otherKeys, ...Object.keys(OPTION_TYPES)], caller);
    for (const [key, type] of Object.entries(OPTION_TYPES)) {
      const value = options[key as keyof ResumeOptions];
      if (value !== undefined && typeof value !== type) throw mistake(`${key} is a ${type}, not ${quote(value)}.`);
    }
    this.onListenerError = options.onListenerError ?? ((error) => console.error('waygate: a listener threw.', error));
    this.onLine = options.onLine;
    this.lines = options.keepLines === false ? undefined : [];
  }

  readonly keep = (line: string): void => void this.lines?.push(line);

  keptText(): string {
    if (!this.lines) throw mistake('this match has keepLines: false, so its transcript is what onLine was given.');
    return `${this.lines.join('\n')}\n`;
  }

  /** A write that failed may have left any part of its line behind, so nothing may be written after it. */
  send(text: string): void {
    if (this.failure) {
      throw new Error('waygate: onLine has failed, so this match has stopped. Go on with resumeMatch.', this.failure);
    }
    try {
      const result = this.onLine?.(text) as PromiseLike<unknown> | undefined;
      if (typeof result?.then === 'function') {
        throw mistake('onLine returned a promise, so a failed write would go unnoticed. Write synchronously.');
      }
    } catch (cause) {
      this.failure = { cause };
      throw cause;
    }
  }
}
