import { type Place, placeKey } from '../space/location';
import type { View } from '../view/types';
import type { Entity } from '../world/entity';
import type { Schema } from '../world/world';

/** Fogged boards and garrisons. Things move there with no word to the seat, so it counts as one hideout. */
export const OUT_OF_SIGHT = 'out of sight';
/** Where whatever has been removed is. */
export const GONE = 'gone';

/** The key of a hideout: somewhere that the seat is told of each coming and going. That is a zone, or a cell without fog. */
export function hideoutOf({ containers }: Schema, place: Place | null): string {
  const container = place ? containers.get(place.container) : undefined;
  if (container === undefined || (container.kind === 'board' && container.fog)) return OUT_OF_SIGHT;
  return placeKey(container.kind === 'board' ? place! : { container: container.id });
}

/** An entity, and where it is. */
export interface Sighted {
  readonly entity: Entity;
  readonly place: Place;
}

/** The entities that a view shows, by id. */
export function inSight({ containers }: View): Map<string, Sighted> {
  const sighted = new Map<string, Sighted>();
  for (const [container, seen] of Object.entries(containers)) {
    if (seen.kind === 'board') {
      for (const { entity, at } of Object.values(seen.pieces))
        sighted.set(entity.id, { entity, place: { container, coord: at } });
    } else for (const entity of Object.values(seen.entities)) sighted.set(entity.id, { entity, place: { container } });
  }
  return sighted;
}

/** How many hidden entities a view shows in each hideout that has any, those out of sight aside. */
export function hiddenCounts(schema: Schema, { containers }: View): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (place: Place, count: number): void => {
    const hideout = hideoutOf(schema, place);
    if (count > 0 && hideout !== OUT_OF_SIGHT) counts.set(hideout, count);
  };
  for (const [container, seen] of Object.entries(containers)) {
    if (seen.kind !== 'board') add({ container }, seen.count - Object.keys(seen.entities).length);
    else for (const stack of Object.values(seen.faceDown)) add({ container, coord: stack[0]!.at }, stack.length);
  }
  return counts;
}
