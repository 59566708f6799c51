import { refusal } from '../base/errors';
import { compareText, jsonEqual } from '../base/json';
import type { BoardLayout } from '../space/layout';
import { describePlace, type LocationCoord, type Place } from '../space/location';
import { type BoardCells, NO_CELL } from './board-cells';
import type { Container, Landing, PlacementRefusal } from './container';
import { cellsCovered, type Entity, standsOn } from './entity';
import { type Fog, litFor } from './fog';
import { type Mask, NOBODY, type Seats } from './seats';
import { rowOfEntry, type Spot, type Visibility } from './state';
import type { World } from './world';

const NONE: readonly never[] = [];

/** The cells on which a piece takes room: none for a rider. */
export function cellsTaken(entity: Entity, { coord, mount }: Spot): readonly LocationCoord[] {
  return mount === undefined ? cellsCovered(entity, coord!) : NONE;
}

/** Cells with pieces on them. A piece that takes no room is listed at its anchor all the same. */
export class Board implements Container {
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
  ) {
    this.orderViewers = seats.everyone;
    this.inPlainSight = Object.freeze([seats.everyone, seats.everyone] as const);
  }

  accepts(coord: LocationCoord): boolean {
    return this.layout.contains(coord);
  }

  rows(world: World): number[] {
    const pieces = [...this.pieces(world)].map((row) => ({ row, id: world.entity(row).id }));
    return pieces.sort((a, b) => compareText(a.id, b.id)).map(({ row }) => row);
  }

  count(world: World): number {
    return this.pieces(world).size;
  }

  rowsAt(world: World, coord: LocationCoord): readonly number[] {
    const entries = this.entriesAt(world, coord);
    return load(entries) === entries.length ? entries : entries.map(rowOfEntry);
  }

  coordOf(world: World, row: number): LocationCoord {
    return world.spot(row).coord!;
  }

  room(world: World, coord: LocationCoord | undefined): number {
    return coord === undefined ? Infinity : this.capacity - load(this.entriesAt(world, coord));
  }

  /** Whether a cell, by its row, could take one more. */
  hasRoomAt(world: World, cell: number): boolean {
    const entries = world.get('cells', cell);
    return entries === null || load(entries) < this.capacity;
  }

  held(world: World, row: number): readonly Place[] {
    return cellsTaken(world.entity(row), world.spot(row)).map((coord) => ({ container: this.id, coord }));
  }

  lift(world: World, row: number): void {
    const entity = world.entity(row);
    const spot = world.spot(row);
    const under = standsOn(entity, spot.coord!, spot.mount !== undefined);
    for (const coord of under) {
      const cell = this.cells.find(world, coord);
      const entries = world.get('cells', cell)!;
      world.set(
        'cells',
        cell,
        entries.length === 1 ? null : entries.filter((entry) => entry !== row && entry !== ~row),
      );
    }
    this.fog?.watch(world, entity, under, -1);
  }

  seat(world: World, landings: readonly Landing[]): PlacementRefusal | undefined {
    for (const { row, coord, mount } of landings) {
      const container = this.id;
      const refused = this.put(world, row, mount === undefined ? { container, coord } : { container, coord, mount });
      if (refused) return refused;
    }
    return undefined;
  }

  amend(world: World, row: number, entity: Entity, shown: Mask): PlacementRefusal | undefined {
    const was = world.entity(row);
    const { shown: _, ...unshown } = world.spot(row);
    const spot = shown === NOBODY ? unshown : { ...unshown, shown };
    const standsAlike =
      was.owner === entity.owner && was.sight === entity.sight && jsonEqual(was.footprint, entity.footprint);
    if (!standsAlike) this.lift(world, row);
    world.set('entities', row, entity);
    world.set('spots', row, spot);
    world.markStale(row);
    return standsAlike ? undefined : this.put(world, row, spot);
  }

  visibilityOf(
    world: World,
    entity: Entity,
    anchor: LocationCoord | undefined,
    shown: Mask,
    riding: boolean,
  ): Visibility {
    if (this.fog === undefined && !entity.faceDown) return this.inPlainSight;
    const told = shown | this.seats.only(entity.owner);
    let presence = told;
    for (const coord of standsOn(entity, anchor!, riding)) {
      presence |= this.watchers(world, coord);
    }
    return [entity.faceDown ? told : presence, presence];
  }

  watchers(world: World, coord: LocationCoord | undefined): Mask {
    return this.fog && coord !== undefined ? litFor(world, this.cells.find(world, coord)) : this.seats.everyone;
  }

  /** The rows on this board, in no set order. */
  pieces(world: World): Set<number> {
    const rows = new Set<number>();
    for (const cell of world.filled('cells', ...this.cells.range(world))) {
      for (const entry of world.get('cells', cell)!) {
        const row = rowOfEntry(entry);
        if (world.spot(row).container === this.id) rows.add(row);
      }
    }
    return rows;
  }

  private entriesAt(world: World, coord: LocationCoord): readonly number[] {
    const cell = this.cells.find(world, coord);
    return cell === NO_CELL ? NONE : (world.get('cells', cell) ?? NONE);
  }

  private put(world: World, row: number, spot: Spot): PlacementRefusal | undefined {
    const entity = world.entity(row);
    const takesRoom = spot.mount === undefined && entity.footprint?.length !== 0;
    const under = standsOn(entity, spot.coord!, spot.mount !== undefined);
    for (const coord of under) {
      if (!this.accepts(coord)) {
        return refusal('invalid_destination', `Nothing can stand in ${describePlace({ container: this.id, coord })}.`);
      }
      const cell = this.cells.claim(world, coord);
      const entries = world.get('cells', cell) ?? NONE;
      if (takesRoom && load(entries) >= this.capacity) {
        return refusal('destination_blocked', `There is no room in ${describePlace({ container: this.id, coord })}.`);
      }
      const entry = takesRoom ? row : ~row;
      world.set('cells', cell, entries === NONE ? [entry] : [...entries, entry]);
    }
    world.set('spots', row, spot);
    const staysInPlainSight = !this.fog && !entity.faceDown && world.visibility(row)[0] === this.seats.everyone;
    if (!staysInPlainSight) world.markStale(row);
    this.fog?.watch(world, entity, under, 1);
    return undefined;
  }
}

function load(entries: readonly number[]): number {
  let taken = 0;
  for (let i = 0; i < entries.length; i++) if (entries[i]! >= 0) taken++;
  return taken;
}
