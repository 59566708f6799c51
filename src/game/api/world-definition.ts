import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ActionBuilder } from './choices';
import type { ContainerSpec } from './container-spec';
import type { GateDefinition, ResourceDefinition } from './definition';
import type { AnyTypes, ContainerKind, GameTypes } from './types';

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
    readonly [id: string]: ContainerSpec<ContainerKind, T['seat']> | { readonly perSeat: unknown };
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
  readonly prompts?: StandardSchemaV1<object>;
}

/** What `defineWorld` gives: the types of a game whose rules are yet to come. */
export interface GameWorld<T extends GameTypes = AnyTypes> {
  readonly seats: readonly T['seat'][];
  /** The builder, for actions in any file. */
  readonly action: ActionBuilder<T>;
  /** @internal */
  readonly definition: object;
}
