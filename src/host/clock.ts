import type { GameState } from '../game/api/types';

/** One seat's time for one turn. */
interface Stint {
  readonly deadline: number;
  readonly timer: NodeJS.Timeout;
  hasRunOut: boolean;
}

/** Times each seat's turn. It goes only by what every view shows, so a seat's clock tells it nothing hidden. */
export class Clock {
  private readonly stints = new Map<string, Stint>();
  private turn: number | undefined;
  private isNewPhase = false;

  constructor(
    private readonly ms: number,
    private readonly seats: readonly string[],
    private readonly onRunOut: () => void,
  ) {}

  get isRunning(): boolean {
    return this.stints.size > 0;
  }

  /** Comes before `update`, since no state shows that a phase has followed itself. */
  notePhase(): void {
    this.isNewPhase = true;
  }

  /** Starts and stops the seats' clocks for a new state, and gives the seats whose clock that changed. */
  update({ turn }: GameState, waiting: readonly string[]): string[] {
    const isNew = this.isNewPhase || turn?.number !== this.turn;
    this.isNewPhase = false;
    this.turn = turn?.number;
    const changed = this.seats.filter((seat) =>
      waiting.includes(seat) ? isNew || !this.stints.has(seat) : this.stints.has(seat),
    );
    for (const seat of changed) {
      clearTimeout(this.stints.get(seat)?.timer);
      if (waiting.includes(seat)) this.start(seat);
      else this.stints.delete(seat);
    }
    return changed;
  }

  /** The milliseconds that a seat has left, or null if its clock is not running. */
  left(seat: string): number | null {
    const stint = this.stints.get(seat);
    return stint ? Math.max(0, Math.round(stint.deadline - performance.now())) : null;
  }

  hasRunOut(seat: string): boolean {
    return this.stints.get(seat)?.hasRunOut ?? false;
  }

  stop(): void {
    for (const { timer } of this.stints.values()) clearTimeout(timer);
    this.stints.clear();
  }

  private start(seat: string): void {
    const timer = setTimeout(() => {
      stint.hasRunOut = true;
      this.onRunOut();
    }, this.ms);
    const stint: Stint = { deadline: performance.now() + this.ms, timer, hasRunOut: false };
    this.stints.set(seat, stint);
  }
}
