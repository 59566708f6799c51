import { type Refusal, refusal } from '../base/errors';
import { HostError } from '../client/http';
import { type ClientMessage, type HostMessage, NOT_STARTED, type SeatMove } from '../client/protocol';
import { RULE_ERROR } from '../history/rule-errors';
import type { Connection } from './connection';
import { enrol } from './enrol';
import { HostedMatch, type Lease, RuleFailure } from './hosted-match';
import { StandIns, type Submit } from './stand-ins';
import { TakenOver } from './stores/store';
import { readTicket } from './tickets';
import type { Venue } from './venue';

export const UNAVAILABLE = refusal('unavailable', 'The host cannot run this match just now.');

const SPECTATING = refusal('spectator', 'A spectator can only watch.');

/** What a steward needs of the room that it works in. */
interface Premises {
  /** Tells other rooms that this one owns the match now. */
  announce(): void;
  /** Sends everybody away. */
  close(cause: Refusal): void;
}

/** A client's message, and where the answer goes. */
type Asked = ClientMessage & { readonly connection: Connection };

/**
 * Runs one match for its connections, one job at a time, so that nobody is told of a state before it is stored.
 * After any failure it gives the match up: the clients come back to a new room, which loads what was really stored.
 */
export class Steward {
  /** The connections that have been greeted, and so hear of each change. */
  private readonly audience = new Set<Connection>();
  private lease: Lease | undefined;
  /** Undefined before the match starts, and while it rests. */
  private match: HostedMatch | undefined;
  private standIns: StandIns | undefined;
  private isSealed = false;
  private hasStopped = false;
  private lastJob: Promise<void> = Promise.resolve();

  constructor(
    private readonly venue: Venue,
    private readonly id: string,
    private readonly premises: Premises,
  ) {}

  /** Takes a greeting, a move or a question. */
  receive(connection: Connection, message: ClientMessage): void {
    connection.backlog++;
    this.queue(() => {
      connection.backlog--;
      // Its client may have sent it again on a new connection, and only one copy may be judged.
      if (!connection.isOpen) return undefined;
      return message.bytes === undefined
        ? this.answer({ ...message, connection })
        : this.greet(connection, message.bytes);
    });
  }

  forget(connection: Connection): void {
    this.audience.delete(connection);
  }

  /** Gives the match up if another room has taken it. */
  checkLease(): void {
    this.queue(() => this.lease?.appender.append(''));
  }

  /** Frees the match's memory, unless a bot or a clock is at work. The next message loads it again. */
  rest(): void {
    this.queue(() => (this.standIns?.isAtWork ? undefined : this.unload()));
  }

  /** Finishes the jobs that are waiting, and gives the match up. */
  stop(): Promise<void> {
    return this.queue(() => this.end(UNAVAILABLE));
  }

  private queue(job: () => unknown): Promise<void> {
    this.lastJob = this.lastJob.then(async () => {
      try {
        if (!this.hasStopped) await job();
      } catch (error) {
        if (!(error instanceof TakenOver)) this.venue.report(error, this.id);
        if (error instanceof HostError) await this.end(refusal(error.code, error.message));
        else await this.end(error instanceof RuleFailure ? RULE_ERROR : UNAVAILABLE);
      }
    });
    return this.lastJob;
  }

  private async end(cause: Refusal): Promise<void> {
    this.hasStopped = true;
    this.unload();
    this.premises.close(cause);
    await this.lease?.appender.close().catch((error) => this.venue.report(error, this.id));
  }

  /** The first greeting takes the match over. Later ones check that it is still ours, lest they show an old view. */
  private async greet(connection: Connection, share: string): Promise<void> {
    if (this.audience.has(connection)) return;
    await this.lease?.appender.append('');
    this.lease ??= await this.takeOver();
    let welcomed = [connection];
    if (!this.match) await this.load(await HostedMatch.resume(this.lease));
    if (!this.match) {
      const { bytes, absent } = await enrol(this.venue.store, this.lease.ticket.terms, connection.guest.seat, share);
      welcomed = [...this.audience, connection];
      if (absent.length === 0) await this.load(await HostedMatch.start(this.lease, bytes));
      else for (const other of welcomed) other.send({ absent });
    }
    if (connection.isOpen) this.audience.add(connection);
    if (!this.match) return;
    for (const other of welcomed) {
      const { seat } = other.guest;
      other.send({ start: this.match.startFor(seat), clock: this.timeLeft(seat), sealed: this.isSealed || undefined });
    }
    await this.moveOn(this.match);
  }

  private async takeOver(): Promise<Lease> {
    const { venue, id } = this;
    const ticket = (await readTicket(venue.store, id))!;
    const game = venue.catalog.find(ticket.terms.game, ticket.terms.version);
    const appender = await venue.store.open(id);
    this.premises.announce();
    return { venue, ticket, game, appender };
  }

  private async load(match: HostedMatch | undefined): Promise<void> {
    this.match = match;
    this.standIns = match && (await StandIns.gather(this.lease!, match, this.submit));
  }

  private unload(): void {
    this.standIns?.stop();
    this.match = this.standIns = undefined;
  }

  private async answer(asked: Asked): Promise<void> {
    const { connection, id, move, question, draft } = asked;
    const { seat } = connection.guest;
    const isGreeted = this.audience.has(connection);
    if (isGreeted && !this.match) await this.load(await HostedMatch.resume(this.lease!));
    if (!isGreeted || !this.match) connection.send({ id, answer: NOT_STARTED });
    else if (move === undefined) connection.send({ id, answer: await this.match.ask(seat, question!, draft) });
    else if (seat === null) connection.send({ id, answer: SPECTATING });
    else await this.move(this.match, seat, move, asked);
  }

  private readonly submit: Submit = async (seat, move, isStillDue) => {
    let wasPlayed = false;
    await this.queue(async () => {
      wasPlayed = isStillDue() && (await this.move(this.match!, seat, move));
    });
    return wasPlayed;
  };

  /** Gives whether the match has changed. */
  private async move(match: HostedMatch, seat: string, move: SeatMove, asked?: Asked): Promise<boolean> {
    const hasSpectators = [...this.audience].some(({ guest }) => guest.seat === null);
    const { answer, deltas } = await match.move(seat, move, asked ?? {}, hasSpectators);
    for (const connection of this.audience) {
      const delta = deltas?.get(connection.guest.seat);
      if (connection === asked?.connection) connection.send({ delta, id: asked.id, answer });
      else if (delta) connection.send({ delta });
    }
    if (!deltas) return false;
    this.standIns?.observe(deltas);
    await this.moveOn(match);
    return true;
  }

  /** Does what a state asks of the host: it runs the clocks and the bots, or seals the transcript. */
  private async moveOn(match: HostedMatch): Promise<void> {
    const timed = this.standIns?.moveOn() ?? [];
    for (const connection of this.audience) {
      const { seat } = connection.guest;
      if (timed.includes(seat!)) connection.send({ clock: this.timeLeft(seat) });
    }
    if (match.state.outcome === null || this.isSealed) return;
    await match.seal();
    this.isSealed = true;
    for (const connection of this.audience) connection.send({ sealed: true });
  }

  private timeLeft(seat: string | null): HostMessage['clock'] {
    return seat === null ? null : (this.standIns?.clock?.left(seat) ?? null);
  }
}
