import type { Json } from '../../../base/json';
import type { Delta, View } from '../../../view/types';
import type { Draft } from '../seat';

/** All that one seat has been shown since the match began. */
export interface Feed {
  readonly first: View;
  readonly deltas: Delta[];
  view: View;
}

/** What the page asks of the worker. `start` comes with the first request for a seat, and `deltas` are those since. */
export interface Request {
  readonly seat: string;
  readonly start?: { readonly view: View; readonly options: Json | undefined };
  readonly deltas: readonly Delta[];
  readonly ms: number;
}

/** With `error`, the search failed, and any action is a random one. */
export interface Reply {
  readonly action: Draft | null;
  readonly error?: string;
}

/** The page's end of the worker in which bots think. It sends a bot its seat's feed and the match's options, and nothing else. */
export class Thinker {
  private readonly worker: Worker;
  private readonly sent = new Map<string, number>();
  private readonly waiting: ((reply: Reply) => void)[] = [];

  /** `script` is the page's own, which serves bots when it finds itself in a worker. */
  constructor(
    script: string,
    private readonly options: Json | undefined,
  ) {
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    this.worker.onmessage = ({ data }) => this.waiting.shift()!(data);
    this.worker.onerror = ({ message = 'The bots could not be started.' }) => {
      for (const settle of this.waiting.splice(0)) settle({ action: null, error: message });
    };
  }

  think(seat: string, { first, deltas }: Feed, ms: number): Promise<Reply> {
    const sent = this.sent.get(seat);
    const start = sent === undefined ? { view: first, options: this.options } : undefined;
    const request: Request = { seat, start, deltas: deltas.slice(sent), ms };
    this.sent.set(seat, deltas.length);
    this.worker.postMessage(request);
    return new Promise((settle) => this.waiting.push(settle));
  }

  close(): void {
    this.worker.terminate();
  }
}
