import { own, sortedEntries } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import { type Place, placeKey } from '../../space/location';
import type { MovementType, PortalView, SeatEvent, View } from '../../view/types';
import type { Entity } from '../../world/entity';

export type Movement = Extract<SeatEvent, { type: MovementType }>;

/** What is drawn for one step and one viewer. */
export interface Scene {
  readonly outline: GameOutline;
  readonly view: View;
  /** What led to the view. */
  readonly events: readonly SeatEvent[];
  /** The movements that get an arrow. */
  readonly traced: readonly Movement[];
}

/** An entity by its id, or a container or location. */
export type Target = string | Place;

export function targetKey(target: Target): string {
  return typeof target === 'string' ? `entity:${target}` : placeKey(target);
}

export function movementsIn(events: readonly SeatEvent[]): Movement[] {
  return events.filter((event) => 'from' in event);
}

export function rejectedIn(events: readonly SeatEvent[]): string[] {
  return events.flatMap((event) => (event.type === 'rejected' ? [event.id] : []));
}

/** The portals of the map and those opened in play, as far as the viewer knows them. */
export function portalsIn({ outline, view }: Scene): (PortalView & { readonly id: string })[] {
  return [...outline.portals, ...sortedEntries(view.portals).map(([id, portal]) => ({ id, ...portal }))];
}

export interface Sighting {
  readonly entity: Entity;
  readonly place: Place;
}

const sightings = new WeakMap<View, Map<string, Sighting>>();

/** Every entity in a view, by id. */
export function sightingsIn(view: View): ReadonlyMap<string, Sighting> {
  const found = sightings.get(view) ?? new Map<string, Sighting>();
  if (sightings.has(view)) return found;
  // Fields that are worked out from the world are drawn in place of the entity's own.
  const whole = (entity: Entity): Entity => {
    const derived = own(view.derived ?? {}, entity.id);
    return derived ? { ...entity, ...derived } : entity;
  };
  for (const [container, held] of Object.entries(view.containers)) {
    if (held.kind === 'board') {
      for (const { entity, at } of Object.values(held.pieces))
        found.set(entity.id, { entity: whole(entity), place: { container, coord: at } });
    } else
      for (const entity of Object.values(held.entities))
        found.set(entity.id, { entity: whole(entity), place: { container } });
  }
  sightings.set(view, found);
  return found;
}

/** The movements that lead from one view to another. An undo has no events, so this is what it took back. */
export function movementsBetween(before: View, after: View): Movement[] {
  const [was, is] = [sightingsIn(before), sightingsIn(after)];
  return [...new Set([...was.keys(), ...is.keys()])].flatMap((id): Movement[] => {
    const [from = null, to = null] = [was.get(id)?.place, is.get(id)?.place];
    return from && to && placeKey(from) === placeKey(to) ? [] : [{ type: 'moved', id, from, to, edgeId: null }];
  });
}

/** Whether a zone is drawn as a hand of cards. Its name decides. */
export function isHand(container: string): boolean {
  return /hand/i.test(container);
}
