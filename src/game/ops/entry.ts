import { quote, refusal } from '../../base/errors';
import type { ZonePosition } from '../../portal/types';
import type { LocationCoord, Place } from '../../space/location';
import { type Entity, standsOn } from '../../world/entity';
import type { PlacementRefusal } from '../../world/holder';
import type { Relocation } from '../../world/lifecycle';
import { mayHaveTerrain } from '../../world/terrain-table';
import type { Container } from '../../world/world';
import { boardKit } from '../compile/board-kit';
import { familyOf } from '../compile/network';
import type { Play } from '../context/play';
import type { CellEntry } from './cell-entry';

function positionAt(coord: LocationCoord | undefined): ZonePosition | undefined {
  if (typeof coord === 'number') return { mode: 'index', index: coord };
  return typeof coord === 'string' ? { mode: 'slot', slot: coord } : undefined;
}

/** How an entity that is now in `from` enters a place that exists. It refuses one that names no way in. */
export function entryAt(play: Play, place: Place, from: string | undefined): Omit<Relocation, 'row'> {
  const container = play.world.container(place.container)!;
  const { coord } = place;
  if (container.kind === 'board') {
    if (coord === undefined)
      play.guard.refuse('invalid_location', `${quote(container.id)} is a board. Name a location on it.`);
    return { container, coord };
  }
  if (typeof coord === 'number' && coord > container.count(play.world) - (from === container.id ? 1 : 0)) {
    play.guard.refuse('invalid_location', `${quote(container.id)} has no position ${coord}.`);
  }
  return { container, position: positionAt(coord) };
}

/** The move of one entity to a place that exists. */
export function relocationTo(play: Play, row: number, place: Place): Relocation {
  return { row, ...entryAt(play, place, play.world.get('spots', row)?.container) };
}

/** Refuses a move that anything but a lack of room rules out. What everyone knows is checked before the look. */
export function requireEntry(play: Play, entity: Entity, { row, container, coord, mount }: Relocation): void {
  const { world, looks } = play;
  let refused: PlacementRefusal | undefined;
  if (container.kind === 'slots') {
    const isFull = container.room(world, undefined) === 0 && world.get('spots', row)?.container !== container.id;
    if (!isFull) looks.atOrder(container);
  } else if (container.kind === 'board' && container.fog) {
    refused = boardKit<CellEntry>(play.rules)!.enterFog(play, container, standsOn(entity, coord!, mount !== undefined));
  }
  refused ??= obstacle(play, row, entity, container, coord, mount !== undefined);
  requirePlaced(play, refused);
}

export function requirePlaced(play: Play, refused: PlacementRefusal | undefined): void {
  if (refused) play.guard.refuse(refused.code, refused.message);
}

/** What, other than a lack of room, keeps an entity out of a place. The caller has looked at its cells. */
export function obstacle(
  play: Play,
  row: number,
  entity: Entity,
  container: Container,
  coord: LocationCoord | undefined,
  riding = false,
): PlacementRefusal | undefined {
  if (container.kind !== 'board') {
    // Hosts stay out of garrisons, so that none can end up inside itself.
    const nests = familyOf(play.rules, container.id) !== undefined && play.world.garrisonsOf(row).length > 0;
    return nests
      ? refusal('destination_blocked', `${quote(entity.id)} has a garrison, so it cannot enter one.`)
      : undefined;
  }
  const { terrain } = container;
  if (!play.rules.doorways.covers(container.id) && terrain.ground === null && !mayHaveTerrain(play.world))
    return undefined;
  return boardKit<CellEntry>(play.rules)!.barrierOn(play, container, standsOn(entity, coord!, riding));
}
