import type { Refusal } from '../base/errors';
import type { ZonePosition } from '../portal/types';
import type { LocationCoord, Place } from '../space/location';
import type { Entity } from './entity';
import type { Mask, Seats } from './seats';
import type { Visibility } from './state';
import type { Tables } from './tables';

/** An entity that is about to be put in a container. */
export interface Landing {
  readonly row: number;
  /** On a board. */
  readonly coord?: LocationCoord;
  readonly mount?: number;
  /** In a zone. Default: the top, or the first free slot. */
  readonly position?: ZonePosition;
}

export type PlacementRefusal = Refusal<'invalid_destination' | 'destination_blocked'>;

/** What boards and zones have in common. */
export interface Holder {
  readonly id: string;
  readonly kind: 'board' | 'zone' | 'slots';
  /** Whether a coordinate could ever name a location here. */
  accepts(coord: LocationCoord): boolean;
  /** A zone's rows from the bottom up, or a board's by id. */
  rows(tables: Tables): number[];
  count(tables: Tables): number;
  rowsAt(tables: Tables, coord: LocationCoord): readonly number[];
  coordOf(tables: Tables, row: number): LocationCoord;
  /** The free room at a coordinate, or in a zone as a whole. */
  room(tables: Tables, coord: LocationCoord | undefined): number;
  /** The room that an entity holds. */
  held(tables: Tables, row: number): readonly Place[];
  lift(tables: Tables, row: number): void;
  /** Puts lifted entities in, keeping their order. After a refusal, the world must be thrown away. */
  admit(tables: Tables, landings: readonly Landing[]): PlacementRefusal | undefined;
  /** Changes an entity, or who it is shown to, where it is. */
  amend(tables: Tables, row: number, entity: Entity, shown: Mask): PlacementRefusal | undefined;
  /** Who would see an entity at a coordinate, by the rules and not by the visibility table. */
  visibilityOf(
    tables: Tables,
    entity: Entity,
    coord: LocationCoord | undefined,
    shown: Mask,
    riding: boolean,
  ): Visibility;
  /** Who notices that something happens at a coordinate, or in the container at all. */
  watchers(tables: Tables, coord: LocationCoord | undefined): Mask;
  /** Who may be told a coordinate here, once they notice. */
  readonly orderViewers: Mask;
}

/** Hands out table space while a game's containers are built. */
export interface Site {
  readonly id: string;
  readonly seats: Seats;
  /** The first of `count` rows in the tables that are indexed by cell. */
  reserveCells(count: number): number;
  reserveZone(): number;
  /** This family's number among the garrison families. */
  reserveFamily(): number;
}
