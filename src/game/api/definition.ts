import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { PortalEdge } from '../../portal/types';
import type { Contention } from '../../rules/claims';
import type { GateMode } from '../../rules/gates';
import type { Cell, LocationCoord, LocationRef } from '../../space/location';
import type { ContainerSpec } from './container-spec';
import type { Amounts, Transaction, WorldReader } from './transaction';
import type { AnyTypes, GameTypes, Where } from './types';

/** As a portal's end: the hand of whichever seat owns the entity. */
export interface OwnerHand {
  readonly ownerHand: true;
}

/** As a portal's end: the hand of whichever seat owns the entity. */
export function ownerHand(): OwnerHand {
  return { ownerHand: true };
}

/** Declares the type of a game's entities, or of a payload, without checking it at run time. */
export function fields<Shape>(): StandardSchemaV1<Shape> {
  return { '~standard': { version: 1, vendor: 'waygate', validate: (value) => ({ value: value as Shape }) } };
}

/** A portal's end may also be a garrison family, which stands for any of its zones. */
type End<T extends GameTypes> = Where<T> | (keyof T['kinds'] & string);

type SomeFields<E> = E extends unknown ? { readonly [Field in keyof E as Exclude<Field, 'id'>]?: E[Field] } : never;

/** What a portal does to those that cross it in one direction. */
export interface Crossing<T extends GameTypes = AnyTypes> {
  /** Who may pass. */
  allows?(entity: T['entity'], world: WorldReader<T>, edge: PortalEdge): boolean;
  /** Where they may come out. This is the check on a player's choice of exit. */
  lands?(entity: T['entity'], world: WorldReader<T>, at: LocationRef<T['container']>): boolean;
  /** The cell, slot or position, where the exit is a whole container. */
  place?(entity: T['entity'], world: WorldReader<T>, edge: PortalEdge): LocationCoord | null;
  /** The end of a list to enter at. Default `top`, which in slots is the first free one. */
  readonly insert?: 'top' | 'bottom';
  /** Fields that change on the way. Planning sees them, so a footprint belongs here. */
  readonly becomes?: SomeFields<T['entity']>;
  /** Runs in the commit, after `becomes`. It must keep the id, and take no cell that planning did not reserve. */
  transform?(entity: T['entity'], edge: PortalEdge): T['entity'];
  /** Charged to the entity's owner, and only if it passes. */
  readonly toll?: Amounts<T> | ((entity: T['entity'], world: WorldReader<T>) => Amounts<T>);
}

/** A portal of a game. */
export interface PortalDefinition<T extends GameTypes = AnyTypes>
  extends Crossing<T>,
    Pick<PortalEdge, 'id' | 'bidirectional' | 'priority' | 'trigger'> {
  /** One entrance or several. */
  readonly from: End<T> | OwnerHand | readonly End<T>[];
  readonly to: End<T> | OwnerHand | ((entity: T['entity'], world: WorldReader<T>) => Where<T> | null);
  /** It is open while this holds, its gate is open and its node has power. */
  open?(world: WorldReader<T>): boolean;
  readonly gate?: T['gate'];
  readonly power?: string;
  /** What differs when a two-way portal is crossed in reverse. */
  readonly back?: Crossing<T>;
}

/** A portal opened in play. It is kept in state, so it is plain data. */
export interface SpawnedPortal<T extends GameTypes = AnyTypes>
  extends Pick<
    PortalDefinition<T>,
    'id' | 'bidirectional' | 'priority' | 'trigger' | 'gate' | 'power' | 'insert' | 'becomes'
  > {
  readonly from: Where<T>;
  readonly to: Where<T>;
  readonly toll?: Amounts<T>;
}

/** A whole-number resource. Each seat has a balance that only it sees, unless this says otherwise. */
export interface ResourceDefinition {
  readonly start: number;
  /** Default 0. */
  readonly min?: number;
  readonly max?: number;
  /** One balance for the whole game, which everyone sees. */
  readonly shared?: boolean;
  /** Everyone sees every seat's balance. */
  readonly public?: boolean;
}

/** A gate starts closed. Its signal is a piece on any of its plates, a trigger, or `tx.signal`. */
export interface GateDefinition<T extends GameTypes = AnyTypes> {
  readonly mode: GateMode;
  /** Cells that nothing enters while it is closed. It does not close on anything in them. */
  readonly doorway?: readonly LocationRef<T['container']>[];
  readonly plates?: readonly LocationRef<T['container']>[];
}

/** Fires once: when a piece comes to rest at its place, or on `tx.fire`. */
export interface TriggerDefinition<T extends GameTypes = AnyTypes> {
  readonly at?: LocationRef<T['container']>;
  when?(entity: T['entity'], world: WorldReader<T>): boolean;
  /** A gate whose signal it holds from then on. */
  readonly opens?: T['gate'];
  run?(tx: Transaction<T, T['seat'] | null>): void;
}

/** A node has power while any source that it is linked to does. */
export interface PowerDefinition<T extends GameTypes = AnyTypes> {
  readonly sources: { readonly [node: string]: (world: WorldReader<T>) => boolean };
  readonly links?: readonly (readonly [string, string])[];
}

/** A belt on one board. */
export interface ConveyorDefinition<T extends GameTypes = AnyTypes> {
  readonly board: T['container'];
  /** The cells that it runs under. Where belts merge, the piece that started on the earlier cell goes first. */
  readonly cells: readonly LocationCoord[];
  /** An offset, on a graph the next node, or null while that cell is stopped. */
  directionAt(coord: LocationCoord, world: WorldReader<T>): Cell | string | null;
}

/** Runs when a piece comes to rest at a place, after the whole commit that brought it there. */
export interface ArrivalDefinition<T extends GameTypes = AnyTypes> {
  readonly id: string;
  readonly at: Where<T>;
  /** Among one piece's effects, lower goes first, then authored order. */
  readonly priority?: number;
  when?(entity: T['entity'], world: WorldReader<T>): boolean;
  run(tx: Transaction<T, T['seat'] | null>, entity: T['entity']): void;
}

/** What an action may say besides its rule. */
export interface ActionOptions {
  /** Any seat may take it, whoever's turn it is. */
  readonly anyTurn?: boolean;
  /** Its payload may name entities that the seat cannot see, as in an editor or a guessing game. */
  readonly namesHidden?: boolean;
}

/** An action with a schema or options. */
export interface ActionDefinition<T extends GameTypes = AnyTypes, Payload = never> extends ActionOptions {
  /** A synchronous Standard Schema, such as zod's or valibot's. The rule gets its output. */
  readonly payload?: StandardSchemaV1;
  run(tx: Transaction<T>, payload: Payload): void;
}

/** The parts of a definition from which no name is inferred. */
export interface GameRules<T extends GameTypes = AnyTypes> {
  readonly id: string;
  /** Raise it whenever old transcripts would no longer recheck. */
  readonly version: number;
  readonly portals?: readonly PortalDefinition<T>[];
  readonly power?: PowerDefinition<T>;
  readonly arrivals?: readonly ArrivalDefinition<T>[];
  /** Between entities that want the same room at once. Default `all-fail`. */
  readonly contention?: Contention;
  /** The most hops in one route. Default 8. */
  readonly maxPasses?: number;
  /** The most arrival effects and triggers in one step. Default 10,000. */
  readonly maxJobs?: number;
  setup?(tx: Transaction<T, null>): void;
}

/** A definition as the engine reads it. */
export interface AnyDefinition extends GameRules {
  readonly seats: readonly string[];
  readonly turns?: boolean;
  readonly containers: Readonly<Record<string, ContainerSpec>>;
  readonly entity?: StandardSchemaV1;
  readonly vars?: AnyTypes['vars'];
  readonly seatVars?: AnyTypes['seatVars'];
  readonly secrets?: AnyTypes['secrets'];
  readonly resources?: Readonly<Record<string, ResourceDefinition>>;
  readonly gates?: Readonly<Record<string, GateDefinition>>;
  readonly triggers?: Readonly<Record<string, TriggerDefinition>>;
  readonly conveyors?: Readonly<Record<string, ConveyorDefinition>>;
  readonly actions: Readonly<
    Record<string, ActionDefinition<AnyTypes, unknown> | ActionDefinition<AnyTypes, unknown>['run']>
  >;
}
