import { quote } from '../../../base/errors';
import { planBatch } from '../../../portal/batch';
import type { Entrant } from '../../../portal/chain';
import type { Interest } from '../../../portal/edges';
import type { PortalRejection, PortalRejectionCode } from '../../../portal/types';
import type { Contention } from '../../../rules/claims';
import type { LocationRef, Place } from '../../../space/location';
import type { Entity } from '../../../world/entity';
import type { Play } from '../../context/play';
import { type Landed, ridersWith } from '../carry';
import { sightingOf } from '../sightings';
import { commitPlanned, type Journey } from './commit';
import { entranceOf, passagesFrom } from './passages';
import { WorldPolicy } from './world-policy';

/** An entity that is to go through a portal from where it is. */
export interface Departure extends Landed {
  readonly edgeId?: string | undefined;
  readonly to?: Place | undefined;
  readonly group?: string | undefined;
  readonly priority?: number | undefined;
  /** It has just been put there, and did not ask to go. */
  readonly justLanded?: boolean;
  /** The action is refused unless it passes. */
  readonly isRequired?: boolean;
}

export interface Transits {
  /** Every entrant, riders included, by id. One that passed has an `edgeId`. */
  readonly journeys: ReadonlyMap<string, Journey>;
  readonly rejected: readonly PortalRejection<Entity>[];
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

/** Plans and commits departures at once. Each takes its riders along as one group. Rejections become events. */
export function depart(
  play: Play,
  departures: readonly Departure[],
  contention: Contention = play.rules.contention,
): Transits {
  const { rules, world } = play;
  const journeys = new Map<string, Journey>();
  const entrants: Entrant<Entity>[] = [];

  const enter = (row: number, departure: Departure, group: string | undefined, carrier: Entity | undefined): void => {
    const { edgeId, to, priority, justLanded, isRequired, cause } = departure;
    const entity = world.entity(row);
    const start = sightingOf(world, row);
    const chosenExit = to && { edgeId, place: to };
    journeys.set(entity.id, {
      row,
      carrier,
      chosenExit,
      isRequired,
      cause,
      start,
      at: start,
      trackers: start.identity,
      edgeId: undefined,
    });
    const enteredZone = justLanded === true && world.containerOf(row).kind !== 'board';
    entrants.push({
      entity,
      at: entranceOf(play, row, group !== undefined),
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
    const riders = ridersWith(play, row);
    const group =
      departure.group === undefined ? (riders.length > 0 ? `mount ${row}` : undefined) : `group ${departure.group}`;
    enter(row, departure, group, undefined);
    for (const rider of riders) enter(rider, departure, group, world.entity(row));
  }

  const policy = new WorldPolicy(journeys);
  const index = { leaving: (at: LocationRef, interest?: Interest) => passagesFrom(play, at, interest) };
  const batch = planBatch({ state: play, index, policy, maxPasses: rules.maxPasses }, entrants, contention);
  if (batch.transits.length > 0) commitPlanned(play, batch.transits, journeys, policy);

  const rejected = batch.rejected.map(({ entityId: id, entrant, code: planned, message: detail }) => {
    const code = policy.unpaid?.has(id) ? 'unaffordable' : planned;
    const { start, cause } = journeys.get(id)!;
    const message = `${quote(id)} does not pass: ${REASONS[code]}.`;
    const reason = play.looks.actor | rules.schema.seats.only(entrant.entity.owner);
    play.cascade.record({ type: 'rejected', id, code, message, detail, seenBy: { id: start.identity, reason } }, cause);
    return { entityId: id, entrant, code, message };
  });
  return { journeys, rejected };
}
