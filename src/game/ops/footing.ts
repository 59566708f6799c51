// The rules of a step from one cell to the next, which routes and play share.
import { type Cell, type LocationCoord, type LocationRef, sameCoord } from '../../space/location';
import type { Board } from '../../world/board';
import { editionOf } from '../../world/edition';
import { type Entity, standsOn } from '../../world/entity';
import { mayHaveTerrain } from '../../world/terrain-table';
import type { Play } from '../context/play';
import { obstacle } from './entry';

/**
 * Whether a piece whose anchor moves to a neighbouring cell would have to cut a corner that the board does not let it.
 * Each cell of a large piece makes the step, and so has to be able to. What the layout decides comes before any look.
 */
export function isSqueezed(
  { world, looks }: Play,
  board: Board,
  form: Entity,
  from: LocationCoord,
  to: LocationCoord,
): boolean {
  const diagonals = board.cells.numbered?.numbering.diagonals;
  if (typeof from !== 'object' || typeof to !== 'object' || !editionOf(world.base).exactRoutes) return false;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (dx === 0 || dy === 0) return false;
  const cells = standsOn(form, from) as readonly Cell[];
  const isNext = ([x, y]: Cell): boolean =>
    !board.accepts([x + dx, y + dy]) ||
    board.layout.neighbors([x, y]).some((next) => sameCoord(next, [x + dx, y + dy]));
  if (cells.length > 1 && !cells.every(isNext)) return true;
  if (diagonals === undefined || diagonals.cutCorners) return false;
  if (!board.fog && board.terrain.ground === null && !mayHaveTerrain(world)) return false;

  const corners = cells
    .flatMap(([x, y]): Cell[] => [
      [x + dx, y],
      [x, y + dy],
    ])
    .filter((cell) => board.accepts(cell));
  const isWall = (cell: Cell): boolean => board.terrain.isWall(world, cell);
  if (!corners.some((cell) => looks.seesCell(board, cell) && isWall(cell)))
    for (const cell of corners) looks.atCell(board, cell);
  return corners.some(isWall);
}

/** Whether the cells that a piece would cover have room for it. Those that it holds now count as free. */
export function hasRoom({ world }: Play, board: Board, row: number, anchor: LocationCoord): boolean {
  const form = world.entity(row);
  const isOwn = (coord: LocationCoord): boolean =>
    world.spot(row).mount === undefined && board.rowsAt(world, coord).includes(row);
  const isFree = (coord: LocationCoord): boolean =>
    board.accepts(coord) &&
    !board.terrain.isWall(world, coord) &&
    (form.footprint?.length === 0 || board.room(world, coord) > 0 || isOwn(coord));
  return standsOn(form, anchor).every(isFree);
}

/** Whether a piece on a board can step to a cell next to it. It is a look at the cells that it would cover. */
export function canStep(play: Play, row: number, { coord }: LocationRef): boolean {
  const { world, looks } = play;
  const board = world.containerOf(row) as Board;
  const entity = world.entity(row);
  if (board.fog) for (const cell of standsOn(entity, coord)) if (board.accepts(cell)) looks.atCell(board, cell);
  return (
    hasRoom(play, board, row, coord) &&
    !isSqueezed(play, board, entity, world.spot(row).coord!, coord) &&
    obstacle(play, row, entity, board, coord) === undefined
  );
}
