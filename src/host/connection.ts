import type { Client } from '@colyseus/core';
import { type Refusal, refusal } from '../base/errors';
import { isObject } from '../base/json';
import { CHANNEL, type ClientMessage, type HostMessage } from '../client/protocol';
import { type Limits, Meter } from './limits';

/** Who a socket is for. It is settled when the key is checked, and nothing that a client sends changes it. */
export interface Guest {
  readonly match: string;
  /** Null for a spectator. */
  readonly seat: string | null;
  readonly address: string;
  /** A client's own name for itself. */
  readonly client: string;
}

/** The little that is used of the `ws` socket under a Colyseus client. */
interface Socket {
  readonly bufferedAmount: number;
  on(event: 'ping', listener: () => void): void;
  pause(): void;
  terminate(): void;
}

/** What starts a frame of `room.sendBytes(CHANNEL, …)`. */
const PREFIX = String.fromCharCode(17, CHANNEL);
export const PREFIX_BYTES = PREFIX.length;

/** How long a client has to read why it is being dismissed. */
const FAREWELL_MS = 1000;

export const MALFORMED = refusal('malformed', 'That is not a message of a waygate client.');

/** One client's socket, held to the limits. */
export class Connection {
  /** False from the moment that either side ends it. */
  isOpen = true;
  /** How many of its messages are waiting for the match. */
  backlog = 0;
  private readonly meter = new Meter(1000);
  private readonly socket: Socket;

  constructor(
    private readonly client: Client,
    readonly guest: Guest,
    private readonly limits: Limits,
  ) {
    this.socket = client.ref as unknown as Socket;
    // Each ping is answered, so pings could fill the socket too.
    this.socket.on('ping', () => this.isReading() && this.keepsPace());
  }

  /** The message in a frame, if it is one to act on. Otherwise the client has been told why not. */
  read(frame: Buffer): ClientMessage | undefined {
    if (!this.isOpen) return undefined;
    const keepsPace = this.keepsPace();
    const message = parse(frame);
    if (!message) this.dismiss(MALFORMED);
    else if (keepsPace) return message;
    else this.send({ id: message.id ?? 0, answer: this.tooFast() });
    return undefined;
  }

  send(message: HostMessage): void {
    if (this.isOpen && this.isReading()) this.write(message);
  }

  dismiss(bye: Refusal): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.write({ bye });
    this.client.leave();
    // A client that floods is read no further, and so never finishes closing by itself.
    if (bye.code === 'rate_limited') this.socket.pause();
    setTimeout(() => this.socket.terminate(), FAREWELL_MS).unref();
  }

  private write(message: HostMessage): void {
    this.client.raw(Buffer.from(PREFIX + JSON.stringify(message)));
  }

  /** It is asked before a message is added, so that one large view can always be sent. */
  private isReading(): boolean {
    const { unsentBytes } = this.limits;
    if (this.socket.bufferedAmount <= unsentBytes) return true;
    this.dismiss(refusal('too_slow', `This client left more than ${unsentBytes} bytes unread.`));
    return false;
  }

  private keepsPace(): boolean {
    const { messagesPerSecond } = this.limits;
    const count = this.meter.add();
    if (count > 2 * messagesPerSecond) this.dismiss(this.tooFast());
    return count <= messagesPerSecond && this.backlog < messagesPerSecond;
  }

  private tooFast(): Refusal {
    return refusal('rate_limited', `This host takes ${this.limits.messagesPerSecond} messages a second from a client.`);
  }
}

function parse(frame: Buffer): ClientMessage | undefined {
  const text = frame.toString();
  if (!text.startsWith(PREFIX)) return undefined;
  try {
    const message: unknown = JSON.parse(text.slice(PREFIX.length));
    return isObject(message) && isWellFormed(message) ? message : undefined;
  } catch {
    return undefined;
  }
}

function isWellFormed({
  bytes,
  id,
  move,
  request,
  sequence = 0,
  question,
}: Readonly<Record<string, unknown>>): boolean {
  if (bytes !== undefined) return typeof bytes === 'string' && /^[0-9a-f]{64}$/.test(bytes) && id === undefined;
  if (move === undefined && question === undefined) return id === undefined;
  if (!Number.isSafeInteger(id)) return false;
  if (move === undefined) return typeof question === 'string';
  return [request, sequence].every(Number.isSafeInteger) && (move === 'undo' || move === 'redo' || isObject(move));
}
