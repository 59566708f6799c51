import { describePlace, type LocationCoord } from '../space/location';
import type { Landing, PlacementRefusal, Site } from './holder';
import type { Tables } from './tables';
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

  rows(tables: Tables): number[] {
    return this.slots.flatMap((slot) => this.rowsAt(tables, slot));
  }

  rowsAt(tables: Tables, coord: LocationCoord): readonly number[] {
    const cell = this.cells.get(coord);
    return (cell !== undefined && tables.get('cells', cell)) || [];
  }

  rowAt(tables: Tables, position: number): number {
    return this.rows(tables)[position]!;
  }

  coordOf(tables: Tables, row: number): LocationCoord {
    return tables.spot(row).coord!;
  }

  override room(tables: Tables, coord: LocationCoord | undefined): number {
    return coord === undefined ? super.room(tables, coord) : 1 - this.rowsAt(tables, coord).length;
  }

  lift(tables: Tables, row: number): void {
    tables.set('cells', this.cells.get(this.coordOf(tables, row))!, null);
    this.tally(tables, row, -1);
  }

  rearrange(tables: Tables, rows: readonly number[]): void {
    const filled = this.slots.filter((slot) => this.room(tables, slot) === 0);
    for (const row of rows) this.lift(tables, row);
    this.admit(
      tables,
      rows.map((row, i) => ({ row, position: { mode: 'slot', slot: filled[i]! } })),
    );
  }

  /** Those that name a slot go first, so that the others take what is left. */
  protected insert(tables: Tables, landings: readonly Landing[]): PlacementRefusal | undefined {
    for (const { row, position } of landings) {
      if (position?.mode !== 'slot') continue;
      if (this.room(tables, position.slot) === 0)
        return noRoom(describePlace({ container: this.id, coord: position.slot }));
      this.fill(tables, row, position.slot);
    }
    let next = 0;
    for (const { row, position } of landings) {
      if (position?.mode === 'slot') continue;
      while (this.room(tables, this.slots[next]) === 0) next++;
      this.fill(tables, row, this.slots[next]!);
    }
    return undefined;
  }

  private fill(tables: Tables, row: number, slot: string): void {
    tables.set('cells', this.cells.get(slot)!, [row]);
    tables.set('spots', row, { container: this.id, coord: slot });
    this.tally(tables, row, 1);
  }

  private tally(tables: Tables, row: number, change: 1 | -1): void {
    const head = this.head(tables);
    tables.set('zones', this.index, {
      ...head,
      count: head.count + change,
      marked: head.marked + change * markOf(tables, row),
    });
  }
}
