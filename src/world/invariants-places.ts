import { quote } from '../base/errors';
import { jsonEqual } from '../base/json';
import { describePlace } from '../space/location';
import type { Board } from './board';
import { broken } from './invariants-shape';
import { isVacant } from './seating';
import { NO_ROW } from './state';
import type { World } from './world';
import type { Zone } from './zone';

/** Checks the boards of one world. */
export interface BoardChecker {
  /** Returns how many entries the board's cells must hold. */
  checkBoard(board: Board, rows: readonly number[]): number;
  /** Checks sight, terrain and memories, once every board has been checked. */
  checkCells(): void;
}

export interface BoardChecks {
  checkerOfBoards(world: World): BoardChecker;
}

/** Checks that containers and the entities in them agree, and that sight is what the pieces give. */
export function checkPlaces(world: World, rows: readonly number[], kit: BoardChecks | undefined): void {
  const members = new Map<string, number[]>();
  for (const id of world.schema.containers.keys()) members.set(id, []);
  for (const row of rows) for (const { id } of world.garrisonsOf(row)) members.set(id, []);
  for (const row of rows) {
    const { container } = world.spot(row);
    const fellows =
      members.get(container) ?? broken(`${nameOf(world, row)} is in ${quote(container)}, which is no container`);
    if (isVacant(world, container))
      broken(`${nameOf(world, row)} is in ${quote(container)}, whose seat is not in play`);
    fellows.push(row);
  }

  const boards = kit?.checkerOfBoards(world);
  let listed = 0;
  for (const [id, inside] of members) {
    const container = world.container(id)!;
    if (container.kind === 'board') {
      listed += boards!.checkBoard(container, inside);
      continue;
    }
    checkHead(world, container, inside);
    if (container.kind === 'zone') checkList(world, container, inside);
    else listed += checkSlots(world, container, inside);
  }

  const entries = world.filled('cells').reduce((sum, cell) => sum + world.get('cells', cell)!.length, 0);
  if (entries !== listed) broken('a cell lists an entity that is not on it');
  if (boards) boards.checkCells();
  else checkNoBoards(world);
}

function checkNoBoards(world: World): void {
  for (const table of ['sight', 'terrain', 'remembered'] as const) {
    if (world.filled(table).length > 0) broken(`a game without a board cannot have rows in ${quote(table)}`);
  }
}

export function nameOf(world: World, row: number): string {
  return quote(world.entity(row).id);
}

function checkHead(world: World, zone: Zone, rows: readonly number[]): void {
  const { count, marked } = zone.head(world);
  if (count !== rows.length) broken(`${quote(zone.id)} counts ${count} entities and holds ${rows.length}`);
  if (count > zone.traits.capacity) broken(`${quote(zone.id)} holds more than its capacity`);
  if (marked !== rows.filter((row) => world.spot(row).shown !== undefined || world.entity(row).faceDown).length) {
    broken(`${quote(zone.id)} miscounts its face-down and revealed entities`);
  }
  const nested = world.schema.containers.has(zone.id) ? undefined : rows.find((row) => world.garrisonsOf(row).length);
  if (nested !== undefined) broken(`${nameOf(world, nested)} has a garrison and is inside one`);
}

/** Each row must point back at the one before it, so the walk cannot enter a cycle. */
function checkList(world: World, zone: Zone, rows: readonly number[]): void {
  const { bottom, top } = zone.head(world);
  let last = NO_ROW;
  let walked = 0;
  for (let row = bottom; row !== NO_ROW; walked++) {
    const spot = world.get('spots', row);
    if (spot?.container !== zone.id || spot.below !== last) unlinked(zone);
    if (spot.above === undefined || spot.coord !== undefined || spot.mount !== undefined) misplaced(world, row);
    last = row;
    row = spot.above;
  }
  if (last !== top || walked !== rows.length) unlinked(zone);
}

/** Returns how many entries the slots' cells must hold. */
function checkSlots(world: World, zone: Zone, rows: readonly number[]): number {
  for (const row of rows) {
    const { coord, below, above, mount } = world.spot(row);
    if (coord === undefined || (below ?? above ?? mount) !== undefined || !zone.accepts(coord)) misplaced(world, row);
    if (!jsonEqual(zone.rowsAt(world, coord), [row])) {
      broken(`${describePlace({ container: zone.id, coord })} does not hold ${nameOf(world, row)} alone`);
    }
  }
  return rows.length;
}

export function misplaced(world: World, row: number): never {
  broken(`${nameOf(world, row)} cannot be where it is, at ${quote(world.spot(row))}`);
}

function unlinked(zone: Zone): never {
  broken(`the links of ${quote(zone.id)} do not run through its entities once`);
}
