import type { Refusal } from '../base/errors';
import type { ZonePosition } from '../portal/types';
import type { LocationCoord, Place } from '../space/location';
import type { Entity } from './entity';
import type { Mask, Seats } from './seats';
import type { Visibility } from './state';
import type { World } from './world';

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

/** What boards and zones have in common. Each brings its own behaviour, so a bundle holds only the kinds it uses. */
export interface Container {
  readonly id: string;
  readonly kind: 'board' | 'zone' | 'slots';
  /** Whether a coordinate could ever name a location here. */
  accepts(coord: LocationCoord): boolean;
  /** A zone's rows from the bottom up, or a board's by id. */
  rows(world: World): number[];
  count(world: World): number;
  rowsAt(world: World, coord: LocationCoord): readonly number[];
  coordOf(world: World, row: number): LocationCoord;
  /** The free room at a coordinate, or in a zone as a whole. */
  room(world: World, coord: LocationCoord | undefined): number;
  /** The room that an entity holds. */
  held(world: World, row: number): readonly Place[];
  lift(world: World, row: number): void;
  /** Puts lifted entities in, keeping their order. After a refusal, the world must be thrown away. */
  seat(world: World, landings: readonly Landing[]): PlacementRefusal | undefined;
  /** Changes an entity, or who it is shown to, where it is. */
  amend(world: World, row: number, entity: Entity, shown: Mask): PlacementRefusal | undefined;
  /** Who would see an entity at a coordinate, by the rules and not by the visibility table. */
  visibilityOf(
    world: World,
    entity: Entity,
    coord: LocationCoord | undefined,
    shown: Mask,
    riding: boolean,
  ): Visibility;
  /** Who notices that something happens at a coordinate, or in the container at all. */
  watchers(world: World, coord: LocationCoord | undefined): Mask;
  /** Who may be told a coordinate here, once they notice. */
  readonly orderViewers: Mask;
}

/** Zones that belong to entities, one for each host. */
export interface GarrisonFamily {
  readonly id: string;
  readonly kind: 'garrison';
  /** Creates the zone of a new entity, if it is a host. */
  found(world: World, host: number): void;
  zoneOf(world: World, host: number): Container | undefined;
  disband(world: World, host: number): void;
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

/** The fixed shape of a game's world. */
export interface Schema {
  readonly seats: Seats;
  /** In code-unit order of their ids. */
  readonly containers: ReadonlyMap<string, Container>;
  readonly families: readonly GarrisonFamily[];
  readonly cellCount: number;
  readonly zoneCount: number;
}
