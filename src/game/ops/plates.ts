import { standsOn } from '../../world/entity';
import type { Gate } from '../compile/mechanisms';
import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import { updateGate } from './gates';

export interface Plates {
  readonly watchGates: typeof watchGates;
}

/**
 * Notes the gates under entities that are about to be written. The function that it gives updates those, and the ones
 * that are under them by then: each once, in the order of their rows, as caused by the first event that touched it.
 */
export function watchGates(play: Play, rows: readonly number[]): (causes: readonly Cause[]) => void {
  const left = rows.map((row) => gatesUnder(play, row));
  return (causes) => {
    const touched: [Gate, Cause][] = [];
    rows.forEach((row, i) => {
      for (const gate of left[i]!) touched.push([gate, causes[i]!]);
      for (const gate of gatesUnder(play, row)) touched.push([gate, causes[i]!]);
    });
    if (touched.length === 0) return;
    const firstCauses = new Map(touched.reverse());
    for (const [gate, cause] of [...firstCauses].sort(([a], [b]) => a.row - b.row)) updateGate(play, gate, cause);
  };
}

/** The gates that a piece presses or stands in. An entity that is nowhere has none. */
function gatesUnder({ rules, world }: Play, row: number): readonly Gate[] {
  const spot = world.get('spots', row);
  const gates: Gate[] = [];
  if (spot === null || !rules.gatesAt.covers(spot.container)) return gates;
  for (const coord of standsOn(world.entity(row), spot.coord!, spot.mount !== undefined))
    gates.push(...rules.gatesAt.at(spot.container, coord));
  return gates;
}
