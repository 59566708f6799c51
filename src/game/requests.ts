import { quote } from '../base/errors';
import { isObject } from '../base/json';
import { isPlace } from '../space/location';
import type { TransitReport, TransitRequest } from './api';
import { asPlace } from './checks';
import type { Play } from './play';
import { noSuchEntity } from './reader';
import type { Departure } from './transit';

export type RequestRejection = TransitReport['rejected'][number];

/** Sorts requests, which may have come from clients, into those that can be planned and those that cannot. */
export function readRequests(
  play: Play,
  requests: readonly TransitRequest[],
): { departures: Departure[]; invalid: RequestRejection[] } {
  if (!Array.isArray(requests))
    play.refuse('invalid_request', `Transit requests must be a list, not ${quote(requests)}.`);
  let departures: Departure[] = [];
  const invalid: RequestRejection[] = [];
  const spoiled = new Set<unknown>();
  const named = requests.length > 1 ? new Set<number>() : undefined;

  for (const request of requests as readonly TransitRequest[]) {
    const row = play.find(request?.id);
    const problem =
      row === null ? noSuchEntity(request?.id) : named?.has(row) ? 'An entity is named twice.' : problemOf(request);
    if (row !== null && problem === undefined) {
      const { edgeId, to, group, priority } = request;
      named?.add(row);
      departures.push({ row, cause: play.cause, edgeId, to: asPlace(to) as Departure['to'], group, priority });
      continue;
    }
    const id = typeof request?.id === 'string' ? request.id : quote(request?.id);
    invalid.push({ id, code: row === null ? 'unknown_entity' : 'invalid_request', message: problem! });
    if (request?.group !== undefined) spoiled.add(request.group);
  }

  if (spoiled.size > 0) {
    departures = departures.filter(({ row, group }) => {
      const { id } = play.world.entity(row);
      if (spoiled.has(group))
        invalid.push({ id, code: 'group_failed', message: 'Another request of its group is not valid.' });
      return !spoiled.has(group);
    });
  }
  return { departures, invalid };
}

const REQUEST_KEYS = ['id', 'edgeId', 'to', 'group', 'priority'];

function problemOf(request: TransitRequest): string | undefined {
  const { edgeId, to, group, priority } = request;
  const stray = isObject(request) ? Object.keys(request).filter((key) => !REQUEST_KEYS.includes(key)) : [];
  if (stray.length > 0) return `A transit request has no field ${quote(stray.sort()[0])}.`;
  if (edgeId !== undefined && typeof edgeId !== 'string') return `There is no edge ${quote(edgeId)}.`;
  if (to !== undefined && !isPlace(asPlace(to))) return `${quote(to)} is not a container or a location.`;
  if (to !== undefined && edgeId === undefined) return 'A choice of exit needs the edgeId of its portal.';
  if (group !== undefined && typeof group !== 'string') return `A group is a string, not ${quote(group)}.`;
  return priority === undefined || Number.isFinite(priority)
    ? undefined
    : `A priority is a number, not ${quote(priority)}.`;
}
