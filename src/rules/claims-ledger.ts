/** An amount of whatever `key` stands for: a cell, places in a zone, coins. */
export interface Claim {
  readonly key: string;
  readonly amount: number;
}

/** A group that is granted all of its needs or none. A key may repeat, and then adds up. */
export interface Claimant {
  readonly needs: readonly Claim[];
  /** The room it leaves behind if it is granted. */
  readonly frees?: readonly Claim[];
}

/**
 * `blocked` means that the room is not there, and `contested` that others want it too.
 * `short` lists the keys that fell short, in the order of the claimant's needs.
 */
export type ClaimVerdict = { ok: true } | { ok: false; code: 'blocked' | 'contested'; short: readonly string[] };

export type RoomOf = (key: string) => number;

/** A claimant with its claims added up by key. It is in play until it has a rejection. */
export interface Bidder {
  readonly rank: number;
  needs: Stake[];
  frees: Stake[];
  rejection: ClaimVerdict | undefined;
}

/** Everything needed of one key and freed of it, in priority order. */
export interface Ledger {
  readonly id: number;
  readonly key: string;
  readonly room: number;
  needs: Stake[];
  frees: Stake[];
  /** All the needs together. */
  demand: number;
  /** The room if every bidder leaves. */
  supply: number;
}

/** What one bidder needs or frees of one key. `slot` is its index in the ledger's list. */
export interface Stake {
  readonly bidder: Bidder;
  readonly ledger: Ledger;
  readonly slot: number;
  amount: number;
}

/** Sorts claims by key. A key that nobody needs gets no ledger, and its room is never asked. */
export function openLedgers(claimants: readonly Claimant[], room: RoomOf): { bidders: Bidder[]; ledgers: Ledger[] } {
  const byKey = new Map<string, Ledger>();
  const ledgers: Ledger[] = [];
  const bidders = claimants.map(({ needs }, rank) => {
    const bidder: Bidder = { rank, needs: [], frees: [], rejection: undefined };
    for (const { key, amount } of needs) {
      if (amount === 0) continue;
      let ledger = byKey.get(key);
      if (ledger === undefined) {
        const free = room(key);
        ledger = { id: ledgers.length, key, room: free, needs: [], frees: [], demand: 0, supply: free };
        byKey.set(key, ledger);
        ledgers.push(ledger);
      }
      ledger.demand += amount;
      addStake('needs', bidder, ledger, amount);
    }
    return bidder;
  });
  for (const bidder of bidders) {
    for (const { key, amount } of claimants[bidder.rank]!.frees ?? []) {
      const ledger = byKey.get(key);
      if (ledger === undefined) continue;
      ledger.supply += amount;
      addStake('frees', bidder, ledger, amount);
    }
  }
  return { bidders, ledgers };
}

function addStake(side: 'needs' | 'frees', bidder: Bidder, ledger: Ledger, amount: number): void {
  const ofLedger = ledger[side];
  const slot = ofLedger.length;
  if (slot > 0 && ofLedger[slot - 1]!.bidder === bidder) {
    ofLedger[slot - 1]!.amount += amount;
    return;
  }
  const stake = { bidder, ledger, slot, amount };
  ledger[side] = appended(ofLedger, stake);
  bidder[side] = appended(bidder[side], stake);
}

/** Most lists hold one stake, and a first `push` would reserve space for seventeen. */
function appended(stakes: Stake[], stake: Stake): Stake[] {
  if (stakes.length === 0) return [stake];
  stakes.push(stake);
  return stakes;
}

/** The verdict on a lone claimant with few needs, which takes no ledgers. */
export function fitsAlone({ needs, frees }: Claimant, room: RoomOf): ClaimVerdict {
  let short: string[] | undefined;
  for (let i = 0; i < needs.length; i++) {
    const { key, amount } = needs[i]!;
    if (amount === 0 || amountOf(key, needs, i) > 0) continue;
    const freed = frees === undefined ? 0 : amountOf(key, frees, frees.length);
    if (amountOf(key, needs, needs.length) <= room(key) + freed) continue;
    short ??= [];
    short.push(key);
  }
  return short === undefined ? { ok: true } : { ok: false, code: 'blocked', short };
}

function amountOf(key: string, claims: readonly Claim[], end: number): number {
  let total = 0;
  for (let i = 0; i < end; i++) if (claims[i]!.key === key) total += claims[i]!.amount;
  return total;
}
