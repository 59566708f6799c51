import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import { gatesUnder, updateGates } from './gates';
import { rederive } from './rederive';

/**
 * The order of every write that puts, changes or takes entities: note the gates under them, change the world, derive
 * visibility, tell of it, and then update the gates that they have left or reached.
 * `tell` records the events, and gives for each row the one that its gates answer to.
 */
export function write(play: Play, rows: readonly number[], change: () => void, tell: () => readonly Cause[]): void {
  const hasGates = play.rules.gatesAt.size > 0;
  const left = hasGates ? rows.map((row) => gatesUnder(play, row)) : undefined;
  change();
  rederive(play);
  const causes = tell();
  if (left === undefined) return;
  updateGates(
    play,
    rows.flatMap((row, i) => [...left[i]!, ...gatesUnder(play, row)].map((gate) => [gate, causes[i]!] as const)),
  );
}
