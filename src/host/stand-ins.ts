import { type Bot, createBot, createRandomBot } from '../bots';
import { audit } from '../client/fairness';
import type { SeatMove } from '../client/protocol';
import { Clock } from './clock';
import type { Deltas, HostedMatch, Lease } from './hosted-match';
import { peopleOf } from './tickets';

type Player = Pick<Bot, 'observe' | 'think'>;

/** Queues a move, and plays it if it `isStillDue` by then. Gives whether it was played. */
export type Submit = (seat: string, move: SeatMove, isStillDue: () => boolean) => Promise<boolean>;

/** After this many tries that bring no move or an old one, a seat's bot waits for something to change. */
const ATTEMPTS = 5;

/** The bots of one match: those that have a seat, and those that finish a turn when a seat's clock runs out. */
export class StandIns {
  readonly clock: Clock | undefined;
  private readonly players = new Map<string, Player>();
  private readonly busy = new Set<string>();
  private readonly stopping = new AbortController();

  private constructor(
    private readonly lease: Lease,
    private readonly match: HostedMatch,
    private readonly submit: Submit,
  ) {
    const { terms } = lease.ticket;
    this.clock = terms.clock
      ? new Clock(terms.clock.seconds * 1000, peopleOf(terms), () => this.startDue())
      : undefined;
  }

  /** Undefined if the match needs none. Each bot is given what its seat has been shown, and a seed of its own. */
  static async gather(lease: Lease, match: HostedMatch, submit: Submit): Promise<StandIns | undefined> {
    const { game, venue, ticket } = lease;
    const { match: id, seats, bots, clock } = ticket.terms;
    if ((bots.length === 0 && !clock) || match.state.outcome) return undefined;
    const standIns = new StandIns(lease, match, submit);
    const { viewings } = await audit(game, venue.store.read(id));
    for (const seat of clock ? seats : bots) {
      standIns.guard(seat, () =>
        standIns.players.set(seat, createBot(game, { ...viewings[seat]!, options: ticket.options })),
      );
    }
    return standIns;
  }

  get isAtWork(): boolean {
    return this.busy.size > 0 || (this.clock?.isRunning ?? false);
  }

  observe(deltas: Deltas): void {
    if ([...deltas.values()].some((delta) => delta?.events.some(({ type }) => type === 'phase')))
      this.clock?.notePhase();
    for (const [seat, player] of this.players) {
      const delta = deltas.get(seat);
      if (delta) this.guard(seat, () => player.observe(delta));
    }
  }

  /** Runs the clocks and sets each bot to work that has a move to make. Gives the seats whose clock started or stopped. */
  moveOn(): string[] {
    const { state } = this.match;
    const timed = this.clock?.update(state, this.lease.game.waitingOn(state)) ?? [];
    this.startDue();
    return timed;
  }

  stop(): void {
    this.stopping.abort();
    this.clock?.stop();
  }

  private startDue(): void {
    for (const seat of this.players.keys()) if (this.isDue(seat) && !this.busy.has(seat)) void this.playFor(seat);
  }

  private isDue(seat: string): boolean {
    const { game, ticket } = this.lease;
    const isOurs = ticket.terms.bots.includes(seat) || (this.clock?.hasRunOut(seat) ?? false);
    return isOurs && !this.stopping.signal.aborted && game.waitingOn(this.match.state).includes(seat);
  }

  private async playFor(seat: string): Promise<void> {
    const { signal } = this.stopping;
    const isDue = (): boolean => this.isDue(seat);
    this.busy.add(seat);
    // A lone seat's legal move can be refused after a look, and its bot then tries another.
    const tried = new Set<string>();
    let failures = 0;
    while (isDue() && failures < ATTEMPTS) {
      const action = await this.lease.venue.thinking
        .inTurn(async (ms) => (isDue() ? this.players.get(seat)!.think({ ms, signal }) : null))
        .catch((error) => this.replace(seat, error));
      const move = action && ({ type: action.type, payload: action.payload } as SeatMove);
      const sequence = this.match.sequenceOf(seat);
      if (move && (await this.submit(seat, move, () => isDue() && !this.match.isLate(seat, move, sequence)))) {
        failures = 0;
        tried.clear();
      } else if (move && !tried.has(JSON.stringify(move))) tried.add(JSON.stringify(move));
      else failures++;
    }
    if (isDue()) this.report(new Error(`waygate: the bot in the seat ${seat} finds no move that the rules accept.`));
    this.busy.delete(seat);
  }

  private guard(seat: string, work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.replace(seat, error);
    }
  }

  /** A bot that fails, as one does that needs `imagine`, gives way to one that plays at random. */
  private replace(seat: string, error: unknown): null {
    this.report(error);
    const { game } = this.lease;
    const think: Player['think'] = async () =>
      createRandomBot(game, { view: game.view(this.match.state, seat) }).choose();
    this.players.set(seat, { observe() {}, think });
    return null;
  }

  private report(error: unknown): void {
    this.lease.venue.report(error, this.lease.ticket.terms.match);
  }
}
