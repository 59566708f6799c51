import { quote, type Refusal, refusal } from '../base/errors';
import { jsonEqual } from '../base/json';
import { audit, digestsOf, makeSeal, type Pledge, seedOf } from '../client/fairness';
import type { Answered, ClientMessage, HostMessage, Played, SeatMove } from '../client/protocol';
import { moveOf } from '../client/verify';
import type { GameState, GameView } from '../game/api/types';
import type { Game } from '../game/game';
import { noticedDelta } from '../history/feed';
import type { EntryLine } from '../history/format';
import { Recorder } from '../history/recorder';
import { resumeRecorderStream } from '../history/resume';
import { catchRuleErrors, RULE_ERROR } from '../history/rule-errors';
import type { Entry } from '../history/timeline';
import { answersFor } from '../pages/table/answers';
import type { Draft, SeatQuestions } from '../pages/table/seat';
import type { Delta } from '../view/types';
import type { Appender } from './stores/store';
import type { Ticket } from './tickets';
import type { Venue } from './venue';

/** What each viewer noticed of one entry. Null is the spectators. */
export type Deltas = ReadonlyMap<string | null, Delta | undefined>;

/** The answer to a move, and if it was played just now, what to tell the viewers. */
interface Result {
  readonly answer: Played | Refusal;
  readonly deltas?: Deltas;
}

/** A match and the right to write it. */
export interface Lease {
  readonly venue: Venue;
  readonly ticket: Ticket;
  readonly game: Game;
  readonly appender: Appender;
}

/** Its cause is in the rules, so loading the match again would not help. */
export class RuleFailure extends Error {}

const TOO_LATE = refusal('too_late', 'The turn that this move was made for is over, or a bot has moved in it.');

const SUPERSEDED = refusal('superseded', 'Another client has moved in this seat since. Look at the view again.');

/** A match that has started, in memory. Its calls must not overlap, and one that rejects leaves it unfit for use. */
export class HostedMatch {
  private recorder!: Recorder;
  /** How many deltas each seat has had since the first state. */
  private readonly sequences = new Map<string | null, number>();
  /** For each seat, the last of those deltas in which its turn was played or ended by somebody else. */
  private readonly overtaken = new Map<string, number>();
  /** Each seat's last request, which its client sends again if the answer was lost. */
  private readonly latest = new Map<string, { readonly move: SeatMove; readonly answer: Played }>();

  /** For the viewers that have asked something since their view last changed. */
  private readonly answers = new Map<string | null, SeatQuestions>();

  private constructor(private readonly lease: Lease) {}

  static async start(lease: Lease, bytes: Pledge['bytes']): Promise<HostedMatch> {
    const { terms, options, secret } = lease.ticket;
    const hosted = new HostedMatch(lease);
    const host = { terms, bytes };
    const start = { seed: seedOf(secret, host), seats: terms.seats, options, host };
    const started = byRules('setup', () => Recorder.start(gameToRecord(lease), start, lease.venue.report));
    await lease.appender.append(`${started.line}\n`);
    hosted.recorder = started.recorder;
    return hosted;
  }

  /** Undefined if the match has not started. */
  static async resume(lease: Lease): Promise<HostedMatch | undefined> {
    const { venue, ticket } = lease;
    const hosted = new HostedMatch(lease);
    const witness = (text: string, entry: Entry | undefined): void => {
      if (!entry) return;
      const line: EntryLine = JSON.parse(text);
      hosted.note(entry, hosted.deltasOf(entry, false), line.request === undefined ? undefined : moveOf(line));
    };
    try {
      const chunks = venue.store.read(ticket.terms.match);
      hosted.recorder = await resumeRecorderStream(gameToRecord(lease), chunks, venue.report, witness);
      return hosted;
    } catch (cause) {
      const { code, step } = cause as { code?: string; step?: number };
      if (code === 'cut_off') return undefined;
      throw step === undefined ? cause : new RuleFailure('waygate: a stored match does not recheck.', { cause });
    }
  }

  get state(): GameState {
    return this.recorder.state;
  }

  /** Answers from the viewer's view alone. The question and the draft may have come from anyone. */
  async ask(seat: string | null, question: string, draft: unknown): Promise<Answered | Refusal> {
    const { venue, game, ticket } = this.lease;
    if (question === 'canUndo') return { ok: true, value: seat !== null && this.recorder.canUndo(seat) };
    try {
      let view: GameView | undefined;
      const answers = this.answers.get(seat) ?? answersFor(game, () => (view ??= game.view(this.state, seat)));
      this.answers.set(seat, answers);
      if (!Object.hasOwn(answers, question))
        return refusal('unknown_question', `There is no question ${quote(question)}.`);
      return { ok: true, value: await answers[question as keyof SeatQuestions](draft as Draft) };
    } catch (error) {
      venue.report(error, ticket.terms.match);
      return RULE_ERROR;
    }
  }

  sequenceOf(seat: string | null): number {
    return this.sequences.get(seat) ?? 0;
  }

  /** Whether a move that was chosen after `sequence` deltas has missed the turn that it was for. */
  isLate(seat: string, move: SeatMove, sequence: number): boolean {
    const needsNoTurn = typeof move !== 'string' && this.lease.game.rules.actions.get(move.type)?.anyTurn;
    return !needsNoTurn && sequence < (this.overtaken.get(seat) ?? 0);
  }

  startFor(seat: string | null): NonNullable<HostMessage['start']> {
    const view = byRules('view', () => this.lease.game.view(this.state, seat));
    return { view, sequence: this.sequenceOf(seat), request: seat === null ? 0 : this.lastRequest(seat) };
  }

  /** Resolves once the move is stored and has taken effect. A move that the host makes has no request number. */
  async move(
    seat: string,
    move: SeatMove,
    { request, sequence }: ClientMessage,
    hasSpectators: boolean,
  ): Promise<Result> {
    const { recorder, lease } = this;
    const last = this.lastRequest(seat);
    if (request !== undefined && request !== last + 1) {
      const latest = this.latest.get(seat);
      return { answer: request === last && jsonEqual(latest?.move, move) ? latest!.answer : SUPERSEDED };
    }
    if (sequence !== undefined && this.isLate(seat, move, sequence)) return { answer: TOO_LATE };
    const { movesPerSeat } = lease.venue.limits;
    if (request !== undefined && request > movesPerSeat) {
      return { answer: refusal('too_many_moves', `This host takes ${movesPerSeat} moves from a seat in one match.`) };
    }

    let proposal: ReturnType<Recorder['proposeAction' | 'proposeRewind']>;
    let deltas: Deltas;
    try {
      proposal =
        typeof move === 'string'
          ? recorder.proposeRewind(move, seat, request)
          : recorder.proposeAction({ type: move.type, seat, payload: move.payload }, request);
      if (!proposal.ok) return { answer: proposal };
      // A view can run the author's code too, so the deltas are made while the move can still be dropped.
      deltas = this.deltasOf(proposal.result, hasSpectators);
    } catch (error) {
      lease.venue.report(error, lease.ticket.terms.match);
      return { answer: RULE_ERROR };
    }
    await lease.appender.append(proposal.text);
    return { answer: this.note(proposal.commit(), deltas, request === undefined ? undefined : move), deltas };
  }

  /** Closes and signs the transcript of a game that is over, and stores the seats' viewings. It can follow a crash in any of that. */
  async seal(): Promise<void> {
    const { venue, ticket, game, appender } = this.lease;
    const { match } = ticket.terms;
    if ((await venue.store.get(`${match}.viewings`)) !== undefined) return;
    const { verdict, viewings } = await audit(game, venue.store.read(match));
    if (!('state' in verdict)) throw new RuleFailure(`waygate: a match does not recheck. ${verdict.message}`);
    if (this.recorder.tally.seal === undefined) {
      const close = this.recorder.proposeClose();
      await appender.append(close.text);
      const seal = this.recorder.proposeSeal(
        makeSeal(close.commit(), digestsOf(viewings), ticket.secret, venue.signingKey),
      );
      await appender.append(seal.text);
      seal.commit();
    }
    await venue.store.keep(`${match}.viewings`, JSON.stringify(viewings));
  }

  private lastRequest(seat: string): number {
    return this.recorder.tally.requests.get(seat) ?? 0;
  }

  private deltasOf(entry: Entry, hasSpectators: boolean): Deltas {
    const { game, ticket } = this.lease;
    const deltas = new Map<string | null, Delta | undefined>();
    for (const seat of ticket.terms.seats) deltas.set(seat, noticedDelta(game, entry, seat));
    return hasSpectators ? deltas.set(null, noticedDelta(game, entry, null)) : deltas;
  }

  /** Takes in an entry that is stored, with the move if a client asked for it. Gives the answer for its seat. */
  private note(entry: Entry, deltas: Deltas, move: SeatMove | undefined): Played {
    this.answers.delete(null);
    for (const [seat, delta] of deltas) {
      if (!delta || seat === null) continue;
      this.sequences.set(seat, this.sequenceOf(seat) + 1);
      this.answers.delete(seat);
    }
    for (const seat of this.overtakenBy(entry, move !== undefined)) this.overtaken.set(seat, this.sequenceOf(seat));
    const fizzled = 'action' in entry && entry.fizzled;
    const answer: Played = fizzled ? { ok: true, fizzled } : { ok: true };
    if (move) this.latest.set('action' in entry ? entry.action.seat : entry.seat!, { move, answer });
    return answer;
  }

  /** The seat for which a bot has moved, and those whose turn or phase another seat has ended while they were awaited. */
  private overtakenBy(entry: Entry, isRequested: boolean): string[] {
    if (!('action' in entry)) return [];
    const { action, previous, state, events } = entry;
    const isOver = state.turn !== previous.turn || events.some(({ type }) => type === 'phase');
    // The seat that has the turn is still in it while another answers a prompt.
    const awaited = isOver
      ? [...this.lease.game.waitingOn(previous), ...(previous.turn ? [previous.turn.seat] : [])]
      : [];
    const others = awaited.filter((seat) => seat !== action.seat);
    return isRequested ? others : [...others, action.seat];
  }
}

function gameToRecord({ game, venue, ticket }: Lease): Game {
  return catchRuleErrors(game, (error) => venue.report(error, ticket.terms.match));
}

function byRules<Value>(what: string, run: () => Value): Value {
  try {
    return run();
  } catch (cause) {
    throw new RuleFailure(`waygate: the game's ${what} failed.`, { cause });
  }
}
