import { mistake, type Refusal, refusal } from '../../base/errors';

/** Unwinds an action. It is no `Error`, since a refusal is routine and a stack trace is dear. */
export class Refused {
  constructor(readonly refusal: Refusal) {}
}

/** Whether a step may go on. What stops it is kept as well as thrown, so that a rule cannot catch it and keep half. */
export class Guard {
  refusal: Refusal | undefined;
  /** Whether the refusal came from `tx.refuse`, and so is in the author's words. */
  isAuthored = false;
  /** What a write threw. */
  failure: { readonly error: unknown } | undefined;
  ended = false;

  refuse(code: string, message: string, isAuthored = false): never {
    if (this.refusal === undefined) {
      this.refusal = refusal(code, message);
      this.isAuthored = isAuthored;
    }
    throw new Refused(this.refusal);
  }

  requireOpen(): void {
    if (this.ended) throw mistake('this tx belongs to a step that is over. Do not keep it, or use it after an await.');
    if (this.refusal) throw new Refused(this.refusal);
    if (this.failure) throw this.failure.error;
  }
}

/** The result of an author's callback. An async one would have made only the writes before its first `await`. */
export function requireFinished<T>(result: T): T {
  const promise = result as Partial<PromiseLike<unknown>> | undefined;
  if (typeof promise?.then !== 'function') return result;
  promise.then(undefined, () => {});
  throw mistake('a rule returned a promise. Rules are synchronous: take out async and await.');
}
