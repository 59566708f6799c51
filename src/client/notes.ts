import { bytesToHex, randomBytes } from '@noble/hashes/utils';
import type { GameView } from '../game/api/types';
import { digestOf } from '../history/digest';
import type { Delta } from '../view/types';
import type { SeatMove, Terms } from './protocol';

/** The part of `localStorage` that a client uses. */
export interface NoteStorage {
  getItem(name: string): string | null;
  setItem(name: string, text: string): void;
}

/** What one connection was shown: the view after `from` deltas, and `count` more of them. Both are digests. */
export interface Span {
  readonly from: number;
  readonly view: string;
  count: number;
  deltas: string;
}

/** A move with its number. */
export interface NumberedMove {
  readonly request: number;
  readonly move: SeatMove;
}

/** What a client holds against the transcript at the end. */
export interface Testimony {
  /** As the host first gave them, before it had the bytes. */
  readonly terms: Terms;
  readonly bytes: string;
  readonly spans: Span[];
  /** A digest of the requests that were played. */
  requests: string;
  /** One that was sent and not answered. */
  pending?: NumberedMove;
}

/** Adds one item to the digest of a list, which for an empty list is ''. */
export const extend = (digest: string, item: Delta | NumberedMove): string => digestOf([digest, item]);

/** Takes down a client's testimony, and keeps it where the next client in this seat will find it. */
export class Notes {
  readonly testimony: Testimony;

  constructor(
    terms: Terms,
    private readonly name: string,
    private readonly storage: NoteStorage | undefined,
  ) {
    const saved = storage?.getItem(name);
    this.testimony = saved ? JSON.parse(saved) : { terms, bytes: bytesToHex(randomBytes(32)), spans: [], requests: '' };
    this.save();
  }

  sawView(view: GameView, from: number): void {
    this.testimony.spans.push({ from, view: digestOf(view), count: 0, deltas: '' });
    this.save();
  }

  sawDelta(delta: Delta): void {
    const span = this.testimony.spans.at(-1)!;
    span.count++;
    span.deltas = extend(span.deltas, delta);
    this.save();
  }

  sent(request: NumberedMove): void {
    this.testimony.pending = request;
    this.save();
  }

  settled(wasPlayed: boolean): void {
    const { testimony } = this;
    if (wasPlayed) testimony.requests = extend(testimony.requests, testimony.pending!);
    testimony.pending = undefined;
    this.save();
  }

  private save(): void {
    try {
      this.storage?.setItem(this.name, JSON.stringify(this.testimony));
    } catch {
      // A full storage must not stop play. It only keeps a later client from vouching for the match.
    }
  }
}
