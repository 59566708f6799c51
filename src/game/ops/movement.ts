import { quote } from '../../base/errors';
import { isObject } from '../../base/json';
import { leadingRejection } from '../../portal/batch';
import type { Contention } from '../../rules/claims';
import { describePlace, isLocation, type LocationRef, type Place, sameCoord } from '../../space/location';
import type { MovementType } from '../../view/types';
import type { RouteStep } from '../api/transaction';
import { networkOf } from '../compile/network';
import type { Play } from '../context/play';
import { carry, type Landed, relocationTo, withRiders } from './carry';
import { scheduleArrival } from './effects';
import { type Crossings, type Departure, depart, isOnEntrance } from './transit/depart';

/** Sends those that have landed on an entrance through it, all at once. `edgeId` is for the first of them. */
export function enterPortals(
  play: Play,
  landed: readonly Landed[],
  edgeId?: string,
  contention?: Contention,
): Crossings | undefined {
  const departures: Departure[] = [];
  for (const { row, cause } of landed) {
    const named = row === landed[0]!.row ? edgeId : undefined;
    const goes = named !== undefined || isOnEntrance(play, row);
    if (goes && play.world.spot(row).mount === undefined)
      departures.push({ row, cause, edgeId: named, justLanded: true });
  }
  if (departures.length === 0) return undefined;

  const crossings = depart(play, departures, contention);
  for (const entry of landed) {
    const journey = crossings.journeys.get(play.world.entity(entry.row).id);
    if (journey?.edgeId !== undefined) entry.cause = journey.cause;
  }
  return crossings;
}

/** Lets portals fire under entities that have been put down, and schedules what they set off where they rest. */
export function land(play: Play, landed: readonly Landed[], edgeId?: string): Crossings | undefined {
  const crossings = enterPortals(play, landed, edgeId);
  for (const entry of landed) scheduleArrival(play, entry);
  return crossings;
}

export function move(play: Play, row: number, to: Place, type: MovementType, edgeId?: unknown): Crossings | undefined {
  if (edgeId !== undefined && typeof edgeId !== 'string')
    play.refuse('unknown_edge', `There is no edge ${quote(edgeId)}.`);
  const crossings = land(play, carry(play, withRiders(play, relocationTo(play, row, to)), type), edgeId);
  if (edgeId !== undefined && crossings?.rejected[0]?.code === 'unknown_edge') requirePassed(play, crossings);
  return crossings;
}

/** Sends entities through portals at their own request, and schedules what they set off where they rest. */
export function transit(play: Play, departures: readonly Departure[], contention?: Contention): Crossings {
  const crossings = depart(play, departures, contention);
  if (play.rules.effects.length === 0) return crossings;
  const passed = [...crossings.journeys.values()].filter(({ edgeId }) => edgeId !== undefined);
  for (const journey of passed.sort((a, b) => a.cause!.id - b.cause!.id)) scheduleArrival(play, journey);
  return crossings;
}

export function requirePassed(play: Play, crossings: Crossings | undefined): void {
  const rejection = leadingRejection(crossings?.rejected ?? []);
  if (rejection) play.refuseAbout(rejection.entityId, rejection);
}

export function mount(play: Play, rider: number, steed: number): void {
  const { world } = play;
  const { id } = world.entity(rider);
  const container = world.containerOf(steed);
  const { coord, mount: below } = world.spot(steed);
  if (container.kind !== 'board' || rider === steed || below !== undefined || world.ridersOf(rider).length > 0) {
    play.refuse('invalid_mount', 'A mount must stand on a board, and a piece cannot both ride and carry.');
  }
  if (world.spot(rider).mount === steed)
    play.refuseAbout(id, { code: 'invalid_mount', message: `${quote(id)} rides it already.` });
  land(play, carry(play, [{ row: rider, container, coord, mount: steed }], 'moved'));
}

/** Plays a step that may have come from a client. */
export function follow(play: Play, row: number, step: RouteStep): void {
  const { world } = play;
  const { id } = world.entity(row);
  const illegal = (why: string): never =>
    play.refuseAbout(id, { code: 'illegal_step', message: `${quote(id)} cannot take this step: ${why}.` });
  const kind: unknown = isObject(step) ? step.kind : undefined;
  if (kind !== 'walk' && kind !== 'portal') illegal('it is neither a walk nor a portal');
  if (step.restsAt !== undefined && !isLocation(step.restsAt)) illegal('its restsAt is not a location');

  if (step.kind === 'portal') {
    if (typeof step.edgeId !== 'string') illegal('it names no portal');
    requirePassed(play, transit(play, [{ row, cause: play.cause, edgeId: step.edgeId }]));
  } else {
    const to = play.place(step.to);
    const board = world.containerOf(row);
    const around =
      board.kind === 'board' && board.id === to.container ? board.layout.neighbors(world.spot(row).coord!) : [];
    if (!around.some((coord) => sameCoord(coord, to.coord))) illegal(`${describePlace(to)} is not next to it`);
    const entrances = networkOf(play.rules, world).leaving(to as LocationRef);
    if (step.edgeId !== undefined && !entrances.some(({ edge, onRequest }) => edge.id === step.edgeId && !onRequest)) {
      illegal(`no portal ${quote(step.edgeId)} fires on entry there`);
    }
    const crossings = move(play, row, to, 'moved', step.edgeId);
    // Otherwise, naming a closed portal would be a way to stand on an open one.
    if (step.edgeId !== undefined) requirePassed(play, crossings);
  }

  const { container, coord } = world.spot(row);
  const { restsAt } = step;
  if (
    restsAt !== undefined &&
    (restsAt.container !== container || (coord !== undefined && !sameCoord(coord, restsAt.coord)))
  ) {
    illegal(`it would not come to rest in ${describePlace(restsAt)}`);
  }
}
