import type { Pledge } from '../client/fairness';
import type { Terms } from '../client/protocol';
import type { MatchStore } from './stores/store';
import { peopleOf } from './tickets';

/** Stores a seat's share of the seed, unless it has given one. Gives all the shares, and the seats that owe theirs. */
export async function enrol(
  store: MatchStore,
  terms: Terms,
  seat: string | null,
  share: string,
): Promise<{ bytes: Pledge['bytes']; absent: string[] }> {
  const people = peopleOf(terms);
  const shares = await Promise.all(
    people.map((other, index) => {
      const name = `${terms.match}.bytes-${index}`;
      return other === seat ? store.keep(name, share) : store.get(name);
    }),
  );
  return {
    bytes: Object.fromEntries(people.map((other, index) => [other, shares[index] ?? ''])),
    absent: people.filter((_, index) => shares[index] === undefined),
  };
}
