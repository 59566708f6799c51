import { describePlace, type LocationCoord, sameCoord } from '../space/location';
import type { Board } from './board';
import { editionOf } from './edition';
import { standsOn } from './entity';
import { type BoardChecker, misplaced, nameOf } from './invariants-places';
import { broken } from './invariants-shape';
import { EXPLORED } from './memory';
import { World } from './world';

export function checkerOfBoards(world: World): BoardChecker {
  // The same world in the dark, which the pieces light again.
  const relit = new World(world.schema, { ...world.base, cells: [], sight: [] });
  return {
    checkBoard(board, rows) {
      const listed = checkPieces(world, board, rows);
      lightBoard(world, relit, board, rows);
      return listed;
    },
    checkCells() {
      checkSight(world, relit);
      checkTerrainRows(world);
    },
  };
}

function cellsUnder(world: World, row: number): readonly LocationCoord[] {
  const { coord, mount } = world.spot(row);
  return standsOn(world.entity(row), coord!, mount !== undefined);
}

function checkPieces(world: World, board: Board, rows: readonly number[]): number {
  const unmatched = new Map<number, Set<number>>();
  const loads = new Map<number, number>();
  let listed = 0;
  for (const row of rows) {
    const { coord: anchor, below, above } = world.spot(row);
    if (anchor === undefined || below !== undefined || above !== undefined) misplaced(world, row);
    checkMount(world, row);
    const coords = cellsUnder(world, row);
    const takesRoom = board.held(world, row).length > 0;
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
    for (const coord of cellsUnder(world, row)) {
      relit.newSight = { cells: [], sharedBy: 0, posts: [] };
      board.fog.shift(relit, world.entity(row), [], [coord]);
      for (const cell of relit.newSight.cells) if (world.get('sight', cell) === null) wrongSight(cell);
    }
  }
  if (board.fog.farthest(relit) !== board.fog.farthest(world)) broken('a piece sees further than "farthestSight"');
}

function checkSight(world: World, relit: World): void {
  for (const cell of world.filled('sight')) {
    const counts = world.get('sight', cell)!;
    const given = relit.get('sight', cell);
    const isGiven = (count: number, seat: number): boolean =>
      (count === EXPLORED && editionOf(world.base).terrain ? 0 : count) === (given?.[seat] ?? 0);
    if (!counts.every(isGiven) || counts.every((count) => count === 0)) wrongSight(cell);
  }
}

function checkTerrainRows(world: World): void {
  for (const cell of world.filled('terrain')) {
    const isOnBoard = world.schema.boards.some((board) => {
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

function wrongSight(cell: number): never {
  broken(`the sight of cell ${cell} is not what the pieces give`);
}
