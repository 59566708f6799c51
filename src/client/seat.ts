import { mistake, type Refusal, refusal, requireKnownKeys } from '../base/errors';
import { deepFreeze, type Json, jsonEqual, readJson } from '../base/json';
import type { GameView } from '../game/api/types';
import type { Game } from '../game/game';
import { applyDelta } from '../view/json-patch';
import type { Delta } from '../view/types';
import type { JoinOptions, RemoteSeat, SeatStatus } from './api';
import { addressesOf, HostError, type Hosts, post } from './http';
import { Notes } from './notes';
import {
  type Admission,
  type Answered,
  type ClientMessage,
  type HostMessage,
  NOT_STARTED,
  type Played,
  type SeatMove,
} from './protocol';
import { encode, Uplink } from './uplink';
import { verifyProof } from './verify';

/** Causes that may be gone at the next attempt. Any other ends a client. */
const PASSING = ['unavailable', 'rate_limited', 'host_full', 'too_many_connections', 'too_slow'];

/** How often each host is tried, before `joinMatch` gives up. Once it has joined, a client never does. */
const FIRST_ATTEMPTS = 4;

/** Joins a match as the seat or spectator that the key is for. A refusal throws a `HostError`. */
export function joinMatch<G = Game>(hosts: Hosts, options: JoinOptions): Promise<RemoteSeat<G>> {
  return new Promise((resolve, reject) => {
    requireKnownKeys(options, ['id', 'key', 'token', 'storage'], 'joinMatch');
    const urls = addressesOf(hosts);
    // The id picks the host to try first, so that matches are spread and the seats of one come to the same host.
    const first = (Number.parseInt(String(options.id).slice(-6), 16) || 0) % urls.length;
    const seat = new LinkedSeat([...urls.slice(first), ...urls.slice(0, first)], options);
    const stop = seat.subscribe(() => {
      stop();
      if (seat.error) reject(new HostError(seat.error));
      else resolve(seat as unknown as RemoteSeat<G>);
    });
  });
}

/** Its methods are arrows, so that they can be handed to React and the like as they are. */
class LinkedSeat implements RemoteSeat {
  view: GameView | null = null;
  status: SeatStatus = 'reconnecting';
  absent: readonly string[] = [];
  deadline: number | null = null;
  error: Refusal | null = null;
  private admission!: Admission;
  private notes!: Notes;
  private readonly uplink: Uplink;
  private readonly listeners = new Set<(delta?: Delta) => void>();
  /** The messages that have no answer yet. Each new connection sends them again. */
  private readonly calls = new Map<number, { readonly message: ClientMessage; settle(answer: unknown): void }>();
  private lastId = 0;
  private lastRequest = 0;
  /** How many deltas have led to the view. */
  private sequence = 0;
  private lastMove: Promise<unknown> = Promise.resolve();
  private hasJoined = false;
  private isInStep = false;

  constructor(
    urls: string[],
    private readonly joining: JoinOptions,
  ) {
    this.uplink = new Uplink(urls, this.credentials, {
      opened: (admission) => this.greet(admission),
      heard: (message) => this.hear(message),
      lost: (cause) => this.lose(cause),
    });
    void this.uplink.open();
  }

  get name() {
    return this.admission.seat;
  }

  get terms() {
    return this.notes.testimony.terms;
  }

  subscribe = (listener: (delta?: Delta) => void) => {
    const own = (delta?: Delta): void => listener(delta);
    this.listeners.add(own);
    return () => void this.listeners.delete(own);
  };

  act: RemoteSeat['act'] = async ({ type, payload }) => {
    const read = readJson(payload === undefined ? { type } : { type, payload }, 'action');
    return 'problem' in read ? refusal('invalid_payload', `${read.problem}.`) : this.queue(read.value as SeatMove);
  };

  undo = () => this.queue('undo');
  redo = () => this.queue('redo');
  canUndo = () => this.ask<boolean>('canUndo');
  actions: RemoteSeat['actions'] = () => this.ask('actions');
  options: RemoteSeat['options'] = (draft) => this.ask('options', draft);
  preview: RemoteSeat['preview'] = (draft) => this.ask('preview', draft);
  outline: RemoteSeat['outline'] = () => this.ask('outline');
  transcript = () => this.fetch('transcript');

  verify: RemoteSeat['verify'] = async (demands = {}) => {
    requireKnownKeys(demands, ['game', 'publicKey'], 'verify');
    if (demands.publicKey !== undefined && !/^[0-9a-f]{64}$/i.test(demands.publicKey)) {
      throw mistake("a host's public key is 64 hex digits.");
    }
    const proof = { transcript: await this.transcript(), viewing: JSON.parse(await this.fetch('viewing')) };
    if (!this.view?.outcome) throw new HostError(refusal('not_over', 'This client has not seen the match end.'));
    return verifyProof(proof, this.name!, this.notes.testimony, demands);
  };

  leave = () => this.close(null);

  private credentials = async () => {
    const { id, key, token } = this.joining;
    return { id, key, token: typeof token === 'function' ? await token() : token };
  };

  private async fetch(route: string): Promise<string> {
    return post(this.uplink.urls, route, await this.credentials());
  }

  /** Moves go one at a time, since each takes the number after that of the last one played. */
  private queue(move: SeatMove): Promise<Played | Refusal> {
    const { sequence } = this;
    const played = this.lastMove.then(() => this.call<Played>({ move, request: this.lastRequest + 1, sequence }));
    this.lastMove = played.catch(() => {});
    return played;
  }

  private async ask<Value>(question: string, draft?: object): Promise<Value> {
    const answer = await this.call<Answered>({ question, draft: draft as Json });
    if (!answer.ok) throw new HostError(answer);
    return answer.value as Value;
  }

  private async call<Result>(fields: ClientMessage): Promise<Result | Refusal> {
    if (this.uplink.isClosed) return refusal('closed', 'This client has left the match.');
    if (this.view === null) return NOT_STARTED;
    const message = { id: ++this.lastId, ...fields };
    const { messageBytes } = this.admission;
    if (encode(message).length > messageBytes) {
      return refusal('too_large', `This host takes messages of up to ${messageBytes} bytes.`);
    }
    if (message.move) this.notes.sent({ request: message.request!, move: message.move });
    if (this.isInStep) this.uplink.send(message);
    return new Promise((settle) => this.calls.set(message.id, { message, settle }));
  }

  private greet(admission: Admission): void {
    this.admission = admission;
    const { terms, seat } = admission;
    // A spectator has nothing to check, and so nothing to keep.
    const storage = seat === null ? undefined : this.joining.storage;
    this.notes ??= new Notes(terms, `waygate:${this.joining.id}:${seat}`, storage);
    this.uplink.send({ bytes: this.notes.testimony.bytes });
  }

  private hear({ absent, start, delta, clock, sealed, id, answer }: HostMessage): void {
    if (absent) this.status = 'waiting';
    if (absent || start) {
      this.absent = absent ?? [];
      this.hasJoined = true;
    }
    if (start) this.begin(start);
    if (delta) {
      this.view = deepFreeze(applyDelta(this.view!, deepFreeze(delta)));
      this.sequence++;
      this.notes.sawDelta(delta);
    }
    if (clock !== undefined) this.deadline = clock === null ? null : Date.now() + clock;
    if (sealed) this.status = 'over';
    if (id !== undefined) this.settle(id, answer!);
    if (absent || start || delta || clock !== undefined || sealed) this.tell(delta);
  }

  private begin({ view, sequence, request }: NonNullable<HostMessage['start']>): void {
    const { pending } = this.notes.testimony;
    // The page was closed with a move on its way. It is too late to send that again.
    if (pending && this.view === null) this.notes.settled(request >= pending.request);
    if (!jsonEqual(view, this.view)) this.view = deepFreeze(view);
    this.notes.sawView(view, sequence);
    this.sequence = sequence;
    this.lastRequest = request;
    this.isInStep = true;
    if (this.status !== 'over') this.status = 'playing';
    // The move goes first, since it may have been played, and so must not be refused for coming too fast.
    const messages = [...this.calls.values()].map(({ message }) => message);
    for (const message of messages.sort((a, b) => Number(!a.move) - Number(!b.move))) this.uplink.send(message);
  }

  private settle(id: number, answer: Played | Answered | Refusal): void {
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (call?.message.move) {
      this.notes.settled(answer.ok);
      if (answer.ok) this.lastRequest = call.message.request!;
    }
    call?.settle(answer);
  }

  private lose(cause: Refusal): void {
    const { failures, urls } = this.uplink;
    const mayRetry = this.hasJoined
      ? PASSING.includes(cause.code)
      : cause.code === 'unavailable' && failures < FIRST_ATTEMPTS * urls.length;
    this.isInStep = false;
    if (!mayRetry) this.close(cause);
    else if (this.status === 'playing' || this.status === 'waiting') {
      this.status = 'reconnecting';
      this.tell();
    }
  }

  private close(cause: Refusal | null): void {
    if (this.uplink.isClosed) return;
    this.uplink.close();
    if (this.status !== 'over') this.status = 'closed';
    this.error = cause;
    this.deadline = null;
    const unknown = refusal('closed', 'This client left before the host answered. A move may have been played.');
    for (const { settle } of this.calls.values()) settle(unknown);
    this.calls.clear();
    this.tell();
  }

  private tell(delta?: Delta): void {
    for (const listener of [...this.listeners]) {
      try {
        if (this.listeners.has(listener)) listener(delta);
      } catch (error) {
        console.error('waygate: a listener threw.', error);
      }
    }
  }
}
