import { quote, requireKnownKeys } from '../../base/errors';
import { compareText, frozenJson } from '../../base/json';
import { editionOf } from '../../world/edition';
import type { StoredPortal } from '../../world/state';
import type { Container } from '../../world/world';
import type { SpawnedPortal } from '../api/portals';
import { compilePortal, SPAWNED_KEYS } from '../compile/portals';
import type { Play } from '../context/play';

/** They are kept in order of id, so that their precedence does not tell when a hidden one was opened. */
export function openPortal(play: Play, portal: SpawnedPortal): void {
  const { rules, world } = play;
  requireKnownKeys(portal, SPAWNED_KEYS, 'a portal opened in play');
  const { id } = portal;
  const open = world.field('portals');
  const refuseTwin = (): never =>
    play.guard.refuse('duplicate_edge', `A new portal needs a string id of its own, and ${quote(id)} is not one.`);
  const twin = open.find((other) => other.id === id);
  if (typeof id !== 'string' || rules.network.ids.has(id) || (twin && play.looks.endsSeen(twin) > 0)) refuseTwin();
  // As in a definition, an option may be given as undefined.
  const given = Object.fromEntries(Object.entries(portal).filter(([, value]) => value !== undefined));
  const stored: StoredPortal = frozenJson(
    { ...given, id, from: play.names.place(portal.from), to: play.names.place(portal.to) },
    'portal',
  );
  compilePortal(stored, rules);
  play.looks.atUnknownPortal(id);
  if (twin) refuseTwin();
  const position = open.findLastIndex((other) => compareText(other.id, id) < 0) + 1;
  world.setField('portals', open.toSpliced(position, 0, stored));
}

export function closePortal(play: Play, id: string): void {
  const open = play.world.field('portals');
  const portal = open.find((other) => other.id === id);
  if (portal === undefined || play.looks.endsSeen(portal) === 0) play.looks.atUnknownPortal(id);
  if (portal === undefined) play.guard.refuse('unknown_edge', `No portal ${quote(id)} was opened in play.`);
  play.world.setField('portals', open.toSpliced(open.indexOf(portal), 1));
}

/** Closes those that have an end in the garrisons of a host that is gone. */
export function closePortalsInto({ world }: Play, holds: readonly Container[]): void {
  if (holds.length === 0 || !editionOf(world.base).closesWithHost) return;
  const stays = ({ from, to }: StoredPortal): boolean =>
    holds.every(({ id }) => id !== from.container && id !== to.container);
  const open = world.field('portals');
  if (!open.every(stays)) world.setField('portals', open.filter(stays));
}
