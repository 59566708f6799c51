import { mistake, quote, requireInteger, requireKnownKeys } from '../../base/errors';
import { seatsInPlay } from '../../world/seating';
import type { Outcome } from '../../world/state';
import { entriesOf, listOf } from '../compile/checks';
import type { Play } from '../context/play';

type BySeat = Readonly<Record<string, number>>;

/** Ranks follow from scores, and winners from ranks, unless they are given. */
export function finish({ world, names }: Play, outcome: Partial<Outcome>): void {
  requireKnownKeys(outcome, ['winners', 'reason', 'ranks', 'scores'], 'an outcome');
  const { reason } = outcome;
  if (reason !== undefined && typeof reason !== 'string')
    throw mistake(`an outcome's reason is a string, not ${quote(reason)}.`);
  const bySeat = (key: 'ranks' | 'scores', checked: (value: unknown, what: string) => number): BySeat | undefined => {
    const entries = entriesOf(outcome[key], `an outcome's ${key}`);
    const values = entries.map(([seat, value]) => [names.seat(seat), checked(value, `in ${key}, ${quote(seat)}`)]);
    return outcome[key] && Object.fromEntries(values);
  };
  const scores = bySeat('scores', requireScore);
  const ranks = bySeat('ranks', (rank, what) => requireInteger(rank, 1, what)) ?? (scores && ranksBy(scores));
  const given = outcome.winners ?? (ranks && seatsInPlay(world).filter((seat) => ranks[seat] === 1));
  if (given === undefined)
    throw mistake('an outcome needs a list of winners, ranks or scores. A draw has winners: [].');
  const winners = listOf(given, "an outcome's winners").map((seat) => names.seat(seat));
  world.setField('outcome', {
    ...(ranks && { ranks }),
    ...(reason !== undefined && { reason }),
    ...(scores && { scores }),
    winners,
  });
}

function requireScore(score: unknown, what: string): number {
  if (Number.isFinite(score)) return (score as number) + 0;
  throw mistake(`${what} must have a finite number, not ${quote(score)}.`);
}

/** The highest score is first, and equal scores share a rank. */
function ranksBy(scores: BySeat): BySeat {
  const all = Object.values(scores);
  const rankOf = (score: number): number => 1 + all.filter((other) => other > score).length;
  return Object.fromEntries(Object.entries(scores).map(([seat, score]) => [seat, rankOf(score)]));
}
