import type { LocationRef } from '../../space/location';
import type { Outcome } from '../../world/state';
import type { Terrain } from '../../world/terrain';
import type { AnyTypes, GameState, GameTypes, Located, SpeltOut } from './types';

/** The boards and slotted zones. */
type WithPlaces<T extends GameTypes> = SpeltOut<
  { [Id in keyof T['kinds'] & string]: T['kinds'][Id] extends 'zone' | 'garrison' ? never : Id }[keyof T['kinds'] &
    string]
>;

/** Reads of a game's world. They see everything, so in an action one that could touch something hidden is a look. */
export interface WorldReader<T extends GameTypes = AnyTypes> {
  /** A frozen snapshot. The other reads are cheaper, since they need none. */
  readonly state: GameState<T>;
  readonly vars: Readonly<T['vars']>;
  readonly secrets: Readonly<T['secrets']>;
  readonly turn: T['turn'];
  /** The seats in play that have not been eliminated, in order. */
  readonly seats: readonly T['seat'][];
  /** Null in a game without phases, and during its setup. */
  readonly phase: T['phase'] | null;
  readonly outcome: Outcome<T['seat']> | null;
  seatVars(seat: T['seat']): Readonly<T['seatVars']>;
  entity(id: string): T['entity'] | undefined;
  /** In an ordered zone, the coord is the position from the bottom, which is counted on demand. */
  locationOf(id: string): Located<T> | undefined;
  containerOf(id: string): T['container'] | undefined;
  /** A zone's ids from the bottom up, or a board's in code-unit order. */
  contents(container: T['container']): string[];
  count(container: T['container']): number;
  /** The ids on a cell, riders and parts of footprints included, in code-unit order, or in a slot or position. */
  occupants(at: LocationRef<T['container']>): string[];
  /** Null for a cell that has none, and undefined for a location that is no cell of a board. */
  terrainAt(at: LocationRef<T['container']>): Terrain | null | undefined;
  /** The id of the piece that this one rides. */
  mountOf(id: string): string | undefined;
  /** The steps between the nearest cells of two pieces, walls aside. Infinity unless they are on one board. */
  distance(id: string, otherId: string): number;
  /** Whether a seat sees what an entity is. */
  sees(seat: T['seat'], id: string): boolean;
  /** Leave out the seat for a shared resource. */
  balance(resource: T['resource'], seat?: T['seat']): number;
  isOpen(gate: T['gate']): boolean;
  hasFired(trigger: T['trigger']): boolean;
  isPowered(node: string): boolean;
}

/** The same reads on what one seat sees. Whatever is hidden from it is absent, so none of them is a look. */
export interface Seen<T extends GameTypes = AnyTypes, Actor = T['seat']>
  extends Omit<WorldReader<T>, 'state' | 'secrets' | 'balance' | 'isOpen' | 'hasFired'> {
  readonly seat: Actor;
  // Keep this early. Its mapped type has the compiler compare two `Seen` member by member, and not demand the same `T`.
  /** Another seat's are `{}`. */
  seatVars(seat: T['seat']): Readonly<T['seatVars']>;
  /** What the prompt that is being answered was left with. Otherwise null. */
  readonly context: unknown;
  /** The ids that `tx.own` accepts: what the seat owns or holds in hand. Default: in every container. */
  mine(container?: T['container']): string[];
  /** The cells or slots in which the seat sees nothing that takes room, and no wall or closed door. */
  empty<Id extends WithPlaces<T>>(container: Id): LocationRef<Id, T['coords'][Id]>[];
  /**
   * Where a piece could come to rest for a cost of `range` or less, through portals and over terrain, as far as the seat
   * knows. Each location comes once, the cheapest first, and the piece's own is left out.
   */
  reach(id: string, range: number): Located<T>[];
  /** As the seat last saw it. Undefined for a cell that it has not explored. */
  terrainAt(at: LocationRef<T['container']>): Terrain | null | undefined;
  /** Undefined in a zone whose order is hidden. `containerOf` still answers there. */
  locationOf(id: string): Located<T> | undefined;
  /** Those that the seat sees. Where the order is hidden, they come in code-unit order. */
  contents(container: T['container']): string[];
  /** Hidden entities in a zone count, and so do face-down pieces. Those in the fog do not. */
  count(container: T['container']): number;
  /** Of another seat: whether this one can tell that it sees the entity. */
  sees(seat: T['seat'], id: string): boolean;
  /** Undefined for another seat's private balance. */
  balance(resource: T['resource'], seat?: T['seat']): number | undefined;
  /** Undefined for a gate that is out of sight. */
  isOpen(gate: T['gate']): boolean | undefined;
  /** Undefined for a trigger that is out of sight. */
  hasFired(trigger: T['trigger']): boolean | undefined;
}
