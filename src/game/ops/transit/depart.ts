import { quote } from '../../../base/errors';
import { planBatch } from '../../../portal/batch';
import { type Entrant, firesOnEntry } from '../../../portal/chain';
import type { PortalRejection, PortalRejectionCode } from '../../../portal/types';
import type { Contention } from '../../../rules/claims';
import type { LocationRef, Place } from '../../../space/location';
import type { Entity } from '../../../world/entity';
import { type Network, networkOf } from '../../compile/network';
import type { Play } from '../../context/play';
import type { Landed } from '../carry';
import { gatesUnder } from '../gates';
import { sightingOf } from '../sightings';
import { commitPlanned, type Journey } from './commit';
import { WorldPolicy } from './world-policy';

/** An entity that is to go through a portal from where it is. */
export interface Departure extends Landed {
  readonly edgeId?: string | undefined;
  readonly to?: Place | undefined;
  readonly group?: string | undefined;
  readonly priority?: number | undefined;
  /** It has just been put there, and did not ask to go. */
  readonly justLanded?: boolean;
}

export interface Crossings {
  /** Every entrant, riders included, by id. One that passed has an `edgeId`. */
  readonly journeys: ReadonlyMap<string, Journey>;
  readonly rejected: readonly PortalRejection<Entity>[];
}

/** What seats are told. The planner's own message names exits and later hops, which may be hidden. */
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

/** An entity's location as the planner needs it. A position in a list is counted only if it could matter. */
export function entranceOf({ world }: Play, network: Network, row: number, grouped = false): LocationRef {
  const { container, coord } = world.spot(row);
  if (coord !== undefined) return { container, coord };
  return grouped || network.isPositional(container) ? world.locationOf(row) : { container, coord: 0 };
}

/** Whether any portal, open or not, would take an entity that has just been put where it is. */
export function isOnEntrance(play: Play, row: number): boolean {
  const network = networkOf(play.rules, play.world);
  if (network.size === 0) return false;
  const passages = network.leaving(entranceOf(play, network, row), 'enter');
  return (
    passages.length > 0 &&
    passages.some((passage) => firesOnEntry(passage, play.world.containerOf(row).kind !== 'board'))
  );
}

/** Plans and commits departures at once. Each takes its riders along as one group. Rejections become events. */
export function depart(
  play: Play,
  departures: readonly Departure[],
  contention: Contention = play.rules.contention,
): Crossings {
  const { rules, world } = play;
  const index = networkOf(rules, world);
  const journeys = new Map<string, Journey>();
  const entrants: Entrant<Entity>[] = [];

  const enter = (row: number, departure: Departure, group: string | undefined, carrier: Entity | undefined): void => {
    const { edgeId, to, priority, justLanded, cause } = departure;
    const entity = world.entity(row);
    const start = sightingOf(world, row);
    const choice = to && { edgeId, place: to };
    const gatesLeft = gatesUnder(play, row);
    journeys.set(entity.id, {
      row,
      carrier,
      choice,
      cause,
      start,
      gatesLeft,
      at: start,
      trackers: start.identity,
      edgeId: undefined,
    });
    const enteredZone = justLanded === true && world.containerOf(row).kind !== 'board';
    entrants.push({
      entity,
      at: entranceOf(play, index, row, group !== undefined),
      edgeId,
      group,
      priority,
      enteredZone,
    });
  };

  const leaving = departures.length > 1 ? new Set(departures.map(({ row }) => row)) : undefined;
  for (const departure of departures) {
    const { row } = departure;
    if (leaving?.has(world.spot(row).mount ?? -1)) continue;
    const riders = world.ridersOf(row);
    const group =
      departure.group === undefined ? (riders.length > 0 ? `mount ${row}` : undefined) : `group ${departure.group}`;
    enter(row, departure, group, undefined);
    for (const rider of riders) enter(rider, departure, group, world.entity(row));
  }

  const terrain = { state: play, index, policy: new WorldPolicy(journeys), maxPasses: rules.maxPasses };
  const batch = planBatch(terrain, entrants, contention);
  if (batch.transits.length > 0) commitPlanned(play, batch.transits, journeys, terrain.policy);

  const rejected = batch.rejected.map(({ entityId: id, entrant, code, message: detail }) => {
    const { start, cause } = journeys.get(id)!;
    const message = `${quote(id)} does not pass: ${REASONS[code]}.`;
    const reason = play.actor | rules.schema.seats.only(entrant.entity.owner);
    play.record({ type: 'rejected', id, code, message, detail, seenBy: { id: start.identity, reason } }, cause);
    return { entityId: id, entrant, code, message };
  });
  return { journeys, rejected };
}
