// What, other than a lack of room, keeps a piece off the cells that it would stand on.
import type { LocationCoord } from '../../space/location';
import { type Board, noFooting, walledOff } from '../../world/board';
import type { PlacementRefusal } from '../../world/holder';
import type { Play } from '../context/play';
import { closedGate, isBarred } from './gates';

export interface CellEntry {
  readonly enterFog: typeof enterFog;
  readonly barrierOn: typeof barrierOn;
}

/** A wall that the actor knows of. If there is none, this looks at the cells. */
export function enterFog(
  { world, looks }: Play,
  board: Board,
  cells: readonly LocationCoord[],
): PlacementRefusal | undefined {
  const wall = cells.find((cell) => !board.accepts(cell));
  if (wall !== undefined) return noFooting(board.id, wall);
  const built = cells.find((cell) => looks.seesCell(board, cell) && board.terrain.isWall(world, cell));
  if (built !== undefined) return walledOff(board.id, built);
  for (const cell of cells) looks.atCell(board, cell);
  return undefined;
}

/** A wall of terrain, or the doorway of a closed gate. */
export function barrierOn(play: Play, board: Board, cells: readonly LocationCoord[]): PlacementRefusal | undefined {
  const wall = cells.find((cell) => board.accepts(cell) && board.terrain.isWall(play.world, cell));
  if (wall !== undefined) return walledOff(board.id, wall);
  const barred = cells.map((coord) => ({ container: board.id, coord })).find((place) => isBarred(play, place));
  return barred && closedGate(barred);
}
