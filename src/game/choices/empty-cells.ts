import { mistake, quote } from '../../base/errors';
import type { LocationCoord, LocationRef } from '../../space/location';
import type { Board } from '../../world/board';
import { hasFlag, ON, switchWatchers } from '../../world/fixtures';
import { mayHaveTerrain } from '../../world/terrain-table';
import type { SeenLookup } from '../context/seen-lookup';

export interface EmptyCells {
  readonly emptyCells: typeof emptyCells;
}

/** The cells of a board where a viewer knows of no piece, wall or closed gate. */
export function emptyCells({ rules, world, viewer }: SeenLookup, board: Board): LocationRef[] {
  if (!board.cells.numbered)
    throw mistake(`seen.empty cannot list the cells of ${quote(board.id)}: its layout is hand-written.`);
  const { numbering, start } = board.cells.numbered;
  const isInTheWay = (entry: number): boolean => entry >= 0 && (world.visibility(entry)[1] & viewer) !== 0;
  const isShut = (coord: LocationCoord): boolean =>
    rules.doorways
      .at(board.id, coord)
      .some((gate) => !hasFlag(world, gate, ON) && switchWatchers(world, gate) & viewer);
  const entriesAt = world.reader('cells');
  const { terrain } = board;
  const isBare = !board.fog && terrain.ground === null && !mayHaveTerrain(world);
  const empty: LocationRef[] = [];
  for (let id = 0; id < numbering.size; id++) {
    if (numbering.isGap?.(id) || entriesAt(start + id)?.some(isInTheWay)) continue;
    if (!isBare && (terrain.knownRow(world, start + id, viewer) ?? terrain.ground)?.wall) continue;
    const coord = numbering.copyOf(id);
    if (rules.doorways.isEmpty || !isShut(coord)) empty.push({ container: board.id, coord });
  }
  return empty;
}
