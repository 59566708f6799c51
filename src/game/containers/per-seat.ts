import { mistake, quote } from '../../base/errors';
import type { LocationCoord } from '../../space/location';
import type { ContainerSpec, PerSeat } from '../api/container-spec';

/** One container for every seat. Under the key `hand`, the seat `north` gets `northHand`. */
export function perSeat<Kind extends 'board' | 'zone' | 'slots', Coord extends LocationCoord>(
  container: ContainerSpec<Kind, string, Coord> | ((seat: string) => ContainerSpec<Kind, string, Coord>),
): PerSeat<Kind, Coord> {
  const specOf = (seat: string): ContainerSpec<Kind, string, Coord> => {
    const spec = typeof container === 'function' ? container(seat) : container;
    if (!['board', 'zone', 'slots'].includes(spec?.kind)) {
      throw mistake(`perSeat needs a board or a zone, as in perSeat(hand) or perSeat(deck()), not ${quote(spec)}.`);
    }
    return { ...spec, seat };
  };
  // `kind` is there for the types. What counts is that of each seat's container.
  return { perSeat: specOf } as unknown as PerSeat<Kind, Coord>;
}
