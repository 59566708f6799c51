import { type Refusal, refusal } from '../base/errors';
import type { Pledge } from '../client/fairness';
import { HostError } from '../client/http';
import type { ClientMessage, HostMessage, Move } from '../client/protocol';
import type { Connection } from './connection';
import { type Lease, Play, RULE_ERROR, RuleFailure } from './play';
import { TakenOver } from './stores/store';
import { peopleOf, readTicket } from './tickets';
import type { Venue } from './venue';

export const UNAVAILABLE = refusal('unavailable', 'The host cannot run this match just now.');

const NOT_STARTED = refusal('not_started', 'The match starts when every seat has joined.');
const SPECTATING = refusal('spectator', 'A spectator can only watch.');

/** What a steward needs of the room that it works in. */
export interface Premises {
  /** Tells other rooms that this one owns the match now. */
  announce(): void;
  /** The match has had a move. */
  stir(): void;
  /** Sends everybody away. */
  close(cause: Refusal): void;
}

/**
 * Runs one match for its connections, one job at a time, so that nobody is told of a state before it is stored.
 * After any failure it gives the match up: the clients come back to a new room, which loads what was really stored.
 */
export class Steward {
  /** The connections that have been greeted, and so hear of each change. */
  private readonly audience = new Set<Connection>();
  private lease: Lease | undefined;
  /** Undefined before the match starts, and while it rests. */
  private play: Play | undefined;
  private hasStarted = false;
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
      return message.bytes === undefined ? this.answer(connection, message) : this.greet(connection, message.bytes);
    });
  }

  forget(connection: Connection): void {
    this.audience.delete(connection);
  }

  /** Gives the match up if another room has taken it. */
  checkLease(): void {
    this.queue(() => this.lease?.log.append(''));
  }

  /** Frees the match's memory. The next message loads it again. */
  rest(): void {
    this.queue(() => {
      this.play = undefined;
    });
  }

  /** Finishes the jobs that are waiting, and gives the match up. */
  stop(): Promise<void> {
    this.queue(() => this.end(UNAVAILABLE));
    return this.lastJob;
  }

  private queue(job: () => Promise<void> | void): void {
    this.lastJob = this.lastJob.then(async () => {
      try {
        if (!this.hasStopped) await job();
      } catch (error) {
        if (!(error instanceof TakenOver)) this.venue.report(error, this.id);
        if (error instanceof HostError) await this.end(refusal(error.code, error.message));
        else await this.end(error instanceof RuleFailure ? RULE_ERROR : UNAVAILABLE);
      }
    });
  }

  private async end(cause: Refusal): Promise<void> {
    this.hasStopped = true;
    this.play = undefined;
    this.premises.close(cause);
    await this.lease?.log.close().catch((error) => this.venue.report(error, this.id));
  }

  /** The first greeting takes the match over. Later ones check that it is still ours, lest they show an old view. */
  private async greet(connection: Connection, bytes: string): Promise<void> {
    if (this.audience.has(connection)) return;
    if (this.lease) await this.lease.log.append('');
    else await this.takeOver();
    let welcomed = [connection];
    if (!(await this.wake())) {
      const absent = await this.enrol(connection.guest.seat, bytes);
      welcomed = [...this.audience, connection];
      if (absent.length > 0) for (const other of welcomed) other.send({ absent });
    }
    if (connection.isOpen) this.audience.add(connection);
    if (!this.play) return;
    for (const other of welcomed) other.send(this.welcome(this.play, other.guest.seat));
    await this.moveOn(this.play);
  }

  private welcome(play: Play, seat: string | null): HostMessage {
    return { start: play.startFor(seat), sealed: this.isSealed || undefined };
  }

  private async takeOver(): Promise<void> {
    const { venue, id } = this;
    const ticket = (await readTicket(venue.store, id))!;
    const game = venue.catalog.find(ticket.terms.game, ticket.terms.version);
    this.lease = { venue, ticket, game, log: await venue.store.open(id) };
    this.premises.announce();
  }

  private async wake(): Promise<Play | undefined> {
    this.play ??= await Play.resume(this.lease!);
    this.hasStarted = this.play !== undefined;
    return this.play;
  }

  /** Stores a seat's first bytes, and starts the match once all are there. Gives the seats that have sent none. */
  private async enrol(seat: string | null, bytes: string): Promise<string[]> {
    const { store } = this.venue;
    const people = peopleOf(this.lease!.ticket.terms);
    const given = await Promise.all(
      people.map((other, index) => {
        const name = `${this.id}.bytes-${index}`;
        return other === seat ? store.keep(name, bytes) : store.get(name);
      }),
    );
    const absent = people.filter((_, index) => given[index] === undefined);
    if (absent.length > 0) return absent;
    const bySeat: Pledge['bytes'] = Object.fromEntries(people.map((other, index) => [other, given[index]!]));
    this.play = await Play.start(this.lease!, bySeat);
    this.hasStarted = true;
    return [];
  }

  private async answer(connection: Connection, { id, move, request, question, draft }: ClientMessage): Promise<void> {
    const { seat } = connection.guest;
    if (!this.hasStarted || !this.audience.has(connection)) return connection.send({ id, answer: NOT_STARTED });
    const play = this.play ?? (await this.wake())!;
    if (move === undefined) connection.send({ id, answer: await play.ask(seat, question!, draft) });
    else if (seat === null) connection.send({ id, answer: SPECTATING });
    else await this.move(play, seat, move, { connection, id, request });
  }

  private async move(
    play: Play,
    seat: string,
    move: Move,
    asked?: { connection: Connection; id?: number; request?: number },
  ): Promise<void> {
    const hasSpectators = [...this.audience].some(({ guest }) => guest.seat === null);
    const { answer, deltas } = await play.move(seat, move, asked?.request, hasSpectators);
    for (const connection of this.audience) {
      const delta = deltas?.get(connection.guest.seat);
      if (connection === asked?.connection) connection.send({ delta, id: asked.id, answer });
      else if (delta) connection.send({ delta });
    }
    if (!deltas) return;
    this.premises.stir();
    await this.moveOn(play);
  }

  /** Does what a state asks of the host. */
  private async moveOn(play: Play): Promise<void> {
    if (play.state.outcome === null || this.isSealed) return;
    await play.seal();
    this.isSealed = true;
    for (const connection of this.audience) connection.send({ sealed: true });
  }
}
