import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Json } from '../../base/json';
import type { Seen } from './reader';

/** What may be chosen next for an action. No options means that the action cannot go on from here. */
export interface Offer<Name extends string = string> {
  readonly choice: Name;
  /** Each leads to at least one legal move. For `chooseMany`, these are what may be added to the list. */
  readonly options: readonly Json[];
  /** Set where the choice takes a list. */
  readonly many?: true;
  /** Set where the picks so far are enough. */
  readonly canStop?: true;
  /** With `canStop`: the offer that follows if they stop, or null if the action is then complete. */
  readonly next?: Offer<Name> | null;
  /** Set for free input, which has no options. */
  readonly input?: true;
}

/** A built action that a seat can start now. */
export interface OpenAction<Type extends string = string> {
  readonly type: Type;
  readonly anyTime: boolean;
}

/** The payload of a built action, as far as it has been chosen. */
export type Chosen = Readonly<Record<string, unknown>>;

/** A value, or the way to work it out from what the seat sees and has chosen. */
export type Depending<Value> = Value | ((seen: Seen, chosen: Chosen) => Value);

/** One part of a built action's payload. */
export type Choice =
  | { readonly kind: 'one'; readonly name: string; readonly options: Depending<Iterable<unknown>> }
  | {
      readonly kind: 'many';
      readonly name: string;
      readonly options: Depending<Iterable<unknown>>;
      readonly min: Depending<number>;
      readonly max: Depending<number>;
    }
  | { readonly kind: 'input'; readonly name: string; readonly schema: StandardSchemaV1 };

/** What the builder records of an action, besides its rule. */
export interface Blueprint {
  readonly choices: readonly Choice[];
  readonly conditions: readonly ((seen: Seen) => unknown)[];
  /** Undefined for every phase. */
  readonly phases: readonly string[] | undefined;
  readonly anyTime: boolean;
  readonly isPrompt: boolean;
}
