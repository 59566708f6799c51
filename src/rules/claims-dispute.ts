import type { Bidder, Ledger, Stake } from './claims-ledger';
import { ClaimTally } from './claims-tally';

/**
 * Claims that do not all fit. Bidders leave play a whole round at a time, so that no verdict depends on
 * the order of the work, and a round looks only at the keys whose room has shrunk since the last.
 */
export class Dispute {
  /** By ledger: what the bidders in play free. */
  private readonly freed: ClaimTally[];
  /** By ledger: the needs not yet found too large to fit alone, largest last. */
  private readonly bySize: Stake[][];

  constructor(
    readonly bidders: readonly Bidder[],
    readonly ledgers: readonly Ledger[],
  ) {
    this.freed = ledgers.map((ledger) => tallyOf(ledger.frees));
    this.bySize = ledgers.map((ledger) =>
      ledger.needs.length === 1 ? ledger.needs.slice() : ledger.needs.toSorted(byAmount),
    );
  }

  /** The room with every bidder in play gone from its place. */
  available(ledger: Ledger): number {
    return ledger.room + this.freed[ledger.id]!.total;
  }

  /** Blocks those who would not fit even alone, until none is left, and returns them. */
  blockHopeless(shrunk: readonly Ledger[]): Bidder[] {
    const tooLarge = (need: Stake): boolean => need.amount > this.available(need.ledger);
    const blocked: Bidder[] = [];
    for (let suspects = shrunk; suspects.length > 0; ) {
      const start = blocked.length;
      for (const ledger of suspects) {
        const needs = this.bySize[ledger.id]!;
        while (needs.length > 0 && tooLarge(needs[needs.length - 1]!)) {
          const { bidder } = needs.pop()!;
          if (bidder.rejection === undefined) blocked.push(reject(bidder, 'blocked', tooLarge));
        }
      }
      suspects = this.stayPut(blocked.slice(start));
    }
    return blocked;
  }

  /** Takes back what these rejected bidders would have freed, and returns the ledgers that lose by it. */
  stayPut(rejected: readonly Bidder[]): Ledger[] {
    const shrunk: Ledger[] = [];
    for (const bidder of rejected) {
      for (const { ledger, slot } of bidder.frees) {
        this.freed[ledger.id]!.set(slot, 0);
        shrunk.push(ledger);
      }
    }
    return shrunk;
  }

  /** Settles under `all-fail`, once the hopeless are blocked. */
  failAllContested(): void {
    const wanted = this.ledgers.map((ledger) => tallyOf(ledger.needs));
    const overdrawn = (ledger: Ledger): boolean => wanted[ledger.id]!.total > this.available(ledger);
    for (let suspects = this.ledgers; suspects.length > 0; ) {
      const contested: Bidder[] = [];
      for (const ledger of new Set(suspects)) {
        if (wanted[ledger.id]!.total === 0 || !overdrawn(ledger)) continue;
        for (const { bidder } of ledger.needs) {
          if (bidder.rejection === undefined)
            contested.push(reject(bidder, 'contested', (need) => overdrawn(need.ledger)));
        }
      }
      const rejected = contested.concat(this.blockHopeless(this.stayPut(contested)));
      for (const bidder of rejected) for (const { ledger, slot } of bidder.needs) wanted[ledger.id]!.set(slot, 0);
      suspects = rejected.flatMap((bidder) => bidder.frees.map((stake) => stake.ledger));
    }
  }
}

function byAmount(a: Stake, b: Stake): number {
  return a.amount - b.amount;
}

export function reject(bidder: Bidder, code: 'blocked' | 'contested', isShort: (need: Stake) => boolean): Bidder {
  bidder.rejection = { ok: false, code, short: bidder.needs.filter(isShort).map((need) => need.ledger.key) };
  return bidder;
}

/** The stakes of the bidders in play. */
function tallyOf(stakes: readonly Stake[]): ClaimTally {
  const tally = new ClaimTally(stakes.length);
  for (const { bidder, slot, amount } of stakes) if (bidder.rejection === undefined) tally.set(slot, amount);
  return tally;
}
