import type { Delta, View } from '../../../view/types';
import type { Draft } from '../seat';

/** All that one seat has been shown since the match began. */
export interface Feed {
  readonly first: View;
  readonly deltas: Delta[];
  view: View;
}

/** How hard a bot thinks. */
export interface Effort {
  readonly ms: number;
}

/** What the page asks of the worker. `view` comes with the first request for a seat, and `deltas` are those since. */
export interface Request {
  readonly view?: View;
  readonly seat: string;
  readonly deltas: readonly Delta[];
  readonly effort: Effort;
}

export type Reply = { readonly action: Draft } | { readonly error: string };

/** The page's end of the worker in which bots think. It sends a bot its seat's feed, and nothing else. */
export class Thinker {
  private readonly worker: Worker;
  private readonly sent = new Map<string, number>();
  private readonly waiting: ((reply: Reply) => void)[] = [];

  /** `script` is the page's own, which serves bots when it finds itself in a worker. */
  constructor(script: string) {
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    this.worker.onmessage = ({ data }) => this.waiting.shift()!(data);
    this.worker.onerror = ({ message = 'The bots could not be started.' }) => {
      for (const settle of this.waiting.splice(0)) settle({ error: message });
    };
  }

  async think(seat: string, { first, deltas }: Feed, effort: Effort): Promise<Draft> {
    const sent = this.sent.get(seat);
    const request: Request = { seat, view: sent === undefined ? first : undefined, deltas: deltas.slice(sent), effort };
    this.sent.set(seat, deltas.length);
    this.worker.postMessage(request);
    const reply = await new Promise<Reply>((settle) => this.waiting.push(settle));
    if ('error' in reply) throw new Error(reply.error);
    return reply.action;
  }

  close(): void {
    this.worker.terminate();
  }
}
