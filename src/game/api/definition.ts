import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Refusal } from '../../base/errors';
import type { Contention } from '../../rules/claims';
import type { GateMode } from '../../rules/gates';
import type { Cell, LocationCoord, LocationRef, Place } from '../../space/location';
import type { BotAdvice } from './bots';
import type { ContainerSpec, PerSeat } from './container-spec';
import type { PhaseDefinition } from './flow';
import type { Blueprint } from './offers';
import type { PortalDefinition } from './portals';
import type { Presentation } from './presentation';
import type { Seen, WorldReader } from './reader';
import type { Transaction } from './transaction';
import type { AnyTypes, ContainerKind, GameTypes, Where } from './types';

/** A schema that carries a type and checks nothing. */
export interface FieldsSchema<Shape> {
  readonly '~standard': StandardSchemaV1.Props<Shape> & { readonly vendor: 'waygate' };
}

/** Declares the type of a game's entities, a payload or its prompts, without checking it at run time. */
export function fields<Shape>(): FieldsSchema<Shape> {
  return { '~standard': { version: 1, vendor: 'waygate', validate: (value) => ({ value: value as Shape }) } };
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

/** Fires once: when an entity comes to rest at its place, when the state meets its condition, or on `tx.fire`. */
export interface TriggerDefinition<T extends GameTypes = AnyTypes> {
  /** A cell, a slot or a whole container. */
  readonly at?: Where<T>;
  /** With a place, which entities set it off. Without one, it watches the state: write `(_, world) => …`. */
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
  when?(entity: T['entity'], world: WorldReader<T>, from: Place<T['container']>): boolean;
  /** `from` is where the piece was before it set out, and so before any portal or belt took it on. */
  run(tx: Transaction<T, T['seat'] | null>, entity: T['entity'], from: Place<T['container']>): void;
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
  /** @internal Set by the builder. */
  readonly built?: Blueprint;
  run(tx: Transaction<T>, payload: Payload): void;
}

/** The parts of a definition that hold no rule, and from which a game's types are inferred. */
export interface WorldDefinition<T extends GameTypes = AnyTypes> {
  /** Every seat that a match can have. */
  readonly seats: readonly T['seat'][];
  /** The fewest seats that a match can have. Default: all of them. */
  readonly minSeats?: number;
  /** A schema for the options of a match, which `setup` is given. */
  readonly options?: StandardSchemaV1;
  /** Seats move in turn, from the first. Without it or `phases`, any seat may act at any time. */
  readonly turns?: boolean;
  readonly containers: {
    readonly [id: string]: ContainerSpec<ContainerKind, T['seat']> | PerSeat;
  };
  /** The fields of an entity: `fields<Type>()`, or a schema that every entity must then pass. */
  readonly entity?: StandardSchemaV1;
  /** Variables that everyone sees, with their first values. */
  readonly vars?: object;
  /** Variables of which each seat has, and sees, its own. */
  readonly seatVars?: object;
  /** Variables that nobody sees. */
  readonly secrets?: object;
  readonly resources?: { readonly [name: string]: ResourceDefinition };
  readonly gates?: { readonly [id: string]: GateDefinition<T> };
  /** For the compiler alone: `fields<{ name: Context }>()` has it check `tx.ask` and `tx.later`. */
  readonly prompts?: FieldsSchema<object>;
}

/** The first phase starts after the setup, so until then there is no turn to read. */
type BeforePhases<T extends GameTypes> = [T['phase']] extends [never]
  ? unknown
  : string extends T['phase']
    ? unknown
    : { readonly turn: never };

/** The parts of a definition that are typed from its world. */
export interface GameRules<T extends GameTypes = AnyTypes> {
  readonly id: string;
  /** Raise it whenever old transcripts would no longer recheck. */
  readonly version: number;
  /** Labels, colours, glyphs and a rules text, for the pages. */
  readonly presentation?: Presentation;
  /** Help for bots. They play without it, and the rules never read it. */
  readonly bots?: BotAdvice<T>;
  readonly portals?: readonly PortalDefinition<T>[];
  readonly power?: PowerDefinition<T>;
  readonly arrivals?: readonly ArrivalDefinition<T>[];
  /** Between entities that want the same room at once. Default `all-fail`. */
  readonly contention?: Contention;
  /** The most hops in one chain of portals. Default 8. */
  readonly maxPasses?: number;
  /** The most arrival effects and triggers, and likewise hooks and prompts, in one step. Default 10,000. */
  readonly maxJobs?: number;
  readonly triggers?: { readonly [Id in T['trigger']]: TriggerDefinition<T> };
  readonly conveyors?: { readonly [Id in T['conveyor']]: ConveyorDefinition<T> };
  readonly firstPhase?: T['phase'];
  readonly phases?: { readonly [Name in T['phase']]: PhaseDefinition<T> };
  setup?(tx: Transaction<T, null> & BeforePhases<T>, options: T['parsedOptions']): void;
  /** Runs in place of an action that was refused after a look. Without it, the actor's turn ends. */
  onFizzle?(tx: Transaction<T>, refusal: Refusal): void;
  /** Runs after every action's rule, in the same step, unless that ended the game. A refusal here refuses the action. */
  afterAction?(tx: Transaction<T>): void;
}

/** A definition as the engine reads it. */
export interface AnyDefinition extends WorldDefinition, GameRules {
  readonly vars?: AnyTypes['vars'];
  readonly seatVars?: AnyTypes['seatVars'];
  readonly secrets?: AnyTypes['secrets'];
  derive?(entity: AnyTypes['entity'], seen: Seen<AnyTypes, string | null>): object | null | undefined;
  readonly actions: Readonly<
    Record<string, ActionDefinition<AnyTypes, unknown> | ActionDefinition<AnyTypes, unknown>['run']>
  >;
}
