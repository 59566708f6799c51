import { mistake, quote } from '../../base/errors';
import { describePlace } from '../../space/location';
import { editionOf } from '../../world/edition';
import { readTerrain } from '../../world/terrain';
import type { Play } from '../context/play';
import { rederive } from './rederive';

export function setTerrain(play: Play, where: unknown, given: unknown): void {
  const { world, looks, names } = play;
  const terrain = readTerrain(given, 'the terrain given to tx.setTerrain');
  if (!editionOf(world.base).terrain)
    throw mistake('a match of format 1 cannot have terrain. Start a new match from its position.');
  const at = names.place(where);
  const board = names.container(at.container);
  const { coord } = at;
  if (board.kind !== 'board' || coord === undefined) {
    names.refuse('invalid_location', `Terrain lies on a cell of a board, not in ${describePlace(at)}.`);
    return;
  }

  if ((terrain ?? board.terrain.ground)?.wall) {
    const rows = board.rowsAt(world, coord);
    if (!rows.some((row) => looks.knows(row))) looks.atCell(board, coord);
    if (rows.length > 0) names.refuse('occupied', `A wall cannot be built under a piece, in ${describePlace(at)}.`);
  }
  looks.atCell(board, coord);
  // Whether any piece would see more or less is itself hidden.
  if (board.terrain.changesSight(world, coord, terrain)) looks.take(`a change to the sight in ${quote(board.id)}`);
  board.terrain.lay(world, coord, terrain);
  rederive(play);
}
