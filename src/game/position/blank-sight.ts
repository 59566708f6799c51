import { own } from '../../base/json';
import type { BoardView } from '../../view/types';
import type { Board } from '../../world/board';
import { standsOn } from '../../world/entity';
import type { World } from '../../world/world';
import type { PlacedEntity } from '../api/position';

/**
 * How far a face-down ally sees is hidden, though the cells that it lights are not. This is the greatest range that lights
 * no others, so the blanks together light all that the real pieces do. `scenery` has no pieces.
 */
export function widestSight(
  scenery: World,
  board: Board,
  { entity, at }: PlacedEntity,
  lit: NonNullable<BoardView['lit']>,
): number {
  for (let sight = 1, reached = 0; ; sight++) {
    const world = scenery.layer();
    board.fog!.watch(world, { ...entity, sight }, standsOn(entity, at!), 1);
    const { cells } = world.newSight!;
    const isDark = (cell: number): boolean =>
      own(lit, board.layout.key(board.cells.coordOf(world, cell)!)) === undefined;
    if (cells.length === reached || cells.some(isDark)) return sight - 1;
    reached = cells.length;
  }
}
