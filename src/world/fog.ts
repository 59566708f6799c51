import type { BoardLayout } from '../space/layout';
import { isCell, type LocationCoord } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import { editionOf } from './edition';
import type { Entity } from './entity';
import { EXPLORED, setMemory } from './memory';
import { type Mask, NOBODY, Seats } from './seats';
import type { Sightlines } from './sightlines';
import { rowOfEntry } from './state';
import type { Tables } from './tables';

/** The seats that see a cell of a fogged board. */
export function litFor(tables: Tables, cell: number): Mask {
  const counts = cell === NO_CELL ? null : tables.get('sight', cell);
  let mask = NOBODY;
  if (counts) for (let seat = 0; seat < counts.length; seat++) if (counts[seat]! > 0) mask |= Seats.bitAt(seat);
  return mask;
}

/** A cell of a fogged board. */
export interface FoggedCell {
  readonly fog: Fog;
  readonly coord: LocationCoord;
}

/** Makes a change to what some cells hide, and derives again the sight of the pieces that have one in range. */
function changeSight(tables: Tables, changed: readonly FoggedCell[], change: () => void): void {
  const watchers = new Map<string, FoggedCell & { readonly entity: Entity }>();
  for (const { fog, coord } of tables.hypothetical ? [] : changed) {
    fog.visitWatchers(tables, coord, (entity, from, cell) =>
      watchers.set(`${cell} ${entity.id}`, { fog, coord: from, entity }),
    );
  }
  for (const { fog, coord, entity } of watchers.values()) fog.shift(tables, entity, [coord], []);
  change();
  for (const { fog, coord, entity } of watchers.values()) fog.shift(tables, entity, [], [coord]);
}

/** Counts, for each cell and seat, the pieces that see it. A move then costs only what its sight covers. */
export class Fog {
  /** Reached through any fog, so that a game without one has none of it in its bundle. */
  readonly changeSight = changeSight;

  /** `allies` gives, for each seat, the indexes of the seats that see what its pieces see. */
  constructor(
    private readonly layout: BoardLayout,
    private readonly cells: BoardCells,
    readonly lines: Sightlines,
    readonly range: number,
    readonly allies: ReadonlyMap<string, readonly number[]>,
  ) {}

  /** A piece stops watching from the cells that it has `left`, and watches from those that it has `reached`. */
  shift(tables: Tables, entity: Entity, left: readonly LocationCoord[], reached: readonly LocationCoord[]): void {
    const seats = entity.owner == null ? undefined : this.allies.get(entity.owner);
    if (seats === undefined || tables.hypothetical) return;
    const range = entity.sight ?? this.range;
    const remembers = editionOf(tables.base).terrain;
    if (reached.length > 0) {
      tables.newSight ??= { cells: [], sharedBy: ~0, posts: [] };
      tables.newSight.sharedBy &= seats.reduce((mask, seat) => mask | Seats.bitAt(seat), NOBODY);
      if (remembers) this.notePosts(tables, reached, range);
    }
    const count = counter(tables, seats, remembers ? EXPLORED : 0);
    const [lost, gained] = [this.seenFrom(tables, left, range), this.seenFrom(tables, reached, range)];
    // Both lists ascend, so one pass skips the cells that stay in sight.
    for (let i = 0, j = 0; i < lost.length || j < gained.length; ) {
      if (j === gained.length || (i < lost.length && lost[i]! < gained[j]!)) count(lost[i++]!, -1);
      else if (i === lost.length || gained[j]! < lost[i]!) count(gained[j++]!, 1);
      else {
        i++;
        j++;
      }
    }
  }

  /** Visits each piece that has a cell in range, once for each cell of its own from which it does. */
  visitWatchers(
    tables: Tables,
    coord: LocationCoord,
    visit: (entity: Entity, from: LocationCoord, cell: number) => void,
  ): void {
    for (const cell of this.lines.occupiedAround(tables, coord, this.farthest(tables))) {
      const from = this.cells.coordOf(tables, cell);
      if (from === undefined) continue;
      // Sight on a graph also runs against one-way edges, which its distances do not.
      const distance = this.cells.numbered && isCell(from) ? this.layout.distance(from, coord) : 0;
      for (const entry of tables.get('cells', cell)!) {
        const entity = tables.entity(rowOfEntry(entry));
        if (distance <= (entity.sight ?? this.range)) visit(entity, from, cell);
      }
    }
  }

  /** No piece on the board sees further than this. */
  farthest(tables: Tables): number {
    return Math.max(this.range, tables.field('farthestSight') ?? 0);
  }

  /** The rows of the cells in sight, in ascending order, once for each place from which they are seen. */
  private seenFrom(tables: Tables, places: readonly LocationCoord[], range: number): number[] {
    const cells: number[] = [];
    for (const from of places) this.lines.visit(tables, from, range, (cell) => cells.push(cell));
    return cells.every((cell, i) => i === 0 || cells[i - 1]! <= cell) ? cells : cells.sort((a, b) => a - b);
  }

  private notePosts(tables: Tables, standsOn: readonly LocationCoord[], range: number): void {
    if (range > this.farthest(tables)) tables.setField('farthestSight', range);
    for (const from of standsOn) tables.newSight!.posts.push({ cells: this.cells, from, range });
  }
}

/** Gives a function that changes a cell's counts. `unwatched` is what a count becomes when its last watcher goes. */
function counter(tables: Tables, seats: readonly number[], unwatched: number): (cell: number, change: 1 | -1) => void {
  const hasMemories = tables.base.remembered !== undefined || tables.hasWritten('remembered');
  const seatCount = tables.schema.seats.names.length;
  return (cell, change) => {
    const before = tables.get('sight', cell);
    const counts = before ? [...before] : new Array<number>(seatCount).fill(0);
    let flipped = false;
    for (const seat of seats) {
      const was = counts[seat]!;
      if (was === EXPLORED && hasMemories) setMemory(tables, cell, seat, undefined);
      counts[seat] = Math.max(was, 0) + change || unwatched;
      flipped ||= change === 1 ? was <= 0 : was === 1;
    }
    tables.set('sight', cell, counts[seats[0]!] !== 0 || counts.some((count) => count !== 0) ? counts : null);
    if (!flipped) return;

    const occupants = tables.get('cells', cell);
    if (occupants) for (const entry of occupants) tables.markStale(rowOfEntry(entry));
    if (change === 1) tables.newSight!.cells.push(cell);
  };
}
