import { quote } from '../../base/errors';
import { isObject } from '../../base/json';
import { leadingRejection } from '../../portal/batch';
import type { Passage } from '../../portal/edges';
import type { Contention } from '../../rules/claims';
import { describePlace, isLocation, type LocationRef, type Place, sameCoord } from '../../space/location';
import type { MovementType } from '../../view/types';
import type { RouteStep } from '../api/transaction';
import type { Play } from '../context/play';
import { carry, type Landed, ridersWith, withRiders } from './carry';
import { scheduleArrival } from './effects';
import { relocationTo } from './entry';
import { depart, type Transits } from './transit/depart';
import type { Departure } from './transit/journeys';
import { isOnEntrance, passagesFrom } from './transit/passages';

/** Sends those that have landed on an entrance through it, all at once. `edgeId` is for the first of them. */
export function enterPortals(
  play: Play,
  landed: readonly Landed[],
  edgeId?: string,
  contention?: Contention,
): Transits | undefined {
  const departures: Departure[] = [];
  for (const { row, cause } of landed) {
    const named = row === landed[0]!.row ? edgeId : undefined;
    const goes = named !== undefined || isOnEntrance(play, row);
    if (goes && play.world.spot(row).mount === undefined)
      departures.push({ row, cause, edgeId: named, justLanded: true });
  }
  if (departures.length === 0) return undefined;

  const transits = depart(play, departures, contention);
  for (const entry of landed) {
    const journey = transits.journeys.get(play.world.entity(entry.row).id);
    if (journey?.edgeId !== undefined) entry.cause = journey.cause;
  }
  return transits;
}

/** Lets portals fire under entities that have been put down, and schedules what they set off where they rest. */
export function land(
  play: Play,
  landed: readonly Landed[],
  edgeId?: string,
  contention?: Contention,
): Transits | undefined {
  const transits = enterPortals(play, landed, edgeId, contention);
  for (const entry of landed) scheduleArrival(play, entry);
  return transits;
}

export function move(play: Play, row: number, to: Place, type: MovementType, edgeId?: unknown): Transits | undefined {
  if (edgeId !== undefined && typeof edgeId !== 'string')
    play.guard.refuse('unknown_edge', `There is no edge ${quote(edgeId)}.`);
  const transits = land(play, carry(play, withRiders(play, relocationTo(play, row, to)), type), edgeId);
  if (edgeId !== undefined && transits?.rejected[0]?.code === 'unknown_edge') requirePassed(play, transits);
  return transits;
}

/** Sends entities through portals at their own request, and schedules what they set off where they rest. */
export function transit(play: Play, departures: readonly Departure[], contention?: Contention): Transits {
  const transits = depart(play, departures, contention);
  if (play.rules.effects.length === 0) return transits;
  const passed = [...transits.journeys.values()].filter(({ edgeId }) => edgeId !== undefined);
  for (const journey of passed.sort((a, b) => a.cause!.id - b.cause!.id)) scheduleArrival(play, journey);
  return transits;
}

export function requirePassed(play: Play, transits: Transits | undefined): void {
  const rejection = leadingRejection(transits?.rejected ?? []);
  if (rejection) play.guard.refuse(rejection.code, rejection.message, rejection.isAuthored);
}

export function mount(play: Play, rider: number, steed: number): void {
  const { world } = play;
  const { id } = world.entity(rider);
  const container = world.containerOf(steed);
  const { coord } = world.spot(steed);
  const canCarry = container.kind === 'board' && rider !== steed && play.names.mountOf(steed) === undefined;
  if (!canCarry || ridersWith(play, rider).length > 0) {
    play.guard.refuse('invalid_mount', 'A mount must stand on a board, and a piece cannot both ride and carry.');
  }
  if (world.spot(rider).mount === steed) play.guard.refuse('invalid_mount', `${quote(id)} rides it already.`);
  land(play, carry(play, [{ row: rider, container, coord, mount: steed }], 'moved'));
}

/** Plays a step that may have come from a client. */
export function follow(play: Play, row: number, step: RouteStep): void {
  const { world } = play;
  const { id } = world.entity(row);
  const illegal = (why: string): never =>
    play.guard.refuse('illegal_step', `${quote(id)} cannot take this step: ${why}.`);
  const kind: unknown = isObject(step) ? step.kind : undefined;
  if (kind !== 'walk' && kind !== 'portal') illegal('it is neither a walk nor a portal');
  if (step.restsAt !== undefined && !isLocation(step.restsAt)) illegal('its restsAt is not a location');

  if (step.kind === 'portal') {
    if (typeof step.edgeId !== 'string') illegal('it names no portal');
    requirePassed(play, transit(play, [{ row, cause: play.cascade.cause, edgeId: step.edgeId, isRequired: true }]));
  } else {
    const to = play.names.place(step.to);
    const board = world.containerOf(row);
    const around =
      board.kind === 'board' && board.id === to.container ? board.layout.neighbors(world.spot(row).coord!) : [];
    if (!around.some((coord) => sameCoord(coord, to.coord))) illegal(`${describePlace(to)} is not next to it`);
    const isNamed = ({ edge, onRequest }: Passage): boolean => edge.id === step.edgeId && !onRequest;
    if (step.edgeId !== undefined && !passagesFrom(play, to as LocationRef).some(isNamed)) {
      illegal(`no portal ${quote(step.edgeId)} fires on entry there`);
    }
    const transits = move(play, row, to, 'moved', step.edgeId);
    // Otherwise, naming a closed portal would be a way to stand on an open one.
    if (step.edgeId !== undefined) requirePassed(play, transits);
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
