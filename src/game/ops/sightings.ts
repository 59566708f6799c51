import type { Place } from '../../space/location';
import type { MovementEvent } from '../../view/events';
import type { MovementType } from '../../view/types';
import { type Mask, NOBODY } from '../../world/seats';
import type { World } from '../../world/world';

/** One end of a movement, and who could see it at the time. */
export interface Sighting {
  readonly place: Place | null;
  /** Who sees what the entity is. */
  readonly identity: Mask;
  /** Who sees that something is there. */
  readonly presence: Mask;
  /** Who may be told the coordinate. */
  readonly coord: Mask;
}

export const NOWHERE: Sighting = { place: null, identity: NOBODY, presence: NOBODY, coord: NOBODY };

/** An entity where it is now. Visibility must be up to date. */
export function sightingOf(world: World, row: number): Sighting {
  const visibility = world.visibility(row);
  return {
    place: world.placeOf(row),
    identity: visibility[0],
    presence: visibility[1],
    coord: world.containerOf(row).orderViewers,
  };
}

export function movementEvent(
  type: MovementType,
  id: string,
  from: Sighting,
  to: Sighting,
  edgeId: string | null = null,
  identity: Mask = from.identity | to.identity,
): MovementEvent {
  // A move inside one zone is a change of order, and no more than that.
  const notice = from.place?.container === to.place?.container ? from.coord : from.presence | to.presence;
  const seenBy = {
    id: identity,
    from: from.presence & notice,
    fromCoord: from.coord,
    to: to.presence & notice,
    toCoord: to.coord,
  };
  return { type, id, from: from.place, to: to.place, edgeId, seenBy };
}
