import { requireInteger, requireKnownKeys } from '../base/errors';

/** What one process puts up with. `Infinity` lifts a limit. */
export interface Limits {
  /** Of one message or HTTP body from a client. */
  readonly messageBytes: number;
  /** On one connection. One that sends twice as many is closed. */
  readonly messagesPerSecond: number;
  /** That may wait for one client to read them. */
  readonly unsentBytes: number;
  readonly connections: number;
  readonly connectionsPerAddress: number;
  /** Of one match. */
  readonly spectators: number;
  /** HTTP requests from one address, joins included. */
  readonly requestsPerMinute: number;
  /** Matches opened from one address. */
  readonly opensPerMinute: number;
  /** Matches that this process runs at once. */
  readonly matches: number;
  /** That one seat's clients make in one match. It bounds what they can add to a transcript. */
  readonly movesPerSeat: number;
  /** How long a match in which nothing happens stays in memory. */
  readonly idleMs: number;
  /** How long a bot thinks about a move. Bots that are waiting to think share it. */
  readonly botMs: number;
}

const DEFAULTS: Limits = {
  messageBytes: 16_384,
  messagesPerSecond: 100,
  unsentBytes: 1_048_576,
  connections: 4000,
  connectionsPerAddress: 200,
  spectators: 100,
  requestsPerMinute: 600,
  opensPerMinute: 30,
  matches: 2000,
  movesPerSeat: 20_000,
  idleMs: 60_000,
  botMs: 1000,
};

/** Below these, a client could not even join and send its move again. */
const LEAST: Readonly<Record<string, number>> = { messageBytes: 256, messagesPerSecond: 5, spectators: 0 };

export function limitsOf(given: Partial<Limits> = {}): Limits {
  requireKnownKeys(given, Object.keys(DEFAULTS), 'limits');
  const limits = Object.entries(DEFAULTS).map(([name, standard]) => {
    const limit = given[name as keyof Limits] ?? standard;
    return [
      name,
      limit === Infinity && name !== 'botMs' ? limit : requireInteger(limit, LEAST[name] ?? 1, `limits.${name}`),
    ];
  });
  return Object.fromEntries(limits);
}

/** Counts by name, and starts again after each period. */
export class Meter {
  private readonly counts = new Map<string, number>();
  private end = 0;

  constructor(private readonly periodMs: number) {}

  /** Counts one more, and gives the count. */
  add(name = ''): number {
    const now = performance.now();
    if (now >= this.end) {
      this.counts.clear();
      this.end = now + this.periodMs;
    }
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    return count;
  }
}
