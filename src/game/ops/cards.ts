import { mistake, quote } from '../../base/errors';
import { compareText, isWhole } from '../../base/json';
import { createRandom, seededState } from '../../base/random';
import type { Place } from '../../space/location';
import { describePlace } from '../../space/location';
import { type Mask, NOBODY } from '../../world/seats';
import type { Container, World } from '../../world/world';
import { noRoom } from '../../world/zone';
import { networkOf } from '../compile/network';
import type { Play } from '../context/play';
import { carry, obscureOrder, withRiders } from './carry';
import { entryAt, requirePlaced } from './entry';
import { closedGate, isBarred } from './gates';
import { land, move } from './movement';
import { rederive } from './rederive';

/** Up to this many, a random draw walks to its position. Stored games depend on it. */
const LARGE_BAG = 256;

type AnyZone = Exclude<Container, { kind: 'board' }>;

export function zoneNamed(play: Play, id: unknown): AnyZone {
  const container = play.names.container(id);
  if (container.kind === 'board') play.guard.refuse('invalid_location', `${quote(id)} is a board, not a zone.`);
  return container;
}

/** `spare` more are to be had by a refill. */
function requireCount(play: Play, zone: AnyZone, count: number, spare = 0): void {
  if (!isWhole(count)) play.guard.refuse('invalid_count', `${quote(count)} is not a number of entities.`);
  if (count > zone.count(play.world) + spare)
    play.guard.refuse('not_enough', `${quote(zone.id)} holds fewer than ${count}.`);
}

/** The row that a draw takes. */
export function nextDraw(play: Play, zone: AnyZone): number {
  requireCount(play, zone, 1);
  const last = zone.count(play.world) - 1;
  const { draw } = zone.traits;
  if (last > 0 && !(zone.orderViewers & play.looks.actor)) play.looks.disclose(`the order of ${quote(zone.id)}`);
  if (draw !== 'random' || last === 0) {
    const row = zone.rowAt(play.world, draw === 'top' ? last : 0);
    play.looks.atEntities([row], zone);
    return row;
  }
  const position = play.random.int(0, last);
  const isCrowded = last >= LARGE_BAG && last * last > 8 * play.world.field('used').rows;
  return isCrowded ? anyRowIn(play.world, zone) : zone.rowAt(play.world, position);
}

/**
 * Tries rows until one is in the zone, which for a large bag is quicker than a walk to a position. The number of tries
 * rests on hidden entities, so they come from a generator of their own, and later draws stay as they would be.
 */
function anyRowIn(world: World, zone: AnyZone): number {
  const random = createRandom(seededState(Object.values(world.field('random')).join()), () => {});
  const last = world.field('used').rows - 1;
  for (;;) {
    const row = random.int(0, last);
    if (world.get('spots', row)?.container === zone.id) return row;
  }
}

/** Refuses, before anything is drawn, what no card could get past. */
function requireRoomForDraws(play: Play, zone: AnyZone, to: Place, count: number, reserve: AnyZone | undefined): void {
  const { rules, world, looks } = play;
  const { container, coord, position } = entryAt(play, to, zone.id);
  if (container.kind === 'board') {
    if (looks.seesCell(container, coord) && isBarred(play, to)) requirePlaced(play, closedGate(to));
  } else if (container.id !== zone.id && container.id !== reserve?.id) {
    // A portal out of the zone may take each card on, and so make room for the next.
    const staying = networkOf(rules, world).leadsFrom(container.id) ? 1 : count;
    if (container.room(world, undefined) < staying) requirePlaced(play, noRoom(quote(container.id)));
    const isTaken = position?.mode === 'slot' && container.room(world, position.slot) === 0;
    if (container.orderViewers & looks.actor && isTaken) requirePlaced(play, noRoom(describePlace(to)));
  }
}

/** If the zone runs out while there is more to draw, all of `reserve` is shuffled into it. */
export function draw(play: Play, zone: AnyZone, to: Place, count: number, reserve?: AnyZone): string[] {
  const { world } = play;
  if (reserve?.id === zone.id) throw mistake(`${quote(zone.id)} cannot be refilled from itself. Name another zone.`);
  const spare = reserve?.count(world) ?? 0;
  requireCount(play, zone, count, spare);
  if (count > zone.count(world) && spare > zone.traits.capacity) requirePlaced(play, noRoom(quote(zone.id)));
  if (count > 0) requireRoomForDraws(play, zone, to, count, reserve);
  let place = to;
  return Array.from({ length: count }, () => {
    if (reserve !== undefined && zone.count(world) === 0) refill(play, zone, reserve);
    const row = nextDraw(play, zone);
    move(play, row, place, 'drawn');
    // Entities drawn to one position keep the order in which they were drawn.
    const stayed = world.spot(row).container === to.container;
    if (typeof place.coord === 'number' && stayed) place = { ...to, coord: place.coord + 1 };
    return play.names.deal(row);
  });
}

function refill(play: Play, zone: AnyZone, reserve: AnyZone): void {
  const { world, looks } = play;
  const rows = reserve.rows(world);
  looks.atEntities(rows, reserve);
  // Each move is an event, so a hidden order would show in the order of the events.
  const leaving = reserve.orderViewers === world.schema.seats.everyone ? rows : play.random.shuffle(rows);
  const moves = leaving.flatMap((row) => withRiders(play, { row, container: zone }));
  land(play, carry(play, moves, 'moved'));
  shuffle(play, zone);
}

export function shuffle(play: Play, zone: AnyZone): void {
  zone.rearrange(play.world, play.random.shuffle(zone.rows(play.world)));
  rederive(play);
  play.cascade.record({ type: 'shuffled', container: zone.id, seenBy: zone.watchers() });
}

export function reorder(play: Play, zone: AnyZone, ids: readonly string[]): void {
  const { world } = play;
  const rows = Array.isArray(ids) ? ids.map((id) => play.names.row(id)) : [];
  const whole = Array.isArray(ids) && rows.length === zone.count(world) && new Set(rows).size === rows.length;
  if (!whole || rows.some((row) => world.spot(row).container !== zone.id)) {
    play.guard.refuse('invalid_order', `A new order must name each entity in ${quote(zone.id)} once.`);
  }
  obscureOrder(play, zone);
  const shown = rows.map((row) => world.spot(row).shown);
  zone.rearrange(world, rows);
  rows.forEach((row, i) => {
    if (shown[i] !== undefined) zone.amend(world, row, world.entity(row), shown[i]);
  });
  rederive(play);
}

/** The event lists the entities as given if `inOrder`, and otherwise by id, which tells nothing of a hidden order. */
export function reveal(play: Play, rows: readonly number[], viewers: Mask, inOrder: boolean): void {
  const { world, looks } = play;
  for (const row of rows) {
    looks.atPassengers(row);
    world.containerOf(row).amend(world, row, world.entity(row), (world.spot(row).shown ?? NOBODY) | viewers);
  }
  rederive(play);
  const entities = rows.map((row) => world.entity(row));
  if (!inOrder) entities.sort((a, b) => compareText(a.id, b.id));
  if (viewers & looks.actor && (inOrder || rows.some((row) => !looks.knows(row)))) looks.disclosed = true;
  if (rows.length > 0) play.cascade.record({ type: 'revealed', entities, seenBy: viewers });
}

/** Shows the next draws in order, and gives their ids. */
export function peek(play: Play, zone: AnyZone, count: number, viewers: Mask): string[] {
  const rows = nextRows(play, zone, count);
  if (count > 0 && zone.count(play.world) > 1) play.looks.atOrder(zone);
  play.looks.atEntities(rows, zone);
  reveal(play, rows, viewers, true);
  return rows.map((row) => play.names.deal(row));
}

/** The rows that `count` draws would take, in that order. A bag has no next, so it gives a random few. */
function nextRows(play: Play, zone: AnyZone, count: number): number[] {
  requireCount(play, zone, count);
  const { world } = play;
  const { draw } = zone.traits;
  if (draw === 'random') return play.random.shuffle(zone.rows(world)).slice(0, count);
  const last = zone.count(world) - 1;
  // Each position is found from the nearer end, which for many is slower than one walk.
  if (count * count > last) return (draw === 'top' ? zone.rows(world).reverse() : zone.rows(world)).slice(0, count);
  return Array.from({ length: count }, (_, i) => zone.rowAt(world, draw === 'top' ? last - i : i));
}
