import { quote } from '../base/errors';
import { jsonEqual } from '../base/json';
import { describePlace, type LocationCoord, sameCoord } from '../space/location';
import type { Board } from './board';
import { editionOf } from './edition';
import { broken } from './invariants-shape';
import { EXPLORED } from './memory';
import { isVacant } from './seating';
import { NO_ROW } from './state';
import { World } from './world';
import type { Zone } from './zone';

/** Checks that containers and the entities in them agree, and that sight is what the pieces give. */
export function checkPlaces(world: World, rows: readonly number[]): void {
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

  const relit = new World(world.schema, { ...world.base, cells: [], sight: [] });
  let listed = 0;
  for (const [id, inside] of members) {
    const container = world.container(id)!;
    if (container.kind === 'board') {
      listed += checkBoard(world, container, inside);
      lightBoard(world, relit, container, inside);
      continue;
    }
    checkHead(world, container, inside);
    if (container.kind === 'zone') checkList(world, container, inside);
    else listed += checkSlots(world, container, inside);
  }

  const entries = world.filled('cells').reduce((sum, cell) => sum + world.get('cells', cell)!.length, 0);
  if (entries !== listed) broken('a cell lists an entity that is not on it');
  for (const cell of world.filled('sight')) {
    const counts = world.get('sight', cell)!;
    const given = relit.get('sight', cell);
    const isGiven = (count: number, seat: number): boolean =>
      (count === EXPLORED && editionOf(world.base).terrain ? 0 : count) === (given?.[seat] ?? 0);
    if (!counts.every(isGiven) || counts.every((count) => count === 0)) wrongSight(cell);
  }
  checkTerrain(world);
}

export function nameOf(world: World, row: number): string {
  return quote(world.entity(row).id);
}

function standsOn(world: World, board: Board, row: number): { coords: LocationCoord[]; takesRoom: boolean } {
  const taken = board.held(world, row).map(({ coord }) => coord!);
  return { coords: taken.length > 0 ? taken : [world.spot(row).coord!], takesRoom: taken.length > 0 };
}

/** Returns how many entries the board's cells must hold. */
function checkBoard(world: World, board: Board, rows: readonly number[]): number {
  const unmatched = new Map<number, Set<number>>();
  const loads = new Map<number, number>();
  let listed = 0;
  for (const row of rows) {
    const { coord: anchor, below, above } = world.spot(row);
    if (anchor === undefined || below !== undefined || above !== undefined) misplaced(world, row);
    checkMount(world, row);
    const { coords, takesRoom } = standsOn(world, board, row);
    for (const coord of coords) {
      if (!board.accepts(coord) || board.terrain.isWall(world, coord)) misplaced(world, row);
      const where = (): string => describePlace({ container: board.id, coord });
      const cell = board.cells.find(world, coord);
      if (!unmatched.has(cell)) unmatched.set(cell, new Set(world.get('cells', cell)));
      if (!unmatched.get(cell)!.delete(takesRoom ? row : ~row))
        broken(`${where()} does not list ${nameOf(world, row)}`);
      loads.set(cell, (loads.get(cell) ?? 0) + Number(takesRoom));
      if (loads.get(cell)! > board.capacity) broken(`${where()} holds more than its capacity`);
    }
    listed += coords.length;
  }
  return listed;
}

function checkMount(world: World, row: number): void {
  const { container, coord, mount } = world.spot(row);
  if (mount === undefined) return;
  const under = world.get('spots', mount);
  if (under?.container !== container || !sameCoord(under.coord, coord) || under.mount !== undefined) {
    broken(`${nameOf(world, row)} rides something that does not stand on its cell`);
  }
}

/** Stops at the first cell that the state leaves dark, so that a false range cannot make the check long. */
function lightBoard(world: World, relit: World, board: Board, rows: readonly number[]): void {
  if (board.fog === undefined) return;
  for (const row of rows) {
    for (const coord of standsOn(world, board, row).coords) {
      relit.newSight = { cells: [], sharedBy: 0, posts: [] };
      board.fog.watch(relit, world.entity(row), [coord], 1);
      for (const cell of relit.newSight.cells) if (world.get('sight', cell) === null) wrongSight(cell);
    }
  }
  if (board.fog.farthest(relit) !== board.fog.farthest(world)) broken('a piece sees further than "farthestSight"');
}

function checkTerrain(world: World): void {
  const boards = [...world.schema.containers.values()].filter((container) => container.kind === 'board');
  for (const cell of world.filled('terrain')) {
    const isOnBoard = boards.some((board) => {
      const coord = board.cells.coordOf(world, cell);
      return coord !== undefined && board.accepts(coord);
    });
    if (!isOnBoard || !editionOf(world.base).terrain) broken(`cell ${cell} cannot have terrain`);
  }
  for (const cell of world.filled('remembered')) {
    let last = -1;
    for (const [seat] of world.get('remembered', cell)!) {
      if (seat <= last || world.get('sight', cell)?.[seat] !== EXPLORED)
        broken(`cell ${cell} is remembered by a seat that sees it or never has`);
      last = seat;
    }
  }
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

function misplaced(world: World, row: number): never {
  broken(`${nameOf(world, row)} cannot be where it is, at ${quote(world.spot(row))}`);
}

function unlinked(zone: Zone): never {
  broken(`the links of ${quote(zone.id)} do not run through its entities once`);
}

function wrongSight(cell: number): never {
  broken(`the sight of cell ${cell} is not what the pieces give`);
}
