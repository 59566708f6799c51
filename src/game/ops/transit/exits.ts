import { mistake, quote } from '../../../base/errors';
import { isObject } from '../../../base/json';
import type { PortalEdge } from '../../../portal/types';
import {
  frozenPlace,
  isPlace,
  type LocationCoord,
  type LocationRef,
  type Place,
  placeKey,
} from '../../../space/location';
import type { Entity } from '../../../world/entity';
import type { SlotZone } from '../../../world/slot-zone';
import { asPlace } from '../../compile/checks';
import { familyOf, networkOf } from '../../compile/network';
import { wayOf } from '../../compile/portals';
import { requireFinished } from '../../context/guard';
import type { Play } from '../../context/play';

/** The player's choice of exit from the portal that it names. */
export interface ChosenExit {
  readonly edgeId: string | undefined;
  readonly place: Place;
}

/** Where a portal lets an entity out: its rule, then the player's choice, then its `place`. Null unless that exists. */
export function exitOf(play: Play, entity: Entity, edge: PortalEdge, chosen: ChosenExit | undefined): Place | null {
  let exit = ruledExit(play, entity, edge);
  if (exit !== null && chosen?.edgeId === edge.id) exit = filledExit(play, exit, edge, chosen.place);
  if (exit !== null && exit.coord === undefined) exit = placedExit(play, entity, edge, exit);
  if (exit === null || !exists(play, exit)) return null;
  return exit === edge.to ? exit : frozenPlace(exit);
}

export function exists({ names }: Play, { container: id, coord }: Place): boolean {
  const container = names.findContainer(id);
  return container !== undefined && (coord === undefined || container.accepts(coord));
}

function ruledExit(play: Play, entity: Entity, edge: PortalEdge): Place | null {
  const { exit } = wayOf(edge);
  if (exit === undefined) return edge.to;
  return orNull(
    asPlace(
      exit === 'ownerHand' ? play.rules.hands.get(entity.owner!)?.[0] : exit(play.names.shown(entity), play.reader),
    ),
  );
}

/** A choice fills in only what the portal leaves open. */
function filledExit({ rules }: Play, exit: Place, edge: PortalEdge, { container, coord }: Place): Place | null {
  const { place, insert } = wayOf(edge);
  const within = container === exit.container || familyOf(rules, container) === exit.container;
  const fixed = exit.coord !== undefined || place !== undefined || insert !== undefined;
  return within && !(fixed && coord !== undefined) ? { container, coord: exit.coord ?? coord } : null;
}

function placedExit(play: Play, entity: Entity, edge: PortalEdge, exit: Place): Place | null {
  const { place } = wayOf(edge);
  if (place === undefined) return exit;
  const coord = place(play.names.shown(entity), play.reader, { id: edge.id, from: edge.from, to: exit });
  return coord === null || coord === undefined ? null : orNull({ container: exit.container, coord });
}

function orNull(place: unknown): Place | null {
  return isPlace(place) ? place : null;
}

/** Why an exit is ruled out, in the author's words. */
export interface Objection {
  readonly code: string;
  readonly message: string;
}

/** Whether a portal's `lands` lets an entity come out at a location. */
export function verdictOfLands(play: Play, entity: Entity, edge: PortalEdge, at: LocationRef): boolean | Objection {
  const { lands } = wayOf(edge);
  if (lands === undefined) return true;
  const verdict: unknown = requireFinished(lands(play.names.shown(entity), play.reader, at));
  // Any other object, such as an entity that the callback found, counts as true.
  if (!isObject(verdict) || 'id' in verdict || !('code' in verdict || 'message' in verdict)) return Boolean(verdict);
  const { code, message } = verdict;
  if (typeof code === 'string' && typeof message === 'string') return { code, message };
  throw mistake(`lands of portal ${quote(edge.id)} gave ${quote(verdict)}. To refuse, give a code and a message.`);
}

/**
 * The planner enters a whole zone at coord 0. Where `lands` or an entrance inside the zone would see that,
 * this gives the position or slot that the entity will really have.
 */
export class ZoneExits {
  private promised: Set<string> | undefined;

  exact(play: Play, row: number, entity: Entity, edge: PortalEdge, exit: Place): Place {
    const { world, rules } = play;
    const { lands, insert } = wayOf(edge);
    if (exit.coord !== undefined || (!lands && !networkOf(rules, world).isPositional(exit.container))) return exit;
    const zone = world.container(exit.container)!;
    if (zone.kind === 'board') return exit;
    if (zone.kind === 'slots') return frozenPlace({ ...exit, coord: this.freeSlot(play, zone, entity, edge) });
    const others = zone.count(world) - (world.spot(row).container === zone.id ? 1 : 0);
    return frozenPlace({ ...exit, coord: insert === 'bottom' ? 0 : others });
  }

  /** With none free, any slot will do: the planner finds it blocked or contested. */
  private freeSlot(play: Play, zone: SlotZone, entity: Entity, edge: PortalEdge): LocationCoord | undefined {
    play.looks.atOrder(zone);
    const places = zone.slots.map((coord) => ({ container: zone.id, coord }));
    const free = places.filter(
      (at) => zone.room(play.world, at.coord) > 0 && verdictOfLands(play, entity, edge, at) === true,
    );
    const slot = free.find((at) => !this.promised?.has(placeKey(at))) ?? free[0] ?? places[0];
    this.promised ??= new Set();
    if (slot) this.promised.add(placeKey(slot));
    return slot?.coord;
  }
}
