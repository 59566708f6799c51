import { mistake, quote } from '../../../base/errors';
import { put } from '../../../base/json';
import type { PortalEdge, Toll } from '../../../portal/types';
import type { Entity } from '../../../world/entity';
import { seatsInPlay } from '../../../world/seating';
import { accountName } from '../../compile/catalogue';
import { amountsOf, wayOf } from '../../compile/portals';
import { requireFinished } from '../../context/guard';
import type { Play } from '../../context/play';
import { SeenLookup } from '../../context/seen-lookup';

/** What it costs an entity to cross an edge, by account. */
export function tollOf(play: Play, entity: Entity, edge: PortalEdge): Toll | undefined {
  const { toll } = wayOf(edge);
  if (toll === undefined) return undefined;
  const amounts = typeof toll === 'function' ? toll(play.names.shown(entity), play.reader) : toll;
  const due = amountsOf(play.rules, amounts, `the toll of portal ${quote(edge.id)}`).filter(([, amount]) => amount > 0);
  const named = due.length > 0 ? payerOf(play, entity, edge) : undefined;
  const payer = seatsInPlay(play.world).find((seat) => seat === named);
  const charges: Record<string, number> = {};
  for (const [resource, amount] of due) put(charges, accountName(play.rules, resource, payer), amount);
  return charges;
}

function payerOf(play: Play, entity: Entity, edge: PortalEdge): string | null | undefined {
  const { payer = 'owner' } = wayOf(edge);
  if (payer === 'owner') return entity.owner;
  if (payer === 'actor') return actorOf(play, entity);
  if (typeof payer === 'string') return payer;
  const seat = requireFinished(payer(play.names.shown(entity), play.reader, actorOf(play, entity)));
  if (seat === null || seat === undefined || play.rules.schema.seats.bitOf(seat) !== 0) return seat;
  throw mistake(`the payer of portal ${quote(edge.id)} gave ${quote(seat)}. Return a seat, or null for none.`);
}

/** A route is for the seat on whose knowledge it is found, or else for the one that is likeliest to follow it. */
function actorOf({ seat, world, names }: Play, entity: Entity): string | null {
  if (!(names instanceof SeenLookup)) return seat;
  const { seats } = world.schema;
  const viewer = seats.names.find((name) => seats.bitOf(name) === names.viewer);
  return viewer ?? entity.owner ?? world.field('turn')?.seat ?? seatsInPlay(world)[0]!;
}
