// What seats remember of a fogged board. An explored cell that nothing watches has the count `EXPLORED` in the `sight`
// table. Its terrain is remembered as it is, unless the `remembered` table says otherwise. So walking about writes no
// more than sight does, and a copy is made only when terrain changes behind a seat's back.
import { jsonEqual } from '../base/json';
import { type Mask, Seats } from './seats';
import type { Tables } from './tables';
import type { Terrain } from './terrain';

export const EXPLORED = -1;

/** How many pieces watch a cell for a viewer: 0 if none ever has, and `EXPLORED` if none does now. */
export function watchCount(tables: Tables, cell: number, viewer: Mask): number {
  return tables.get('sight', cell)?.[Seats.indexOf(viewer)] ?? 0;
}

/** The seats that see a cell in one state and not in the other, or have explored it in only one. */
export function changedWatchers(before: Tables, after: Tables, cell: number): Mask {
  const [was, is] = [before.get('sight', cell), after.get('sight', cell)];
  let seats = 0;
  for (let seat = (was ?? is ?? []).length - 1; seat >= 0; seat--) {
    if (Math.sign(was?.[seat] ?? 0) !== Math.sign(is?.[seat] ?? 0)) seats |= Seats.bitAt(seat);
  }
  return seats;
}

/** A cell's row of the `terrain` table when a viewer last saw it. Undefined if it never has. */
export function lastSeen(tables: Tables, cell: number, viewer: Mask): Terrain | null | undefined {
  const count = watchCount(tables, cell, viewer);
  if (count === 0) return undefined;
  const seat = Seats.indexOf(viewer);
  const memory = count === EXPLORED ? tables.get('remembered', cell)?.find(([whose]) => whose === seat) : undefined;
  return memory ? memory[1] : tables.get('terrain', cell);
}

/** Before a cell's terrain becomes `next`: notes what it was for each seat that has explored it and does not see it. */
export function keepMemories(tables: Tables, cell: number, next: Terrain | null): void {
  tables.get('sight', cell)?.forEach((count, seat) => {
    if (count !== EXPLORED) return;
    const seen = lastSeen(tables, cell, Seats.bitAt(seat));
    setMemory(tables, cell, seat, jsonEqual(seen, next) ? undefined : seen);
  });
}

/** `undefined` drops a seat's memory of a cell, which it then knows as it is. */
export function setMemory(tables: Tables, cell: number, seat: number, terrain: Terrain | null | undefined): void {
  const before = tables.get('remembered', cell);
  if (before === null && terrain === undefined) return;
  const memories = (before ?? []).filter(([whose]) => whose !== seat);
  if (terrain !== undefined) memories.push(Object.freeze([seat, terrain] as const));
  tables.set('remembered', cell, memories.length === 0 ? null : memories.sort(([a], [b]) => a - b));
}
