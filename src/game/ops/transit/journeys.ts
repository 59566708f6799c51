import { quote } from '../../../base/errors';
import type { Entrant } from '../../../portal/chain';
import type { PortalRejectionCode, PortalTransit } from '../../../portal/types';
import type { LocationRef, Place } from '../../../space/location';
import type { Entity } from '../../../world/entity';
import type { Relocation } from '../../../world/lifecycle';
import type { Mask } from '../../../world/seats';
import type { Cause } from '../../context/cascade';
import type { Play } from '../../context/play';
import { type Landed, ridersWith } from '../carry';
import { type Sighting, sightingOf } from '../sightings';
import type { Crosser } from './world-policy';

/** An entity that is to leave where it is. */
export interface Departure {
  readonly row: number;
  readonly cause: Cause;
  readonly edgeId?: string | undefined;
  readonly to?: Place | undefined;
  readonly group?: string | undefined;
  readonly priority?: number | undefined;
  /** It has just been put there, and did not ask to go. */
  readonly justLanded?: boolean;
  /** The action is refused unless it passes. */
  readonly isRequired?: boolean;
}

/** An entrant, followed through its hops. */
export interface Journey extends Crosser, Landed {
  readonly start: Sighting;
  /** The end of its last hop so far, and who has had it in sight all the way there. */
  at: Sighting;
  trackers: Mask;
  /** The portal that took it first, once it has passed. */
  edgeId: string | undefined;
}

/** Why an entity stays where it is, in the words that seats are told. */
export interface Rejection {
  readonly id: string;
  readonly code: string;
  readonly message: string;
  /** The words are the author's. */
  readonly isAuthored?: boolean;
}

/**
 * What seats are told. The planner's own message names exits and later hops, which may be hidden.
 * A rule can keep these words in state, so stored games depend on them.
 */
const REASONS: Readonly<Record<PortalRejectionCode, string>> = {
  unknown_edge: 'no such portal starts where it is',
  inactive: 'the portal is closed',
  transit_denied: 'the portal does not admit it',
  cycle: 'its route goes round in a loop',
  pass_limit: 'its route has too many hops',
  invalid_destination: 'the portal has no exit for it',
  destination_blocked: 'the way out is blocked or full',
  unaffordable: 'the toll cannot be paid',
  contested: 'others want the same room or purse',
  group_failed: 'its group cannot all go together',
};

export function notPassing(id: string, code: PortalRejectionCode): Rejection {
  return { id, code, message: `${quote(id)} does not pass: ${REASONS[code]}.` };
}

/** Makes entrants of departures, and starts their journeys. Each takes its riders along as one group. */
export function setOut(
  play: Play,
  departures: readonly Departure[],
  locate: (play: Play, row: number, grouped: boolean) => LocationRef,
): { entrants: Entrant<Entity>[]; journeys: Map<string, Journey> } {
  const { world } = play;
  const journeys = new Map<string, Journey>();
  const entrants: Entrant<Entity>[] = [];

  const enter = (row: number, departure: Departure, group: string | undefined, carrier: Entity | undefined): void => {
    const { edgeId, to, priority, justLanded, isRequired, cause } = departure;
    const entity = world.entity(row);
    const start = sightingOf(world, row);
    journeys.set(entity.id, {
      row,
      from: start.place!,
      carrier,
      chosenExit: to && { edgeId, place: to },
      isRequired,
      cause,
      start,
      at: start,
      trackers: start.identity,
      edgeId: undefined,
    });
    const enteredZone = justLanded === true && world.containerOf(row).kind !== 'board';
    entrants.push({ entity, at: locate(play, row, group !== undefined), edgeId, group, priority, enteredZone });
  };

  const leaving = departures.length > 1 ? new Set(departures.map(({ row }) => row)) : undefined;
  for (const departure of departures) {
    const { row } = departure;
    if (leaving?.has(world.spot(row).mount ?? -1)) continue;
    const riders = ridersWith(play, row);
    const group =
      departure.group === undefined ? (riders.length > 0 ? `mount ${row}` : undefined) : `group ${departure.group}`;
    enter(row, departure, group, undefined);
    for (const rider of riders) enter(rider, departure, group, world.entity(row));
  }
  return { entrants, journeys };
}

/** The move that an entrant's last hop stands for. */
export function relocationOf(
  { world }: Play,
  { entityId, entity: form, to, insertion }: PortalTransit<Entity>,
  journeys: ReadonlyMap<string, Journey>,
): Relocation {
  const { row, carrier } = journeys.get(entityId)!;
  const container = world.container(to.container)!;
  const entity = form === world.entity(row) ? undefined : form;
  if (insertion) return { row, container, entity, position: insertion };
  return { row, container, entity, coord: to.coord, mount: carrier && journeys.get(carrier.id)!.row };
}

/** Those who saw the entity set out are told that it stays. Only the actor and its owner are told why. */
export function tellRejection(
  { rules, world, looks, cascade }: Play,
  { id, code, message }: Rejection,
  { row, start, cause }: Pick<Journey, 'row' | 'start' | 'cause'>,
  detail: string = message,
): void {
  const reason = looks.actor | rules.schema.seats.only(world.entity(row).owner);
  cascade.record({ type: 'rejected', id, code, message, detail, seenBy: { id: start.identity, reason } }, cause);
}
