import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Seen } from './reader';
import type { Transaction } from './transaction';
import type { AnyTypes, GameTypes } from './types';

/** Any JSON value. `Json` itself would turn away those whose type is an interface. */
type Option = string | number | boolean | object | null;

/** One flat object, which reads better in an error than a chain of intersections. */
type With<Payload, Name extends string, Value> = {
  readonly [Key in keyof Payload | Name]: Key extends keyof Payload ? Payload[Key] : Value;
} & {};

/** `tx` or `seen`, with the context of the prompt that is being answered, if there is one. */
type InContext<Reads, Context> = unknown extends Context ? Reads : Reads & { readonly context: Context };

/** A value, or how to work it out from what the seat sees and has chosen so far. */
type Given<Value, T extends GameTypes, Chosen, Context> =
  Value | ((seen: InContext<Seen<T>, Context>, chosen: Chosen) => Value);

/** An action as `run` leaves it, ready to be listed in `actions`. */
export interface BuiltAction<Payload = unknown, Context = unknown> {
  /** Never set. It carries the types of the payload and, for the answer to a prompt, of the context. */
  readonly '~types': { readonly payload: Payload; readonly context: Context; takes(context: Context): void };
}

/**
 * Builds an action from its choices. Each call gives a new builder, so a start can be shared.
 * `Chosen` is the payload so far as the rule gets it, and `Sent` as a client sends it.
 */
export interface ActionBuilder<
  T extends GameTypes = AnyTypes,
  Chosen = Record<never, never>,
  Sent = Chosen,
  Context = unknown,
> {
  /** The seat picks one of the options, which are JSON values. */
  choose<Name extends string, const Value extends Option>(
    name: Name,
    options: Given<readonly Value[], T, Chosen, Context>,
  ): ActionBuilder<T, With<Chosen, Name, Value>, With<Sent, Name, Value>, Context>;
  /** The seat picks from `min` (default 0) to `max` (default: all) different options. */
  chooseMany<Name extends string, const Value extends Option>(
    name: Name,
    count: { readonly min?: Given<number, T, Chosen, Context>; readonly max?: Given<number, T, Chosen, Context> },
    options: Given<readonly Value[], T, Chosen, Context>,
  ): ActionBuilder<T, With<Chosen, Name, readonly Value[]>, With<Sent, Name, readonly Value[]>, Context>;
  /** Free input, such as text, that a synchronous schema checks. Such an action is not in `game.moves`. */
  input<Name extends string, Input, Output>(
    name: Name,
    schema: StandardSchemaV1<Input, Output>,
  ): ActionBuilder<T, With<Chosen, Name, Output>, With<Sent, Name, Input>, Context>;
  /** The action is offered only while this holds. */
  when(condition: (seen: InContext<Seen<T>, Context>) => boolean): this;
  /** The action is offered only in these phases. */
  during(...phases: readonly [T['phase'], ...T['phase'][]]): this;
  /** Any seat may take it at any time, as with resigning or chat. It is not in `game.moves`, and no bot plays it. */
  anyTime(): this;
  /** The action only answers `tx.ask` or `tx.later`. Later callbacks read its context as `seen.context` or `tx.context`. */
  prompt<Asked = null>(): ActionBuilder<T, Chosen, Sent, Asked>;
  /** The rule. It runs only on a payload that the choices offer. */
  run(
    rule: (tx: InContext<Transaction<T>, Context>, payload: Chosen) => void,
  ): BuiltAction<keyof Sent extends never ? undefined : Sent, Context>;
}
