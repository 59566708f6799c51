// The writes that take a list of requests and settle them on one set of claims.
import type { Contention } from '../../rules/claims';
import { frozenPlace } from '../../space/location';
import type { MoveReport, MoveRequest, TransitReport, TransitRequest } from '../api/transaction';
import type { TransitQueue } from '../context/cascade';
import type { Play } from '../context/play';
import { carry } from './carry';
import { land, requirePassed, transit } from './movement';
import { sightingOf } from './sightings';
import { type Departure, tellRejection } from './transit/journeys';
import { planMoves } from './transit/plain-moves';
import { readRequests, reported } from './transit/requests';

export function transitAll(play: Play, requests: readonly TransitRequest[], contention?: Contention): void {
  requirePassed(play, transit(play, validRequests(play, requests), contention));
}

export function tryTransit(play: Play, requests: readonly TransitRequest[], contention?: Contention): TransitReport {
  const { departures, invalid } = readRequests(play, requests, 'attempt');
  const { journeys, rejected } = transit(play, departures, contention);
  return {
    passed: [...journeys].flatMap(([id, { edgeId }]) => (edgeId === undefined ? [] : [id])),
    rejected: reported([...invalid, ...rejected]),
  };
}

/** Keeps requests for the plan of the next wave. An entity's first request stands. */
export function queueTransit(play: Play, requests: readonly TransitRequest[]): void {
  const { world, cascade } = play;
  for (const { row, cause, edgeId, to, group, priority } of validRequests(play, requests)) {
    const { id } = world.entity(row);
    const queue = cascade.transitQueue((all) => planQueued(play, all));
    if (!queue.has(id)) queue.set(id, { request: { id, edgeId, to: to && frozenPlace(to), group, priority }, cause });
  }
}

/** The requests are read again, since a piece may have been removed, or got on a mount, while it waited. */
function planQueued(play: Play, queue: TransitQueue): void {
  const { world } = play;
  const requests = [...queue.values()].map(({ request }) => request);
  const { departures, invalid } = readRequests(play, requests, 'attempt');
  for (const rejection of invalid) {
    const row = world.rowOf(rejection.id);
    const { cause } = queue.get(rejection.id)!;
    if (row !== null) tellRejection(play, rejection, { row, start: sightingOf(world, row), cause });
  }
  transit(
    play,
    departures.map((departure) => ({ ...departure, cause: queue.get(world.entity(departure.row).id)!.cause })),
  );
}

export function moveAll(
  play: Play,
  requests: readonly MoveRequest[],
  contention: Contention = play.rules.contention,
): MoveReport {
  const { departures, invalid } = readRequests(play, requests, 'move');
  const { moves, moved, rejected } = planMoves(play, departures, contention);
  land(play, carry(play, moves, 'moved'), undefined, contention);
  return { moved, rejected: reported([...invalid, ...rejected]) };
}

function validRequests(play: Play, requests: readonly TransitRequest[]): Departure[] {
  const { departures, invalid } = readRequests(play, requests, 'transit');
  if (invalid[0]) play.guard.refuse(invalid[0].code, invalid[0].message);
  return departures;
}
