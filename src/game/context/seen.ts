import { SPECTATOR } from '../../world/seats';
import type { World } from '../../world/world';
import type { Seen } from '../api/reader';
import type { AnyTypes } from '../api/types';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from './guard';
import { Reader } from './reader';
import { SeenLookup } from './seen-lookup';

/** The reads on what one seat sees, or without a seat on what a spectator does. */
export function seenBy(
  rules: Rulebook,
  world: World,
  seat: string | null,
  guard?: Guard,
): Seen<AnyTypes, string | null> {
  const viewer = seat === null ? SPECTATOR : rules.schema.seats.bitOf(seat);
  return Object.assign(new Reader(new SeenLookup(rules, world, viewer, guard)), { seat });
}

/** Whose an entity is to play. Whatever is in a seat's hand is that seat's, whoever owns it. */
export function holderOf({ hands }: Rulebook, world: World, row: number): string | null | undefined {
  const { container } = world.spot(row);
  for (const [seat, ids] of hands) if (ids.includes(container)) return seat;
  return world.entity(row).owner;
}
