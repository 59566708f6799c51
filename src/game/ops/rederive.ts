import { editionOf } from '../../world/edition';
import { rederiveVisibility } from '../../world/visibility';
import type { Play } from '../context/play';

/** Brings visibility up to date, and notes the look if anything has come into sight. */
export function rederive({ world, looks }: Play): void {
  if (world.hypothetical) return;
  if (world.stale !== undefined) {
    const changed = rederiveVisibility(world);
    if (!editionOf(world.base).guardedUndo) looks.noteShown(changed);
  }
  const { newSight } = world;
  if (newSight === undefined) return;
  world.newSight = undefined;
  looks.atSight(newSight.cells, newSight.sharedBy);
  // Nothing new is in sight, but that may be because of a dark cell that is partly in view and casts a shadow.
  for (const { cells, from, range } of newSight.posts) {
    if (!looks.pending) return;
    const board = world.schema.fogged.find((fogged) => fogged.cells === cells)!;
    board.fog!.lines.visit(
      world,
      from,
      range,
      () => {},
      (coord) => looks.atCell(board, coord),
    );
  }
}
