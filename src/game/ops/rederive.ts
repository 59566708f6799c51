import { editionOf } from '../../world/edition';
import { rederiveVisibility } from '../../world/visibility';
import { boardKit } from '../compile/board-kit';
import type { Play } from '../context/play';
import type { SightLooks } from './new-sight';

/** Brings visibility up to date, and notes the look if anything has come into sight. */
export function rederive(play: Play): void {
  const { world, looks } = play;
  if (world.hypothetical) return;
  if (world.stale !== undefined) {
    const changed = rederiveVisibility(world);
    if (!editionOf(world.base).guardedUndo) looks.noteShown(changed);
  }
  if (world.newSight !== undefined) boardKit<SightLooks>(play.rules)!.lookAtNewSight(play);
}
