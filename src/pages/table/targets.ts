import { isObject, type Json, own } from '../../base/json';
import { isCell, isPlace, type Place, placeKey } from '../../space/location';
import { type Scene, sightingsIn, type Target } from '../stage/scene';
import type { Draft } from './seat';

/**
 * What an option may stand for on the stage: an entity, a location or a container. A bare cell, node or slot is looked
 * for among the containers, a path is its end, and a record is the one place or entity in it.
 */
export function targetOf(option: Json, draft: Draft, scene: Scene): Target | undefined {
  const { view, outline } = scene;
  if (isPlace(option)) {
    const isInList = own(view.containers, option.container)?.kind === 'zone';
    return isInList ? { container: option.container } : option;
  }
  if (isCell(option)) {
    const grids = outline.containers.filter((board) => board.kind === 'board' && board.shape?.kind !== 'graph');
    const chosen = Object.values(draft.payload ?? {}).map((id) => sightingsIn(view).get(id as string)?.place.container);
    const board = only(grids) ?? grids.find(({ id }) => chosen.includes(id));
    return board && { container: board.id, coord: option };
  }
  if (typeof option === 'string') {
    if (sightingsIn(view).has(option)) return option;
    if (own(view.containers, option)) return { container: option };
    const holders = outline.containers.filter((container) =>
      container.kind === 'slots'
        ? container.slots.includes(option)
        : container.kind === 'board' && container.shape?.kind === 'graph' && container.shape.nodes.includes(option),
    );
    return only(holders) && { container: holders[0]!.id, coord: option };
  }
  if (Array.isArray(option)) {
    const isPath = option.length > 0 && option.every((part) => isPlace(part) || isCell(part));
    return isPath ? targetOf(option.at(-1) as Json, draft, scene) : undefined;
  }
  if (!isObject(option)) return undefined;
  const parts = Object.values(option).flatMap((part) => targetOf(part as Json, draft, scene) ?? []);
  return only(parts.filter((part) => typeof part === 'object')) ?? only(parts);
}

/** The entity among `ids` that stands on a location, and so would hide it from a click. */
export function standingOn(place: Place, ids: readonly string[], { view }: Scene): string | undefined {
  if (place.coord === undefined) return undefined;
  return ids.find((id) => placeKey(sightingsIn(view).get(id)!.place) === placeKey(place));
}

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}
