import { own } from '../../base/json';
import { coordKey, isCoord, type LocationCoord, type Place } from '../../space/location';
import { pointer } from '../../view/json-patch';
import type { ContainerView } from '../../view/types';
import type { Track } from './data';

/** What was ever seen of one container. */
export interface Sightings {
  /** By `coordKey`. */
  readonly coords: Map<string, LocationCoord>;
  /** The most entities that a zone held. */
  peak: number;
}

/** Reads off some tracks, without playing them, what was ever seen of each of the containers. */
export function survey(
  containers: readonly { readonly id: string }[],
  tracks: readonly Track[],
): Map<string, Sightings> {
  const byId = new Map<string, Sightings>(containers.map(({ id }) => [id, { coords: new Map(), peak: 0 }]));
  const byPointer = new Map([...byId].map(([id, seen]) => [pointer('', id).slice(1), seen]));
  const notePlace = (place: Place | null): void => note(place ? byId.get(place.container) : undefined, place?.coord);

  for (const { start, frames } of tracks) {
    for (const [id, seen] of byId) noteView(seen, own(start.containers, id));
    for (const { patches, events } of frames) {
      for (const event of events) if ('from' in event) [event.from, event.to].forEach(notePlace);
      for (const patch of patches) {
        const [, root, id, field] = patch.path.split('/', 4);
        const seen = root === 'containers' ? byPointer.get(id!) : undefined;
        if (seen === undefined || patch.op === 'remove') continue;
        if (field === 'count') seen.peak = Math.max(seen.peak, patch.value as number);
        if (field === 'lit') note(seen, patch.value);
      }
    }
  }
  return byId;
}

function noteView(seen: Sightings, view: ContainerView | undefined): void {
  if (view?.kind !== 'board') {
    seen.peak = Math.max(seen.peak, view?.count ?? 0);
    return;
  }
  const pieces = [...Object.values(view.pieces), ...Object.values(view.faceDown).flat()];
  for (const coord of pieces.flatMap(({ at, cells }) => [at, ...cells])) note(seen, coord);
  for (const coord of Object.values(view.lit ?? {})) note(seen, coord);
}

function note(seen: Sightings | undefined, coord: unknown): void {
  if (isCoord(coord)) seen?.coords.set(coordKey(coord), coord);
}
