import type { Gate } from '../compile/mechanisms';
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
  const left = play.rules.gatesAt.isEmpty ? undefined : rows.map((row) => gatesUnder(play, row));
  change();
  rederive(play);
  const causes = tell();
  if (left === undefined) return;
  const touched: [Gate, Cause][] = [];
  rows.forEach((row, i) => {
    for (const gate of left[i]!) touched.push([gate, causes[i]!]);
    for (const gate of gatesUnder(play, row)) touched.push([gate, causes[i]!]);
  });
  if (touched.length > 0) updateGates(play, touched);
}
