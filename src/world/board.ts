import { refusal } from '../base/errors';
import { jsonEqual } from '../base/json';
import type { BoardLayout } from '../space/layout';
import { describePlace, type LocationCoord, type Place } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import { editionOf } from './edition';
import { cellsCovered, type Entity, standsOn } from './entity';
import { type Fog, litFor } from './fog';
import type { Holder, Landing, PlacementRefusal } from './holder';
import { type Mask, NOBODY, type Seats } from './seats';
import { rowOfEntry, type Spot, type Visibility } from './state';
import type { Tables } from './tables';
import type { TerrainMap } from './terrain-map';
import { terrainOn } from './terrain-table';

const NONE: readonly never[] = [];

/** The cells on which a piece takes room: none for a rider. */
export function cellsTaken(entity: Entity, { coord, mount }: Spot): readonly LocationCoord[] {
  return mount === undefined ? cellsCovered(entity, coord!) : NONE;
}

/** Cells with pieces on them. A piece that takes no room is listed at its anchor all the same. */
export class Board implements Holder {
  readonly kind = 'board';
  readonly orderViewers: Mask;
  private readonly inPlainSight: Visibility;

  constructor(
    readonly id: string,
    private readonly seats: Seats,
    readonly layout: BoardLayout,
    readonly cells: BoardCells,
    readonly capacity: number,
    readonly fog: Fog | undefined,
    readonly terrain: TerrainMap,
  ) {
    this.orderViewers = seats.everyone;
    this.inPlainSight = Object.freeze([seats.everyone, seats.everyone] as const);
  }

  accepts(coord: LocationCoord): boolean {
    return this.layout.contains(coord);
  }

  rows(tables: Tables): number[] {
    return tables.byId(this.pieces(tables));
  }

  count(tables: Tables): number {
    const count = this.cells.numbered && tables.quickCount(...this.cells.range(tables));
    return count ?? this.pieces(tables).length;
  }

  rowsAt(tables: Tables, coord: LocationCoord): readonly number[] {
    const entries = this.entriesAt(tables, coord);
    return load(entries) === entries.length ? entries : entries.map(rowOfEntry);
  }

  coordOf(tables: Tables, row: number): LocationCoord {
    return tables.spot(row).coord!;
  }

  /** The fewest steps between any cell of one piece and any of another. The first edition goes by their anchors. */
  distance(tables: Tables, row: number, other: number): number {
    const cellsOf = (piece: number): readonly LocationCoord[] => {
      const { coord, mount } = tables.spot(piece);
      return standsOn(tables.entity(piece), coord!, mount !== undefined || !editionOf(tables.base).exactRoutes);
    };
    const theirs = cellsOf(other);
    let least = Infinity;
    for (const from of cellsOf(row))
      for (const cell of theirs) least = Math.min(least, this.layout.distance(from, cell));
    return least;
  }

  room(tables: Tables, coord: LocationCoord | undefined): number {
    return coord === undefined ? Infinity : this.capacity - load(this.entriesAt(tables, coord));
  }

  /** Whether a cell, by its row, could take one more. */
  hasRoomAt(tables: Tables, cell: number): boolean {
    const entries = tables.get('cells', cell);
    return entries === null || load(entries) < this.capacity;
  }

  held(tables: Tables, row: number): readonly Place[] {
    return cellsTaken(tables.entity(row), tables.spot(row)).map((coord) => ({ container: this.id, coord }));
  }

  lift(tables: Tables, row: number): void {
    const left = this.vacate(tables, row);
    this.fog?.shift(tables, tables.entity(row), left, NONE);
  }

  /** Lifts one piece and admits it again. Under fog this is quicker, since most of what it saw stays in sight. */
  slide(tables: Tables, landing: Landing): PlacementRefusal | undefined {
    return this.put(tables, landing.row, this.spotOf(landing), this.vacate(tables, landing.row));
  }

  admit(tables: Tables, landings: readonly Landing[]): PlacementRefusal | undefined {
    for (const landing of landings) {
      const refused = this.put(tables, landing.row, this.spotOf(landing));
      if (refused) return refused;
    }
    return undefined;
  }

  amend(tables: Tables, row: number, entity: Entity, shown: Mask): PlacementRefusal | undefined {
    const was = tables.entity(row);
    const { shown: _, ...unshown } = tables.spot(row);
    const spot = shown === NOBODY ? unshown : { ...unshown, shown };
    const standsAlike =
      was.owner === entity.owner && was.sight === entity.sight && jsonEqual(was.footprint, entity.footprint);
    if (!standsAlike) this.lift(tables, row);
    tables.set('entities', row, entity);
    tables.set('spots', row, spot);
    tables.markStale(row);
    return standsAlike ? undefined : this.put(tables, row, spot);
  }

  visibilityOf(
    tables: Tables,
    entity: Entity,
    anchor: LocationCoord | undefined,
    shown: Mask,
    riding: boolean,
  ): Visibility {
    if (this.fog === undefined && !entity.faceDown) return this.inPlainSight;
    const told = shown | this.seats.only(entity.owner);
    let presence = told;
    for (const coord of standsOn(entity, anchor!, riding)) {
      presence |= this.watchers(tables, coord);
    }
    return [entity.faceDown ? told : presence, presence];
  }

  watchers(tables: Tables, coord: LocationCoord | undefined): Mask {
    return this.fog && coord !== undefined ? litFor(tables, this.cells.find(tables, coord)) : this.seats.everyone;
  }

  /** The rows on this board, in no set order. */
  pieces(tables: Tables): number[] {
    const { cells } = this;
    const [start, end] = cells.range(tables);
    const rows: number[] = [];
    for (const cell of tables.filled('cells', start, end)) {
      const entries = tables.get('cells', cell)!;
      for (let i = 0; i < entries.length; i++) {
        const row = rowOfEntry(entries[i]!);
        // Boards with hand-written layouts share one range of cells.
        if (!cells.numbered && tables.spot(row).container !== this.id) continue;
        // A piece on several cells counts at its anchor.
        if (!tables.entity(row).footprint || cells.find(tables, tables.spot(row).coord!) === cell) rows.push(row);
      }
    }
    return rows;
  }

  private entriesAt(tables: Tables, coord: LocationCoord): readonly number[] {
    const cell = this.cells.find(tables, coord);
    return cell === NO_CELL ? NONE : (tables.get('cells', cell) ?? NONE);
  }

  private spotOf({ coord, mount }: Landing): Spot {
    return mount === undefined ? { container: this.id, coord } : { container: this.id, coord, mount };
  }

  /** Takes a piece off its cells, and gives them. It still watches from there. */
  private vacate(tables: Tables, row: number): readonly LocationCoord[] {
    const spot = tables.spot(row);
    const under = standsOn(tables.entity(row), spot.coord!, spot.mount !== undefined);
    for (const coord of under) {
      const cell = this.cells.find(tables, coord);
      const entries = tables.get('cells', cell)!;
      tables.set(
        'cells',
        cell,
        entries.length === 1 ? null : entries.filter((entry) => entry !== row && entry !== ~row),
      );
    }
    return under;
  }

  private put(
    tables: Tables,
    row: number,
    spot: Spot,
    left: readonly LocationCoord[] = NONE,
  ): PlacementRefusal | undefined {
    const entity = tables.entity(row);
    const takesRoom = spot.mount === undefined && entity.footprint?.length !== 0;
    const under = standsOn(entity, spot.coord!, spot.mount !== undefined);
    for (const coord of under) {
      const cell = this.cells.claim(tables, coord);
      if (cell === NO_CELL) return noFooting(this.id, coord);
      if (terrainOn(tables, cell, this.terrain.ground)?.wall) return walledOff(this.id, coord);
      const entries = tables.get('cells', cell) ?? NONE;
      if (takesRoom && load(entries) >= this.capacity) {
        return refusal('destination_blocked', `There is no room in ${describePlace({ container: this.id, coord })}.`);
      }
      const entry = takesRoom ? row : ~row;
      tables.set('cells', cell, entries === NONE ? [entry] : [...entries, entry]);
    }
    tables.set('spots', row, spot);
    const staysInPlainSight = !this.fog && !entity.faceDown && tables.visibility(row)[0] === this.seats.everyone;
    if (!staysInPlainSight) tables.markStale(row);
    this.fog?.shift(tables, entity, left, under);
    return undefined;
  }
}

export function noFooting(container: string, coord: LocationCoord): PlacementRefusal {
  return refusal('invalid_destination', `Nothing can stand in ${describePlace({ container, coord })}.`);
}

export function walledOff(container: string, coord: LocationCoord): PlacementRefusal {
  return refusal('destination_blocked', `There is a wall in ${describePlace({ container, coord })}.`);
}

function load(entries: readonly number[]): number {
  let taken = 0;
  for (let i = 0; i < entries.length; i++) if (entries[i]! >= 0) taken++;
  return taken;
}
