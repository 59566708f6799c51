import { firesOnEntry } from '../../../portal/chain';
import type { Interest, Passage } from '../../../portal/edges';
import type { LocationRef } from '../../../space/location';
import { networkOf } from '../../compile/network';
import type { Play } from '../../context/play';

/** The ways out of a location. A portal that was opened in play may be out of the actor's sight, so asking may look. */
export function passagesFrom({ rules, world, looks }: Play, at: LocationRef, interest?: Interest): readonly Passage[] {
  const network = networkOf(rules, world);
  if (looks.pending) {
    looks.atCell(world.container(at.container)!, at.coord);
    const all = network === rules.network ? [] : network.leaving(at);
    for (const { edge } of all) if (!rules.network.ids.has(edge.id)) looks.atPortal(edge);
  }
  return network.leaving(at, interest);
}

/** An entity's location as the planner needs it. A position in a list is counted only if it could matter. */
export function entranceOf({ rules, world, looks }: Play, row: number, grouped = false): LocationRef {
  const { container, coord } = world.spot(row);
  if (typeof coord === 'object') return { container, coord };
  if (!grouped && !networkOf(rules, world).isPositional(container)) return { container, coord: coord ?? 0 };
  looks.atOrder(world.containerOf(row));
  return world.locationOf(row);
}

/** Whether any portal, open or not, would take an entity that has just been put where it is. */
export function isOnEntrance(play: Play, row: number): boolean {
  if (networkOf(play.rules, play.world).size === 0) return false;
  const passages = passagesFrom(play, entranceOf(play, row), 'enter');
  return (
    passages.length > 0 &&
    passages.some((passage) => firesOnEntry(passage, play.world.containerOf(row).kind !== 'board'))
  );
}
