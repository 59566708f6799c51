import { describePlace, type LocationCoord } from '../space/location';
import type { Landing, PlacementRefusal, Site } from './container';
import type { World } from './world';
import { markOf, noRoom, Zone, type ZoneTraits } from './zone';

/** A zone of named slots that hold one entity each. Its order is that of the slots. */
export class SlotZone extends Zone {
  readonly kind = 'slots';
  private readonly cells: ReadonlyMap<LocationCoord, number>;

  constructor(
    site: Site,
    traits: ZoneTraits,
    readonly slots: readonly string[],
  ) {
    super(site.id, site.reserveZone(), traits);
    const start = site.reserveCells(slots.length);
    this.cells = new Map(slots.map((slot, i) => [slot, start + i]));
  }

  accepts(coord: LocationCoord): boolean {
    return this.cells.has(coord);
  }

  rows(world: World): number[] {
    return this.slots.flatMap((slot) => this.rowsAt(world, slot));
  }

  rowsAt(world: World, coord: LocationCoord): readonly number[] {
    const cell = this.cells.get(coord);
    return (cell !== undefined && world.get('cells', cell)) || [];
  }

  rowAt(world: World, position: number): number {
    return this.rows(world)[position]!;
  }

  coordOf(world: World, row: number): LocationCoord {
    return world.spot(row).coord!;
  }

  override room(world: World, coord: LocationCoord | undefined): number {
    return coord === undefined ? super.room(world, coord) : 1 - this.rowsAt(world, coord).length;
  }

  lift(world: World, row: number): void {
    world.set('cells', this.cells.get(this.coordOf(world, row))!, null);
    this.tally(world, row, -1);
  }

  rearrange(world: World, rows: readonly number[]): void {
    const filled = this.slots.filter((slot) => this.room(world, slot) === 0);
    for (const row of rows) this.lift(world, row);
    this.seat(
      world,
      rows.map((row, i) => ({ row, position: { mode: 'slot', slot: filled[i]! } })),
    );
  }

  /** Those that name a slot go first, so that the others take what is left. */
  protected insert(world: World, landings: readonly Landing[]): PlacementRefusal | undefined {
    for (const { row, position } of landings) {
      if (position?.mode !== 'slot') continue;
      if (this.room(world, position.slot) === 0)
        return noRoom(describePlace({ container: this.id, coord: position.slot }));
      this.fill(world, row, position.slot);
    }
    let next = 0;
    for (const { row, position } of landings) {
      if (position?.mode === 'slot') continue;
      while (this.room(world, this.slots[next]) === 0) next++;
      this.fill(world, row, this.slots[next]!);
    }
    return undefined;
  }

  private fill(world: World, row: number, slot: string): void {
    world.set('cells', this.cells.get(slot)!, [row]);
    world.set('spots', row, { container: this.id, coord: slot });
    this.tally(world, row, 1);
  }

  private tally(world: World, row: number, change: 1 | -1): void {
    const head = this.head(world);
    world.set('zones', this.index, {
      ...head,
      count: head.count + change,
      marked: head.marked + change * markOf(world, row),
    });
  }
}
