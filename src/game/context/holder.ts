import type { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';

/** Whose an entity is to play. Whatever is in a seat's hand is that seat's, whoever owns it. */
export function holderOf({ hands }: Rulebook, world: World, row: number): string | null | undefined {
  const { container } = world.spot(row);
  for (const [seat, ids] of hands) if (ids.includes(container)) return seat;
  return world.entity(row).owner;
}
