import type { BoardLayout } from '../space/layout';
import { lineSightFrom } from '../space/line-sight';
import type { LocationCoord } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import type { Entity } from './entity';
import { type Mask, NOBODY, Seats } from './seats';
import { rowOfEntry } from './state';
import type { Tables } from './tables';

/** The seats that see a cell of a fogged board. */
export function litFor(tables: Tables, cell: number): Mask {
  const counts = cell === NO_CELL ? null : tables.get('sight', cell);
  let mask = NOBODY;
  if (counts) for (let seat = 0; seat < counts.length; seat++) if (counts[seat] !== 0) mask |= Seats.bitAt(seat);
  return mask;
}

/** Counts, for each cell and seat, the pieces that see it. A move then costs only what its sight covers. */
export class Fog {
  /** `allies` gives, for each seat, the indexes of the seats that see what its pieces see. */
  constructor(
    private readonly layout: BoardLayout,
    private readonly cells: BoardCells,
    readonly range: number,
    readonly allies: ReadonlyMap<string, readonly number[]>,
  ) {}

  /** Adds (1) or takes away (-1) what a piece sees from the cells that it stands on. */
  watch(tables: Tables, entity: Entity, standsOn: readonly LocationCoord[], change: 1 | -1): void {
    const seats = entity.owner == null ? undefined : this.allies.get(entity.owner);
    if (seats === undefined || tables.hypothetical) return;
    if (change === 1) {
      tables.newSight ??= { cells: [], sharedBy: ~0 };
      tables.newSight.sharedBy &= seats.reduce((mask, seat) => mask | Seats.bitAt(seat), NOBODY);
    }
    const range = entity.sight ?? this.range;
    for (const from of standsOn) {
      for (const coord of lineSightFrom(this.layout, from, range)) {
        this.count(tables, this.cells.claim(tables, coord), seats, change);
      }
    }
  }

  private count(tables: Tables, cell: number, seats: readonly number[], change: 1 | -1): void {
    const before = tables.get('sight', cell);
    const counts = before ? [...before] : tables.schema.seats.names.map(() => 0);
    let flipped = false;
    for (const seat of seats) {
      counts[seat]! += change;
      flipped ||= counts[seat] === (change === 1 ? 1 : 0);
    }
    tables.set('sight', cell, change === 1 || counts.some((count) => count !== 0) ? counts : null);
    if (!flipped) return;

    const occupants = tables.get('cells', cell);
    if (occupants) for (const entry of occupants) tables.markStale(rowOfEntry(entry));
    if (change === 1) tables.newSight!.cells.push(cell);
  }
}
