import { own, sortedEntries } from '../../base/json';
import type { BoardView, FaceDownView } from '../../view/types';
import type { Board } from '../../world/board';
import { type Entity, standsOn } from '../../world/entity';
import type { PlacedEntity } from '../api/position';
import type { Sketcher } from './sketcher';

export function sketchPieces(sketcher: Sketcher, board: Board, { pieces, faceDown, lit }: BoardView): PlacedEntity[] {
  const { layout } = board;
  const placed: PlacedEntity[] = [];
  const mounts = new Map<string, string>();
  for (const [key, stack] of sortedEntries(faceDown)) {
    for (const piece of stack) {
      const blank = sketcher.blank(faceDownFields(piece), piece.at);
      placed.push(blank);
      if (piece.cells.length > 0 || !mounts.has(key)) mounts.set(key, blank.entity.id);
    }
  }
  for (const [, { entity, at, cells, mount }] of sortedEntries(pieces)) {
    const isLit =
      !lit || standsOn(entity, at, cells.length === 0).some((cell) => own(lit, layout.key(cell)) !== undefined);
    const piece = sketcher.known(entity, sketcher.owns(entity) || (isLit && !entity.faceDown), at);
    // A piece that has a size and takes no room is riding, though what it rides may be face down or in the fog.
    const rides = mount !== null || (cells.length === 0 && entity.footprint?.length !== 0);
    const key = layout.key(at);
    if (rides && mount === null && !mounts.has(key)) {
      placed.push(sketcher.blank({ footprint: [] }, at));
      mounts.set(key, placed.at(-1)!.entity.id);
    }
    placed.push(rides ? { ...piece, mount: mount ?? mounts.get(key) } : piece);
  }
  return placed;
}

function faceDownFields({ at, cells, owner, sight }: FaceDownView): Omit<Entity, 'id'> {
  const offsetOf = (cell: typeof at): number[] => [0, 1].map((i) => (cell as never)[i] - (at as never)[i]);
  return {
    faceDown: true,
    ...(cells.length !== 1 && { footprint: cells.map(offsetOf) }),
    ...(owner !== null && { owner }),
    ...(sight !== undefined && { sight }),
  };
}
