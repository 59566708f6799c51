import { quote, refusal } from '../base/errors';
import type { LocationCoord, Place } from '../space/location';
import type { Entity } from './entity';
import type { Holder, Landing, PlacementRefusal } from './holder';
import { type Mask, NOBODY } from './seats';
import { NO_ROW, type Spot, type Visibility, type ZoneHead } from './state';
import type { Tables } from './tables';

export interface ZoneTraits {
  readonly capacity: number;
  readonly draw: 'top' | 'bottom' | 'random';
  /** Who sees how many there are. */
  readonly watchers: Mask;
  readonly identityViewers: Mask;
  readonly orderViewers: Mask;
}

export const EMPTY_HEAD: ZoneHead = { bottom: NO_ROW, count: 0, marked: 0, top: NO_ROW };

/** What lists and slots share: a count, a capacity and an audience. */
export abstract class Zone implements Holder {
  abstract readonly kind: 'zone' | 'slots';
  readonly orderViewers: Mask;

  /** `index` is the zone's row in the `zones` table. */
  constructor(
    readonly id: string,
    readonly index: number,
    readonly traits: ZoneTraits,
  ) {
    this.orderViewers = traits.orderViewers;
  }

  abstract accepts(coord: LocationCoord): boolean;
  abstract rows(tables: Tables): number[];
  abstract rowsAt(tables: Tables, coord: LocationCoord): readonly number[];
  abstract coordOf(tables: Tables, row: number): LocationCoord;
  abstract lift(tables: Tables, row: number): void;
  /** The row at a position counted from the bottom, which must be below the count. */
  abstract rowAt(tables: Tables, position: number): number;
  /** Gives the same rows a new order, and forgets who they were shown to. */
  abstract rearrange(tables: Tables, rows: readonly number[]): void;
  protected abstract insert(tables: Tables, landings: readonly Landing[]): PlacementRefusal | undefined;

  head(tables: Tables): ZoneHead {
    return tables.get('zones', this.index) ?? EMPTY_HEAD;
  }

  count(tables: Tables): number {
    return this.head(tables).count;
  }

  room(tables: Tables, _coord: LocationCoord | undefined): number {
    return this.traits.capacity - this.count(tables);
  }

  held(tables: Tables, row: number): readonly Place[] {
    const place = tables.placeOf(row);
    return place.coord === undefined ? [place] : [{ container: this.id }, place];
  }

  admit(tables: Tables, landings: readonly Landing[]): PlacementRefusal | undefined {
    if (landings.length > this.room(tables, undefined)) return noRoom(quote(this.id));
    for (const { row } of landings) tables.markStale(row);
    return this.insert(tables, landings);
  }

  amend(tables: Tables, row: number, entity: Entity, shown: Mask): undefined {
    const head = this.head(tables);
    const unmarked = head.marked - markOf(tables, row);
    const { shown: _, ...spot } = tables.spot(row);
    tables.set('entities', row, entity);
    tables.set('spots', row, shown === NOBODY ? spot : { ...spot, shown });
    tables.set('zones', this.index, { ...head, marked: unmarked + markOf(tables, row) });
    tables.markStale(row);
    return undefined;
  }

  /** Stops showing revealed entities to all but `keep`, who could otherwise follow them through a change of order. */
  forget(tables: Tables, keep: Mask): void {
    if (this.head(tables).marked === 0) return;
    for (const row of this.rows(tables)) {
      const { shown } = tables.spot(row);
      if (shown !== undefined) this.amend(tables, row, tables.entity(row), shown & keep);
    }
  }

  visibilityOf(tables: Tables, entity: Entity, _coord: LocationCoord | undefined, shown: Mask): Visibility {
    const { identityViewers, watchers } = this.traits;
    const viewers = entity.faceDown ? identityViewers & tables.schema.seats.only(entity.owner) : identityViewers;
    return [(viewers | shown) & watchers, watchers];
  }

  watchers(): Mask {
    return this.traits.watchers;
  }
}

/** 1 for an entity that counts towards its zone's `marked`. */
export function markOf(tables: Tables, row: number, spot: Spot = tables.spot(row)): number {
  return spot.shown !== undefined || tables.entity(row).faceDown ? 1 : 0;
}

export function noRoom(where: string): PlacementRefusal {
  return refusal('destination_blocked', `There is no room in ${where}.`);
}
