import type { Json } from '../base/json';
import type { EntryLine, HeaderLine } from './format';

/** Where a transcript stands after the lines so far. Its writer and its reader each keep one. */
export class Tally {
  steps = 0;
  /** The hash of the closing line, if one has come since the last entry. It is the final digest. */
  closing: string | undefined;
  seal: Json | undefined;
  /** Each seat's last request number. An undo does not take one back. */
  readonly requests = new Map<string, number>();

  constructor(
    readonly header: HeaderLine,
    /** The hash of the header or the last entry. Other lines hang from the chain and do not extend it. */
    public chain: string,
  ) {}

  add(line: EntryLine, hash: string): void {
    this.steps++;
    this.chain = hash;
    this.closing = undefined;
    const seat = line.kind === 'action' ? line.action.seat : line.seat;
    if (line.request !== undefined && seat !== null) this.requests.set(seat, line.request);
  }

  close(hash: string): void {
    this.closing = hash;
  }

  end(seal: Json): void {
    this.seal = seal;
  }
}
