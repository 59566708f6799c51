/** However many wait, a bot has this long. */
const LEAST_MS = 20;

/** Lets one of a host's bots think at a time, so that a player's move waits for one slice of thought at most. */
export class Thinking {
  private last: Promise<unknown> = Promise.resolve();
  private queued = 0;

  constructor(private readonly ms: number) {}

  /** The more bots there are waiting, the less time each is given. */
  inTurn<Result>(think: (ms: number) => Promise<Result>): Promise<Result> {
    this.queued++;
    const thought = this.last.then(() => think(Math.max(Math.min(LEAST_MS, this.ms), this.ms / this.queued)));
    this.last = Promise.allSettled([thought]).then(() => {
      this.queued--;
      // A bot with one move to choose from does not yield by itself.
      return new Promise(setImmediate);
    });
    return thought;
  }
}
