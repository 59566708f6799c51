import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Entity, EntityBase } from '../world/entity';
import type { Turn } from '../world/state';
import type { ContainerSpec } from './api/container-spec';
import type {
  ActionOptions,
  AnyDefinition,
  ConveyorDefinition,
  GameRules,
  GateDefinition,
  ResourceDefinition,
  TriggerDefinition,
} from './api/definition';
import type { Transaction } from './api/transaction';
import type { ContainerKind, GameTypes } from './api/types';
import { compileRules } from './compile/compile';
import { createGame, type Game } from './game';

type Specs<Seat extends string> = Record<string, ContainerSpec<ContainerKind, Seat>>;

type ContainerIds<C extends Specs<string>> = {
  [Id in keyof C & string]: C[Id]['kind'] extends 'garrison' ? `${Id}/${string}` : Id;
}[keyof C & string];

/** A game's types as `defineGame` infers them. It is exported so that a declaration file can name a game. */
export interface InferredTypes<
  Seat extends string,
  C extends Specs<string>,
  E,
  Vars extends object,
  SeatVars extends object,
  Secrets extends object,
  Resource extends string,
  Gate extends string,
  Trigger extends string,
  Conveyor extends string,
  Turns extends boolean,
> extends GameTypes {
  seat: Seat;
  container: ContainerIds<C>;
  kinds: { [Id in keyof C]: C[Id]['kind'] };
  coords: {
    [Id in keyof C]: C[Id]['kind'] extends 'board'
      ? NonNullable<C[Id]['coord']>
      : C[Id]['kind'] extends 'slots'
        ? string
        : number;
  };
  turn: Turns extends true ? Turn<Seat> : null;
  entity: (unknown extends E ? Entity<Seat> : Readonly<E>) & EntityBase<Seat>;
  vars: Vars;
  seatVars: SeatVars;
  secrets: Secrets;
  resource: Resource;
  gate: Gate;
  trigger: Trigger;
  conveyor: Conveyor;
}

/** A rule with no schema declares its payload's type itself. Written as a method, so that any such type fits. */
type BareRule<T extends GameTypes> = { run(tx: Transaction<T>, payload: unknown): void }['run'];

type Actions<T extends GameTypes, Schemas> = {
  readonly [Name in keyof Schemas]:
    | BareRule<T>
    | (ActionOptions & {
        readonly payload?: Schemas[Name];
        run(
          tx: Transaction<T>,
          payload: Schemas[Name] extends StandardSchemaV1<unknown, infer Output> ? Output : unknown,
        ): void;
      });
};

type PayloadOf<Rule> = Rule extends { readonly payload: StandardSchemaV1<infer Input, unknown> }
  ? Input
  : Rule extends { run: infer Run }
    ? PayloadOf<Run>
    : Rule extends (tx: never, ...rest: infer Rest) => unknown
      ? Rest extends []
        ? undefined
        : Rest[0]
      : never;

/** The union of a game's actions, as a client sends them. */
type ActionsOf<Rules, Seat> = {
  [Name in keyof Rules & string]: { readonly type: Name; readonly seat: Seat } & (undefined extends PayloadOf<
    Rules[Name]
  >
    ? { readonly payload?: PayloadOf<Rules[Name]> }
    : { readonly payload: PayloadOf<Rules[Name]> });
}[keyof Rules & string];

type Nothing = Record<never, never>;

/**
 * Checks a game's rules and gives the pure functions that play it.
 * Seats, containers, actions, payloads and variables are inferred, so that a typo does not compile.
 */
export function defineGame<
  const Seat extends string,
  C extends Specs<NoInfer<Seat>>,
  Rules,
  Schemas,
  E = unknown,
  Vars extends object = Nothing,
  SeatVars extends object = Nothing,
  Secrets extends object = Nothing,
  Resource extends string = never,
  Gate extends string = never,
  Trigger extends string = never,
  Conveyor extends string = never,
  const Turns extends boolean = false,
>(
  definition: NoInfer<
    GameRules<InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, Gate, Trigger, Conveyor, Turns>>
  > & {
    readonly seats: readonly Seat[];
    /** Seats move in turn, from the first. Without it, any seat may act at any time. */
    readonly turns?: Turns;
    readonly containers: C;
    /** The fields of an entity: `fields<Type>()`, or a schema that every entity must then pass. */
    readonly entity?: StandardSchemaV1<unknown, E>;
    /** Variables that everyone sees, with their first values. */
    readonly vars?: Vars;
    /** Variables of which each seat has, and sees, its own. */
    readonly seatVars?: SeatVars;
    /** Variables that nobody sees. */
    readonly secrets?: Secrets;
    readonly resources?: { readonly [Name in Resource]: ResourceDefinition };
    readonly gates?: {
      readonly [Id in Gate]: NoInfer<
        GateDefinition<InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, never, never, never, Turns>>
      >;
    };
    readonly triggers?: {
      readonly [Id in Trigger]: NoInfer<
        TriggerDefinition<InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, Gate, Trigger, Conveyor, Turns>>
      >;
    };
    readonly conveyors?: {
      readonly [Id in Conveyor]: NoInfer<
        ConveyorDefinition<InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, Gate, Trigger, Conveyor, Turns>>
      >;
    };
    readonly actions: Rules &
      Actions<
        NoInfer<InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, Gate, Trigger, Conveyor, Turns>>,
        Schemas
      >;
  },
): Game<
  InferredTypes<Seat, C, E, Vars, SeatVars, Secrets, Resource, Gate, Trigger, Conveyor, Turns>,
  ActionsOf<Rules, Seat>
>;
export function defineGame(definition: unknown): unknown {
  return createGame(definition as AnyDefinition, compileRules(definition as AnyDefinition));
}
