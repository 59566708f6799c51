import { Client, type Room, type SeatReservation } from 'colyseus.js';
import { type Refusal, refusal } from '../base/errors';
import { freshSeed } from '../base/random';
import { HostError, PATIENCE_MS, post } from './http';
import { type Admission, CHANNEL, type ClientMessage, type HostMessage, REFUSED } from './protocol';

/** What an uplink tells its owner. */
export interface UplinkEvents {
  /** There is a new socket, on which nothing has been said yet. */
  opened(admission: Admission): void;
  heard(message: HostMessage): void;
  /** The uplink will open another socket, unless it is closed. */
  lost(cause: Refusal): void;
}

/** In seconds of silence: when to ask for a sign of life, with and without an answer due, and how long to wait for it. */
const [ASK_IF_DUE, ASK_IF_IDLE, WAIT] = [1, 5, 3];

/** A connection that has lasted this many seconds counts as a success. */
const STEADY = 5;

const LONGEST_PAUSE_MS = 3000;

const LOST = refusal('unavailable', 'The connection to the host was lost.');

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const encode = (message: ClientMessage): Uint8Array => encoder.encode(JSON.stringify(message));

/** One socket after another to a match, through whichever host answers. */
export class Uplink {
  /** How many attempts in a row have come to nothing. */
  failures = 0;
  isClosed = false;
  private room: Room | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isAnswerDue = false;
  /** Lets the host tell this client's own old socket from another client in the same seat. */
  private readonly client = freshSeed();

  constructor(
    /** The first is the one in use. */
    readonly urls: string[],
    private readonly credentials: () => Promise<object>,
    private readonly events: UplinkEvents,
  ) {}

  async open(): Promise<void> {
    const url = this.urls[0]!;
    try {
      const request = { ...(await this.credentials()), client: this.client };
      const admission: Admission = JSON.parse(await post([url], 'join', request));
      const room = await enter(url, admission);
      if (this.isClosed) return room.connection.close();
      this.listen(room);
      this.events.opened(admission);
    } catch (error) {
      this.drop(error instanceof HostError ? refusal(error.code, error.message) : LOST);
    }
  }

  /** Without a socket, the message is dropped. */
  send(message: ClientMessage): void {
    if (!this.room?.connection.isOpen) return;
    this.room.sendBytes(CHANNEL, encode(message));
    if (message.id !== undefined) this.isAnswerDue = true;
  }

  close(): void {
    this.isClosed = true;
    this.hangUp();
  }

  private listen(room: Room): void {
    this.room = room;
    let [age, silence, asked] = [0, 0, 0];
    room.onMessage(CHANNEL, (bytes: Uint8Array) => {
      if (this.room !== room) return;
      const message: HostMessage = JSON.parse(decoder.decode(bytes));
      silence = asked = 0;
      if (message.id !== undefined) this.isAnswerDue = false;
      if (message.answer || message.delta) this.failures = 0;
      if (message.bye) this.drop(message.bye);
      else this.events.heard(message);
    });
    room.onLeave(() => this.room === room && this.drop(LOST));
    // A frozen host closes no socket. Ticks are counted, not time, since a browser slows a hidden tab's timers.
    this.timer = setInterval(() => {
      if (asked > 0 && ++asked > WAIT + this.failures) return this.drop(LOST);
      if (++age >= STEADY && silence === 0) this.failures = 0;
      if (asked > 0 || ++silence <= (this.isAnswerDue ? ASK_IF_DUE : ASK_IF_IDLE)) return;
      asked = 1;
      this.send({});
    }, 1000);
  }

  private drop(cause: Refusal): void {
    if (this.isClosed) return;
    this.hangUp();
    this.urls.push(this.urls.shift()!);
    // The pauses are random, so that the clients of a host that has died do not all come back at once.
    const pause = Math.min(50 * 2 ** this.failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.open(), pause);
    this.events.lost(cause);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.room?.connection.close();
    this.room = undefined;
  }
}

function enter(url: string, { reservation }: Admission): Promise<Room> {
  return new Promise((resolve, reject) => {
    const entering = new Client(url).consumeSeatReservation(reservation as SeatReservation);
    const timer = setTimeout(() => {
      reject(new HostError(LOST));
      entering.then((late) => late.connection.close(), reject);
    }, PATIENCE_MS);
    entering
      .then(resolve, (error) => reject(error.code === REFUSED ? new HostError(JSON.parse(error.message)) : error))
      .finally(() => clearTimeout(timer));
  });
}
