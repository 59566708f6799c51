import { quote, refusal } from '../../base/errors';
import type { ZonePosition } from '../../portal/types';
import { describePlace, type LocationCoord, type Place } from '../../space/location';
import type { MovementType } from '../../view/types';
import { type Entity, standsOn } from '../../world/entity';
import type { PlacementRefusal } from '../../world/holder';
import { type Relocation, relocate } from '../../world/lifecycle';
import { NOBODY } from '../../world/seats';
import type { Container } from '../../world/world';
import type { Zone } from '../../world/zone';
import { familyOf } from '../compile/network';
import type { Cause, Play } from '../context/play';
import { gatesUnder, isBarred, TouchedGates } from './gates';
import { movementEvent, sightingOf } from './sightings';

/** An entity that has just been put down, and the event that put it there. */
export interface Landed {
  readonly row: number;
  cause: Cause;
}

export function positionAt(coord: LocationCoord | undefined): ZonePosition | undefined {
  if (typeof coord === 'number') return { mode: 'index', index: coord };
  return typeof coord === 'string' ? { mode: 'slot', slot: coord } : undefined;
}

/** The move of one entity to a place that exists. */
export function relocationTo(play: Play, row: number, place: Place): Relocation {
  const { world } = play;
  const container = world.container(place.container)!;
  const { coord } = place;
  if (container.kind === 'board') {
    if (coord === undefined)
      play.refuse('invalid_location', `${quote(container.id)} is a board. Name a location on it.`);
    return { row, container, coord };
  }
  const others = container.count(world) - (world.get('spots', row)?.container === container.id ? 1 : 0);
  if (typeof coord === 'number' && coord > others) {
    play.refuse('invalid_location', `${quote(container.id)} has no position ${coord}.`);
  }
  return { row, container, position: positionAt(coord) };
}

/** A move, followed by those of the riders that it takes along. In a zone they are riders no longer. */
export function withRiders(play: Play, move: Relocation): Relocation[] {
  const riders = play.world.ridersOf(move.row);
  if (riders.length === 0) return [move];
  const position = move.position?.mode === 'slot' ? undefined : move.position;
  return [
    move,
    ...riders.map((row) => ({ ...move, row, position, mount: move.coord === undefined ? undefined : move.row })),
  ];
}

/** What, other than a lack of room, keeps an entity out of a place. */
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
  if (play.rules.doorways.size === 0) return undefined;
  const cells = standsOn(entity, coord!, riding);
  const barred = cells.map((cell) => ({ container: container.id, coord: cell })).find((place) => isBarred(play, place));
  return barred && refusal('destination_blocked', `A closed gate bars ${describePlace(barred)}.`);
}

/** Moves entities at once, and tells of it. Nothing fires yet at the places where they land. */
export function carry(
  play: Play,
  moves: readonly Relocation[],
  type: MovementType,
  causes?: readonly Cause[],
): Landed[] {
  const { world } = play;
  const departures = moves.map(({ row, container, coord, mount }) => {
    const entity = world.entity(row);
    const refused = obstacle(play, row, entity, container, coord, mount !== undefined);
    if (refused) play.refuseAbout(entity.id, refused);
    return { id: entity.id, from: sightingOf(world, row), gates: gatesUnder(play, row) };
  });
  const refused = relocate(world, moves);
  if (refused) play.refuseAbout(departures[0]!.id, refused);
  for (let i = 0; i < moves.length; i++) obscureReorder(play, departures[i]!.from.place!, moves[i]!.container);
  play.rederive();

  const gates = new TouchedGates();
  const landed = departures.map(({ id, from, gates: left }, i): Landed => {
    const { row } = moves[i]!;
    const cause = play.record(movementEvent(type, id, from, sightingOf(world, row)), causes?.[i] ?? play.cause);
    gates.add(left, cause);
    gates.add(gatesUnder(play, row), cause);
    return { row, cause };
  });
  gates.update(play);
  return landed;
}

/** After a change of order that others cannot see, they lose track of what had been revealed to them. */
export function obscureOrder({ world, actor }: Play, zone: Zone): void {
  zone.forget(world, NOBODY | actor | zone.orderViewers);
}

function obscureReorder(play: Play, from: Place, to: Container): void {
  if (to.kind !== 'board' && from.container === to.id) obscureOrder(play, to);
}
