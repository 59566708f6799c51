import { mistake, quote } from '../base/errors';
import { allowance } from '../space/rounding';
import { Dispute } from './claims-dispute';
import { type Claim, type Claimant, type ClaimVerdict, fitsAlone, openLedgers, type RoomOf } from './claims-ledger';
import { settleByPriority } from './claims-priority';

export type { Claim, Claimant, ClaimVerdict };

/** When claims exceed the room, `all-fail` rejects everyone involved and `priority` serves them in order. */
export type Contention = 'all-fail' | 'priority';

/** Up to this many needs, comparing them pair by pair is cheaper than a map. */
const FEW_NEEDS = 8;

/** Room with a margin for rounding, so that 0.1 and 0.2 fit in 0.3. */
export function leeway(room: number): number {
  return allowance(room, 1024);
}

/**
 * Decides who gets limited room: one verdict for each claimant, who are given in priority order.
 * `room(key)` is the free room with every claimant still in its place, and is asked at most once per key.
 * The granted claims always fit together, counting only what the granted claimants free.
 */
export function arbitrateClaims(
  claimants: readonly Claimant[],
  options: { room(key: string): number; contention?: Contention },
): ClaimVerdict[] {
  if (typeof options?.room !== 'function') throw mistake('arbitrateClaims needs options.room, a function of a key.');
  const { contention = 'all-fail' } = options;
  if (contention !== 'all-fail' && contention !== 'priority') {
    throw mistake(`contention is ${quote(contention)}. Use "all-fail" or "priority".`);
  }
  checkClaimants(claimants);
  if (claimants.some(hasFraction)) claimants = withLeeway(claimants);
  const room: RoomOf = (key) => {
    const free = options.room(key);
    if (typeof free === 'number' && !Number.isNaN(free)) return leeway(free);
    throw mistake(`the room for ${quote(key)} is ${quote(free)}. Return a number, or Infinity for no limit.`);
  };

  if (claimants.length === 1 && claimants[0]!.needs.length <= FEW_NEEDS) return [fitsAlone(claimants[0]!, room)];

  const { bidders, ledgers } = openLedgers(claimants, room);
  if (ledgers.some((ledger) => ledger.demand > ledger.supply)) {
    const dispute = new Dispute(bidders, ledgers);
    if (dispute.blockHopeless(ledgers).length < bidders.length) {
      if (contention === 'priority') settleByPriority(dispute);
      else dispute.failAllContested();
    }
  }
  return bidders.map((bidder) => bidder.rejection ?? { ok: true });
}

const isFraction = ({ amount }: Claim): boolean => !Number.isInteger(amount);
const hasFraction = ({ needs, frees }: Claimant): boolean => needs.some(isFraction) || !!frees?.some(isFraction);

/** What is freed gets the room's margin too, except of keys that are counted in whole numbers, whose sums stay exact. */
function withLeeway(claimants: readonly Claimant[]): Claimant[] {
  const fractions = claimants.flatMap(({ needs, frees = [] }) => [...needs, ...frees].filter(isFraction));
  const inexact = new Set(fractions.map(({ key }) => key));
  const widen = ({ key, amount }: Claim): Claim => ({ key, amount: inexact.has(key) ? leeway(amount) : amount });
  return claimants.map(({ needs, frees = [] }) => ({ needs, frees: frees.map(widen) }));
}

function checkClaimants(claimants: readonly Claimant[]): void {
  if (!Array.isArray(claimants)) throw mistake(`claimants is ${quote(claimants)}. Use an array of { needs, frees? }.`);
  for (let index = 0; index < claimants.length; index++) {
    const claimant: Claimant = claimants[index];
    checkClaims(claimant?.needs, index, 'needs');
    if (claimant.frees !== undefined) checkClaims(claimant.frees, index, 'frees');
  }
}

function checkClaims(claims: readonly Claim[], index: number, field: string): void {
  if (!Array.isArray(claims)) {
    throw mistake(`claimants[${index}].${field} is ${quote(claims)}. Use an array of { key, amount }.`);
  }
  for (let i = 0; i < claims.length; i++) {
    const claim: Claim = claims[i];
    if (typeof claim?.key !== 'string')
      throw mistake(`claimants[${index}].${field}[${i}].key is ${quote(claim?.key)}. Use a string.`);
    if (!Number.isFinite(claim.amount) || claim.amount < 0) {
      throw mistake(
        `claimants[${index}].${field}[${i}].amount is ${quote(claim.amount)}. Use a finite number, 0 or more.`,
      );
    }
  }
}
