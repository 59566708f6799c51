import { compareText } from '../base/json';
import type { LocationCoord, Place } from '../space/location';
import type { Entity } from './entity';
import { type Mask, NOBODY, type Seats } from './seats';
import type { Spot, Visibility, WorldState } from './state';
import { Store } from './store';

/** The numbers by which a game's rows are laid out. */
export interface Dimensions {
  readonly seats: Seats;
  readonly cellCount: number;
  readonly zoneCount: number;
  /** How many families of garrisons. */
  readonly familyCount: number;
  /** Told of each id that is asked for and names nothing. A leak test finds by it the ids that rules spell out. */
  onMissingId?(id: string): void;
}

/** What pieces have begun to watch since visibility was last derived. */
interface NewSight {
  /** The cells that some seat has begun to see. */
  readonly cells: number[];
  /** Who shares all of that sight. */
  sharedBy: Mask;
  /** Where they watch from, each on the board that has these `cells`. */
  readonly posts: { readonly cells: object; readonly from: LocationCoord; readonly range: number }[];
}

/** Up to this many, sorting by insertion is quicker than calling `sort`. */
const FEW_ROWS = 16;

const UNSEEN: Visibility = [NOBODY, NOBODY];

/** A store read by entity. Containers work on this. Methods that take a row expect a live one. */
export class Tables<Schema extends Dimensions = Dimensions> extends Store {
  // Assigned and not defined, as those of `Store` are.
  declare readonly schema: Schema;
  /** Tables that a search tries moves on keep no track of sight, and never become a state. */
  declare readonly hypothetical: boolean;
  /** Rows whose visibility must be derived again. One may be listed twice. */
  declare stale: number[] | undefined;
  declare newSight: NewSight | undefined;

  constructor(schema: Schema, state: WorldState, under?: Store) {
    super(state, under);
    this.schema = schema;
    this.hypothetical = false;
    this.stale = this.newSight = undefined;
  }

  rowOf(id: string): number | null {
    const row = this.named('rowsById', id);
    if (row === null) this.schema.onMissingId?.(id);
    return row;
  }

  entity(row: number): Entity {
    return this.get('entities', row)!;
  }

  spot(row: number): Spot {
    return this.get('spots', row)!;
  }

  visibility(row: number): Visibility {
    return this.get('visibility', row) ?? UNSEEN;
  }

  /** True only if everyone sees every entity. A store that cannot tell at once says false. */
  get isInPlainSight(): boolean {
    return false;
  }

  /** How many pieces are on the cells from `start` up to `end`, if the store can tell without reading the pieces. */
  quickCount(_start: number, _end: number): number | undefined {
    return undefined;
  }

  /** Whether any viewer in the mask sees what the entity is. */
  knows(viewer: Mask, row: number): boolean {
    return (this.visibility(row)[0] & viewer) !== 0;
  }

  /** Where an entity is, without its position in a list, which would have to be counted. */
  placeOf(row: number): Place {
    const { container, coord } = this.spot(row);
    return coord === undefined ? { container } : { container, coord };
  }

  /** Sorts rows in place by the ids of their entities. */
  byId(rows: number[]): number[] {
    if (rows.length > FEW_ROWS) {
      const named = rows.map((row) => ({ row, id: this.entity(row).id })).sort((a, b) => compareText(a.id, b.id));
      for (let i = 0; i < rows.length; i++) rows[i] = named[i]!.row;
      return rows;
    }
    const ids = rows.map((row) => this.entity(row).id);
    for (let next = 1; next < rows.length; next++) {
      const row = rows[next]!;
      const id = ids[next]!;
      let at = next;
      for (; at > 0 && ids[at - 1]! > id; at--) {
        rows[at] = rows[at - 1]!;
        ids[at] = ids[at - 1]!;
      }
      rows[at] = row;
      ids[at] = id;
    }
    return rows;
  }

  markStale(row: number): void {
    if (this.stale) this.stale.push(row);
    else this.stale = [row];
  }

  /** The row of `zones` for one garrison of a host. Garrisons come after the fixed zones, host by host. */
  garrisonRow(host: number, family: number): number {
    return this.schema.zoneCount + host * this.schema.familyCount + family;
  }

  /** The entity rows that have a garrison. */
  hosts(): Set<number> {
    const { zoneCount, familyCount } = this.schema;
    return new Set(this.filled('zones', zoneCount).map((row) => Math.floor((row - zoneCount) / familyCount)));
  }
}
