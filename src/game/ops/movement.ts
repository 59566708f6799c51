import { quote } from '../../base/errors';
import { leadingRejection } from '../../portal/batch';
import type { Contention } from '../../rules/claims';
import type { Place } from '../../space/location';
import type { MovementType } from '../../view/types';
import type { Play } from '../context/play';
import { carry, type Landed, ridersWith, withRiders } from './carry';
import { scheduleArrival } from './effects';
import { relocationTo } from './entry';
import { depart, type Transits } from './transit/depart';
import type { Departure } from './transit/journeys';
import { isOnEntrance } from './transit/passages';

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
