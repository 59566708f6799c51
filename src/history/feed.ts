import { mistake, quote } from '../base/errors';
import { deepFreeze } from '../base/json';
import type { AnyTypes, GameState, GameTypes, GameView } from '../game/api/types';
import type { Game, Transition } from '../game/game';
import type { Delta } from '../view/types';

/** A delta with its number, which is one more than that of the seat's last. */
export interface NumberedDelta extends Delta {
  readonly sequence: number;
}

/** Where a listener starts: its first delta applies to `view`, and has the number after `sequence`. */
export interface Subscription<T extends GameTypes = AnyTypes> {
  readonly view: GameView<T>;
  readonly sequence: number;
  unsubscribe(): void;
}

interface Subscriber {
  readonly listener: (delta: NumberedDelta) => void;
}

interface Channel {
  sequence: number;
  readonly subscribers: Set<Subscriber>;
}

/** A seat's delta, or undefined if the seat notices nothing and so must not learn that there was a step. */
export function noticedDelta(game: Game, entry: Transition, seat: string | null): Delta | undefined {
  const delta = game.delta(entry, seat);
  return delta.patches.length > 0 || delta.events.length > 0 ? delta : undefined;
}

/** Delivers each seat's deltas in order, whatever the listeners do. */
export class Feed {
  /** A channel outlives its subscribers, so that the numbers show what a seat missed while it was away. */
  private readonly channels = new Map<string | null, Channel>();
  private readonly queue: [Channel, Subscriber, NumberedDelta][] = [];
  private delivering = false;

  constructor(
    private readonly game: Game,
    private readonly onError: (error: unknown) => void,
  ) {}

  subscribe(state: GameState, seat: string | null, listener: Subscriber['listener']): Subscription {
    if (typeof listener !== 'function') throw mistake(`a listener is a function, not ${quote(listener)}.`);
    const view = this.game.view(state, seat);
    const channel = this.channels.get(seat) ?? { sequence: 0, subscribers: new Set() };
    const subscriber = { listener };
    this.channels.set(seat, channel);
    channel.subscribers.add(subscriber);
    return { view, sequence: channel.sequence, unsubscribe: () => void channel.subscribers.delete(subscriber) };
  }

  /** The deltas of an entry that a listener makes wait behind those that are still on their way. */
  publish(entry: Transition): void {
    for (const [seat, channel] of this.channels) {
      const delta = noticedDelta(this.game, entry, seat);
      if (!delta) continue;
      const numbered = deepFreeze({ sequence: ++channel.sequence, ...delta });
      for (const subscriber of channel.subscribers) this.queue.push([channel, subscriber, numbered]);
    }
    if (!this.delivering && this.queue.length > 0) this.deliver();
  }

  private deliver(): void {
    const errors: unknown[] = [];
    this.delivering = true;
    for (const [channel, subscriber, delta] of this.queue) {
      const { listener } = subscriber;
      try {
        if (channel.subscribers.has(subscriber)) listener(delta);
      } catch (error) {
        errors.push(error);
      }
    }
    this.queue.length = 0;
    this.delivering = false;
    for (const error of errors) this.onError(error);
  }
}
