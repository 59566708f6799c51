import { type Dispute, reject } from './claims-dispute';
import type { Bidder, Ledger, Stake } from './claims-ledger';
import { ClaimTally, WaitingLine } from './claims-tally';

/**
 * Settles under `priority`, once the hopeless are blocked. A round serves the bidders in order. Winners who counted
 * on a loser's place are blocked, and the round is run again without them, so what they held goes to the next in line.
 */
export function settleByPriority(dispute: Dispute): void {
  const round = new Round(dispute);
  for (let stranded = round.blockStranded(); stranded.length > 0; stranded = round.blockStranded()) {
    round.runAgainWithout(stranded.concat(dispute.blockHopeless(dispute.stayPut(stranded))));
  }
  round.rejectLosers();
}

/**
 * Who wins and who loses. There can be as many rounds as bidders, so a round is repaired rather than
 * run from the start: a winner holds its needs, and a loser waits in the line of one key that fell short.
 */
class Round {
  /** By ledger. */
  private readonly lines: WaitingLine[];
  /** By ledger: what the winners free. */
  private readonly vacated: ClaimTally[];
  /** By rank. */
  private readonly winning: boolean[];
  /** By rank: 1 for a bidder to look at again. */
  private readonly agenda: ClaimTally;
  /** The ledgers in which a winner may have been stranded since the last check. */
  private readonly changed = new Set<Ledger>();

  constructor(private readonly dispute: Dispute) {
    const { ledgers, bidders } = dispute;
    this.lines = ledgers.map((ledger) => new WaitingLine(ledger.needs.length));
    this.vacated = ledgers.map((ledger) => new ClaimTally(ledger.frees.length));
    this.winning = bidders.map(() => false);
    this.agenda = new ClaimTally(bidders.length);
    for (const bidder of bidders) if (bidder.rejection === undefined) this.serve(bidder);
  }

  /** Blocks and returns the winners who no longer fit, in order, once the losers stay put. */
  blockStranded(): Bidder[] {
    const limit = (ledger: Ledger): number => ledger.room + this.vacated[ledger.id]!.total;
    const inspect = (ledger: Ledger): void => this.schedule(ledger, this.lines[ledger.id]!.firstPast(limit(ledger)));
    const isShort = (need: Stake): boolean => this.exceeds(need, limit(need.ledger));
    const stranded: Bidder[] = [];
    for (const ledger of this.changed) inspect(ledger);
    this.changed.clear();
    this.workThroughAgenda(inspect, (bidder) => {
      if (!bidder.needs.some(isShort)) return;
      stranded.push(reject(bidder, 'blocked', isShort));
      this.hold(bidder, false);
    });
    return stranded;
  }

  runAgainWithout(blocked: readonly Bidder[]): void {
    const inspect = (ledger: Ledger): void => {
      const line = this.lines[ledger.id]!;
      const limit = this.dispute.available(ledger);
      this.schedule(ledger, line.firstPast(limit));
      this.schedule(ledger, line.firstToFit(limit));
    };
    for (const bidder of blocked) {
      this.hold(bidder, false);
      this.setWinning(bidder, false);
    }
    for (const { needs, frees } of blocked) {
      for (const { ledger } of needs) inspect(ledger);
      for (const { ledger } of frees) inspect(ledger);
    }
    this.workThroughAgenda(inspect, (bidder) => this.serve(bidder));
  }

  rejectLosers(): void {
    for (const bidder of this.dispute.bidders) {
      if (bidder.rejection === undefined && !this.winning[bidder.rank]) reject(bidder, 'contested', this.comesTooLate);
    }
  }

  private readonly comesTooLate = (need: Stake): boolean => this.exceeds(need, this.dispute.available(need.ledger));

  private exceeds({ ledger, slot, amount }: Stake, limit: number): boolean {
    return this.lines[ledger.id]!.before(slot) + amount > limit;
  }

  private serve(bidder: Bidder): void {
    const awaited = bidder.needs.find(this.comesTooLate);
    this.hold(bidder, awaited === undefined, awaited);
    this.setWinning(bidder, awaited === undefined);
  }

  private hold(bidder: Bidder, holds: boolean, awaited?: Stake): void {
    for (const need of bidder.needs) {
      this.lines[need.ledger.id]!.place(need.slot, holds ? need.amount : 0, need === awaited ? need.amount : Infinity);
    }
  }

  private setWinning(bidder: Bidder, wins: boolean): void {
    if (this.winning[bidder.rank] === wins) return;
    this.winning[bidder.rank] = wins;
    for (const { ledger, slot, amount } of bidder.frees) this.vacated[ledger.id]!.set(slot, wins ? amount : 0);
    for (const { ledger } of wins ? bidder.needs : bidder.frees) this.changed.add(ledger);
  }

  private schedule(ledger: Ledger, slot: number): void {
    if (slot >= 0) this.agenda.set(ledger.needs[slot]!.bidder.rank, 1);
  }

  /** Visits the scheduled bidders in priority order, inspecting each one's keys afterwards. */
  private workThroughAgenda(inspect: (ledger: Ledger) => void, visit: (bidder: Bidder) => void): void {
    for (let rank = this.agenda.firstPast(0); rank >= 0; rank = this.agenda.firstPast(0)) {
      const bidder = this.dispute.bidders[rank]!;
      this.agenda.set(rank, 0);
      visit(bidder);
      for (const { ledger } of bidder.needs) inspect(ledger);
    }
  }
}
