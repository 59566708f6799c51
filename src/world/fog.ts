import type { BoardLayout } from '../space/layout';
import { lineSightFrom } from '../space/line-sight';
import type { LocationCoord } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import type { Entity } from './entity';
import { type Mask, NOBODY, Seats } from './seats';
import { rowOfEntry } from './state';
import type { World } from './world';

/** The seats that see a cell of a fogged board. */
export function litFor(world: World, cell: number): Mask {
  const counts = cell === NO_CELL ? null : world.get('sight', cell);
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
    private readonly range: number,
    private readonly allies: ReadonlyMap<string, readonly number[]>,
  ) {}

  /** Adds (1) or takes away (-1) what a piece sees from the cells that it stands on. */
  watch(world: World, entity: Entity, standsOn: readonly LocationCoord[], change: 1 | -1): void {
    const seats = entity.owner == null ? undefined : this.allies.get(entity.owner);
    if (seats === undefined || world.hypothetical) return;
    const range = entity.sight ?? this.range;
    for (const from of standsOn) {
      for (const coord of lineSightFrom(this.layout, from, range)) {
        this.count(world, this.cells.claim(world, coord), seats, change);
      }
    }
  }

  private count(world: World, cell: number, seats: readonly number[], change: 1 | -1): void {
    const before = world.get('sight', cell);
    const counts = before ? [...before] : world.schema.seats.names.map(() => 0);
    let flipped = false;
    for (const seat of seats) {
      counts[seat]! += change;
      flipped ||= counts[seat] === (change === 1 ? 1 : 0);
    }
    world.set('sight', cell, change === 1 || counts.some((count) => count !== 0) ? counts : null);
    if (!flipped) return;

    const occupants = world.get('cells', cell);
    if (occupants) for (const entry of occupants) world.markStale(rowOfEntry(entry));
    if (change === 1) {
      world.newlyLit ??= [];
      world.newlyLit.push(cell);
    }
  }
}
