import { quote } from '../../../base/errors';
import { isObject } from '../../../base/json';
import { isPlace, samePlace } from '../../../space/location';
import { NO_ROW } from '../../../world/state';
import type { TransitRequest } from '../../api/transaction';
import { asPlace } from '../../compile/checks';
import { noSuchEntity } from '../../context/lookup';
import type { Play } from '../../context/play';
import type { Departure, Rejection } from './journeys';

/** What is asked for: a transit that must pass, one that may not, or a plain move. */
type Asking = 'transit' | 'attempt' | 'move';

/** Sorts requests, which may have come from clients, into those that can be planned and those that cannot. */
export function readRequests(
  play: Play,
  requests: readonly TransitRequest[],
  asking: Asking,
): { departures: Departure[]; invalid: Rejection[] } {
  if (!Array.isArray(requests))
    play.guard.refuse(
      'invalid_request',
      `${asking === 'move' ? 'Moves' : 'Transit requests'} must be a list, not ${quote(requests)}.`,
    );
  let departures: Departure[] = [];
  const invalid: Rejection[] = [];
  const spoiled = new Set<unknown>();
  const named = requests.length > 1 ? new Map<number, Departure>() : undefined;

  for (const request of requests as readonly TransitRequest[]) {
    const row = play.names.find(request?.id);
    const problem =
      row === null
        ? noSuchEntity(request?.id)
        : named?.has(row)
          ? 'An entity is named twice.'
          : problemOf(request, asking);
    if (row !== null && problem === undefined) {
      const { edgeId, to, group, priority } = request;
      const departure = {
        row,
        cause: play.cascade.cause,
        edgeId,
        to: asPlace(to) as Departure['to'],
        group,
        priority,
        isRequired: asking === 'transit',
      };
      named?.set(row, departure);
      departures.push(departure);
      continue;
    }
    const id = typeof request?.id === 'string' ? request.id : quote(request?.id);
    invalid.push({ id, code: row === null ? 'unknown_entity' : 'invalid_request', message: problem! });
    if (request?.group !== undefined) spoiled.add(request.group);
  }

  const drop = (isAtFault: (departure: Departure) => boolean, code: string, message: string): void => {
    departures = departures.filter((departure) => {
      if (!isAtFault(departure)) return true;
      invalid.push({ id: play.world.entity(departure.row).id, code, message });
      if (departure.group !== undefined) spoiled.add(departure.group);
      return false;
    });
  };
  if (named !== undefined) {
    const mountOf = ({ row }: Departure): Departure | undefined => named.get(play.world.spot(row).mount ?? NO_ROW);
    drop(
      (rider) => !asksTheSame(rider, mountOf(rider) ?? rider),
      'invalid_request',
      'A rider goes with its mount, so it cannot ask for anything else.',
    );
  }
  if (spoiled.size > 0)
    drop(({ group }) => spoiled.has(group), 'group_failed', 'Another request of its group is not valid.');
  return { departures, invalid };
}

/** A rule's list of rejections. */
export function reported(rejections: readonly Rejection[]): Rejection[] {
  return rejections.map(({ id, code, message }) => ({ id, code, message }));
}

function asksTheSame(a: Departure, b: Departure): boolean {
  return a.edgeId === b.edgeId && a.group === b.group && (a.to && b.to ? samePlace(a.to, b.to) : a.to === b.to);
}

const REQUEST_KEYS = ['id', 'edgeId', 'to', 'group', 'priority'];

function problemOf(request: TransitRequest, asking: Asking): string | undefined {
  const { edgeId, to, group, priority } = request;
  const stray = isObject(request) ? Object.keys(request).filter((key) => !REQUEST_KEYS.includes(key)) : [];
  if (asking === 'move' && (stray.length > 0 || edgeId !== undefined || to === undefined))
    return 'A move is { id, to, group?, priority? }.';
  if (stray.length > 0) return `A transit request has no field ${quote(stray.sort()[0])}.`;
  if (edgeId !== undefined && typeof edgeId !== 'string') return `There is no edge ${quote(edgeId)}.`;
  if (to !== undefined && !isPlace(asPlace(to))) return `${quote(to)} is not a container or a location.`;
  if (asking !== 'move' && to !== undefined && edgeId === undefined)
    return 'A choice of exit needs the edgeId of its portal.';
  if (group !== undefined && typeof group !== 'string') return `A group is a string, not ${quote(group)}.`;
  return priority === undefined || Number.isFinite(priority)
    ? undefined
    : `A priority is a number, not ${quote(priority)}.`;
}
