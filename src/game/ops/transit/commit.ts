import { mistake, quote } from '../../../base/errors';
import { frozenJson, sortedEntries, thaw } from '../../../base/json';
import { commitTransits, requireReserved, transformed } from '../../../portal/commit';
import type { PortalEdge, PortalTransit } from '../../../portal/types';
import type { ResourceChange } from '../../../rules/resources';
import type { Entity } from '../../../world/entity';
import { type Relocation, relocate } from '../../../world/lifecycle';
import { seatsInPlay } from '../../../world/seating';
import { NOBODY } from '../../../world/seats';
import { markPassengersStale } from '../../../world/visibility';
import type { World } from '../../../world/world';
import { entityProblem } from '../../compile/checks';
import { plainEdge, wayOf } from '../../compile/portals';
import type { Play } from '../../context/play';
import { rederive } from '../rederive';
import { transact } from '../resources';
import { movementEvent, type Sighting, sightingOf } from '../sightings';
import { write } from '../write';
import { type Journey, relocationOf } from './journeys';
import { formPast, type WorldPolicy } from './world-policy';

const FOOTPRINT_FIX = 'Put the footprint in "becomes", not in "transform".';

type Transit = PortalTransit<Entity>;

/** Commits planned transits in one producer, together with any writes that were waiting, and then tells of them. */
export function commitPlanned(
  play: Play,
  planned: readonly Transit[],
  journeys: ReadonlyMap<string, Journey>,
  policy: WorldPolicy,
): void {
  const journeyOf = ({ entityId }: Transit): Journey => journeys.get(entityId)!;
  const arrivals = planned.filter(({ final }) => final).map(journeyOf);
  let transits = planned;
  const change = (): void => {
    transits = produce(play, planned, journeys, policy);
  };
  write(
    play,
    arrivals.map(({ row }) => row),
    change,
    () => {
      for (const transit of transits) recordHop(play, transit, journeyOf(transit));
      return arrivals.map(({ cause }) => cause);
    },
  );
}

/** Gives the transits with each entity in the form that it leaves the hop in. */
function produce(
  play: Play,
  planned: readonly Transit[],
  journeys: ReadonlyMap<string, Journey>,
  policy: WorldPolicy,
): readonly Transit[] {
  const { world } = play;
  if (world.hypothetical) {
    // A search may not run transforms, so it goes by `becomes` alone.
    const transits = transformed(planned, { transform: formPast });
    apply(play, transits, journeys);
    return transits;
  }
  const transform = (entity: Entity, edge: PortalEdge): Entity => formOnArrival(play, entity, edge);
  const checkArrival = (transit: Transit): void => {
    if (transit.entity !== world.entity(journeys.get(transit.entityId)!.row))
      requireReserved(transit, policy, FOOTPRINT_FIX);
  };
  if (world.under) {
    const transits = transformed(planned, { transform });
    for (const transit of transits) if (transit.final) checkArrival(transit);
    apply(play, transits, journeys);
    return transits;
  }
  const commit = commitTransits(
    world.base,
    planned,
    {
      transform,
      commit: (_draft, all) => apply(play, all, journeys),
      rederive(draft) {
        rederive(play);
        world.writeTo(draft);
      },
    },
    checkArrival,
  );
  world.advance(commit);
  return commit.transits;
}

function formOnArrival(play: Play, entity: Entity, edge: PortalEdge): Entity {
  const { transform } = wayOf(edge);
  let form = formPast(entity, edge);
  if (transform !== undefined)
    form = frozenJson(transform(thaw(form), plainEdge(edge)), `the transform of portal ${quote(edge.id)}`);
  const problem = form === entity ? undefined : entityProblem(play.rules, form, seatsInPlay(play.world));
  if (problem) throw mistake(`past portal ${quote(edge.id)}, ${quote(entity.id)} is not valid: ${problem}.`);
  return form;
}

function apply(play: Play, transits: readonly Transit[], journeys: ReadonlyMap<string, Journey>): void {
  const { world } = play;
  const moves: Relocation[] = [];
  const tolls: ResourceChange[] = [];
  for (const transit of transits) {
    if (transit.toll)
      for (const [account, amount] of sortedEntries(transit.toll)) tolls.push({ account, amount: -amount });
    if (!transit.final) continue;
    const move = relocationOf(play, transit, journeys);
    if (transit.entity.owner !== world.entity(move.row).owner) markPassengersStale(world, move.row);
    moves.push(move);
  }
  const refused = relocate(world, moves);
  if (refused) throw mistake(`a portal's rules gave a plan that does not fit: ${refused.message}`);
  if (tolls.length > 0) transact(play, tolls);
}

/**
 * Passing through a place shows an entity to nobody who did not already have it in sight,
 * and a zone on the way is named only to those who know who is passing.
 */
function recordHop(play: Play, transit: Transit, journey: Journey): void {
  const end = sightingOf(play.world, journey.row);
  const knowers = journey.trackers | (transit.final ? end.identity : end.identity & journey.start.identity);
  const to = transit.final ? end : passingSighting(play.world, transit);
  const isInZone = ({ container }: { container: string }): boolean => play.world.container(container)?.kind !== 'board';
  const veil = (sighting: Sighting): Sighting => ({ ...sighting, presence: sighting.presence & knowers });

  const from = journey.at !== journey.start && isInZone(transit.from) ? veil(journey.at) : journey.at;
  const shown = !transit.final && isInZone(transit.to) ? veil(to) : to;
  journey.cause = play.cascade.record(
    movementEvent('transit', transit.entityId, from, shown, transit.edge.id, knowers),
    journey.cause,
  );
  journey.edgeId ??= transit.edge.id;
  journey.trackers &= to.identity;
  journey.at = to;
}

function passingSighting(world: World, { entity, to, insertion }: Transit): Sighting {
  const container = world.container(to.container)!;
  const [identity, presence] = container.visibilityOf(world, entity, to.coord, NOBODY, false);
  const place = insertion && insertion.mode !== 'slot' ? { container: to.container } : to;
  return { place, identity, presence, coord: container.orderViewers };
}
