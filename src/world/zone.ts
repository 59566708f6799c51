import { quote, refusal } from '../base/errors';
import type { LocationCoord, Place } from '../space/location';
import type { Container, Landing, PlacementRefusal } from './container';
import type { Entity } from './entity';
import { type Mask, NOBODY } from './seats';
import { NO_ROW, type Spot, type Visibility, type ZoneHead } from './state';
import type { World } from './world';

export interface ZoneTraits {
  readonly capacity: number;
  readonly draw: 'top' | 'bottom' | 'random';
  /** Who sees how many there are. */
  readonly watchers: Mask;
  readonly identityViewers: Mask;
  readonly orderViewers: Mask;
}

export const EMPTY_HEAD: ZoneHead = { count: 0, bottom: NO_ROW, top: NO_ROW, marked: 0 };

/** What lists and slots share: a count, a capacity and an audience. */
export abstract class Zone implements Container {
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
  abstract rows(world: World): number[];
  abstract rowsAt(world: World, coord: LocationCoord): readonly number[];
  abstract coordOf(world: World, row: number): LocationCoord;
  abstract lift(world: World, row: number): void;
  /** The row at a position counted from the bottom, which must be below the count. */
  abstract rowAt(world: World, position: number): number;
  /** Gives the same rows a new order, and forgets who they were shown to. */
  abstract rearrange(world: World, rows: readonly number[]): void;
  protected abstract insert(world: World, landings: readonly Landing[]): PlacementRefusal | undefined;

  head(world: World): ZoneHead {
    return world.get('zones', this.index) ?? EMPTY_HEAD;
  }

  count(world: World): number {
    return this.head(world).count;
  }

  room(world: World, _coord: LocationCoord | undefined): number {
    return this.traits.capacity - this.count(world);
  }

  held(world: World, row: number): readonly Place[] {
    const place = world.placeOf(row);
    return place.coord === undefined ? [place] : [{ container: this.id }, place];
  }

  seat(world: World, landings: readonly Landing[]): PlacementRefusal | undefined {
    if (landings.length > this.room(world, undefined)) return noRoom(quote(this.id));
    for (const { row } of landings) world.markStale(row);
    return this.insert(world, landings);
  }

  amend(world: World, row: number, entity: Entity, shown: Mask): undefined {
    const head = this.head(world);
    const unmarked = head.marked - markOf(world, row);
    const { shown: _, ...spot } = world.spot(row);
    world.set('entities', row, entity);
    world.set('spots', row, shown === NOBODY ? spot : { ...spot, shown });
    world.set('zones', this.index, { ...head, marked: unmarked + markOf(world, row) });
    world.markStale(row);
    return undefined;
  }

  /** Stops showing revealed entities to all but `keep`, who could otherwise follow them through a change of order. */
  forget(world: World, keep: Mask): void {
    if (this.head(world).marked === 0) return;
    for (const row of this.rows(world)) {
      const { shown } = world.spot(row);
      if (shown !== undefined) this.amend(world, row, world.entity(row), shown & keep);
    }
  }

  visibilityOf(world: World, entity: Entity, _coord: LocationCoord | undefined, shown: Mask): Visibility {
    const { identityViewers, watchers } = this.traits;
    const viewers = entity.faceDown ? identityViewers & world.schema.seats.only(entity.owner) : identityViewers;
    return [(viewers | shown) & watchers, watchers];
  }

  watchers(): Mask {
    return this.traits.watchers;
  }
}

/** 1 for an entity that counts towards its zone's `marked`. */
export function markOf(world: World, row: number, spot: Spot = world.spot(row)): number {
  return spot.shown !== undefined || world.entity(row).faceDown ? 1 : 0;
}

export function noRoom(where: string): PlacementRefusal {
  return refusal('destination_blocked', `There is no room in ${where}.`);
}
