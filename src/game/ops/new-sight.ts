import type { Play } from '../context/play';

export interface SightLooks {
  readonly lookAtNewSight: typeof lookAtNewSight;
}

/** Notes the look, if any, in what pieces have begun to watch. */
export function lookAtNewSight({ world, looks }: Play): void {
  const newSight = world.newSight!;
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
