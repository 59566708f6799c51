import { boardKit } from '../compile/board-kit';
import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import type { Plates } from './plates';
import { rederive } from './rederive';

/**
 * The order of every write that puts, changes or takes entities: note the gates under them, change the world, derive
 * visibility, tell of it, and then update the gates that they have left or reached.
 * `tell` records the events, and gives for each row the one that its gates answer to.
 */
export function write(play: Play, rows: readonly number[], change: () => void, tell: () => readonly Cause[]): void {
  const updateGates = play.rules.gatesAt.isEmpty ? undefined : boardKit<Plates>(play.rules)!.watchGates(play, rows);
  change();
  rederive(play);
  const causes = tell();
  updateGates?.(causes);
}
