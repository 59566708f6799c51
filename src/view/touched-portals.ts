import { fileUnder } from '../base/lists';
import type { Place } from '../space/location';
import type { StoredPortal } from '../world/state';
import type { World } from '../world/world';

/** What decides who sees one end of a portal: a numbered cell, by its row, or else a container, by its id. */
type EndKey = number | string;

/** Most steps leave the list of portals as it is, so it is indexed once. */
const indexes = new WeakMap<readonly StoredPortal[], Map<EndKey, StoredPortal[]>>();

/** Undefined where those who see the place never change. */
function anchorOf(world: World, { container, coord }: Place): EndKey | undefined {
  const fixed = world.schema.containers.get(container);
  if (fixed === undefined) return container;
  if (fixed.kind !== 'board' || !fixed.fog || coord === undefined) return undefined;
  return fixed.cells.numbered ? fixed.cells.find(world, coord) : container;
}

/** The portals opened in play that have an end at one of these anchors, perhaps more than once each. */
export function portalsAt(world: World, anchors: readonly EndKey[]): StoredPortal[] {
  const portals = world.field('portals');
  let index = indexes.get(portals);
  if (index === undefined) {
    index = new Map();
    for (const portal of portals)
      for (const anchor of [anchorOf(world, portal.from), anchorOf(world, portal.to)])
        if (anchor !== undefined) fileUnder(index, anchor, portal);
    indexes.set(portals, index);
  }
  return anchors.flatMap((anchor) => index.get(anchor) ?? []);
}
