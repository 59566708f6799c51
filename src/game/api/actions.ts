import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ActionBuilder, BuiltAction } from './choices';
import type { ActionOptions } from './definition';
import type { Transaction } from './transaction';
import type { AnyAction, GameTypes } from './types';

/** A rule with no schema declares its payload's type itself. Written as a method, so that any such type fits. */
type BareRule<T extends GameTypes> = { run(tx: Transaction<T>, payload: unknown): void }['run'];

interface CheckedRule<T extends GameTypes, Schema> extends ActionOptions {
  readonly payload?: Schema;
  run(tx: Transaction<T>, payload: Schema extends StandardSchemaV1<unknown, infer Output> ? Output : unknown): void;
}

type Rule<T extends GameTypes, Schema> = BuiltAction | BareRule<T> | CheckedRule<T, Schema>;

/** An object and not a function, which would otherwise pass for an object with no actions. */
interface NotCallable {
  readonly [Symbol.hasInstance]?: never;
}

/** An action whose context is exactly `Context`. */
type Answer<Context> = BuiltAction<unknown, Context> & { readonly '~types': { takes: (context: Context) => void } };

/** An action for each prompt that is declared. */
type Answers<Prompts> = string extends keyof Prompts
  ? unknown
  : { readonly [Name in keyof Prompts]: Answer<Prompts[Name]> };

interface ActionsCallback<T extends GameTypes> {
  (action: ActionBuilder<T>): { readonly [name: string]: Rule<T, unknown> } & Answers<T['prompts']>;
  // Without these, the compiler would type an action of the same name from the method that every function has.
  readonly call: object;
  readonly apply: object;
  readonly bind: object;
}

/** A definition's `actions`. `Schemas` holds the payload schema of each action that has one. */
export type Actions<T extends GameTypes, Schemas> =
  | ({ readonly [Name in keyof Schemas]: Rule<T, Schemas[Name]> } & Answers<T['prompts']> & NotCallable)
  | ActionsCallback<T>;

type PayloadOf<Rule> =
  Rule extends BuiltAction<infer Payload>
    ? Payload
    : Rule extends { readonly payload: StandardSchemaV1<infer Input, unknown> }
      ? Input
      : Rule extends { run: infer Run }
        ? PayloadOf<Run>
        : Rule extends (tx: never, ...rest: infer Rest) => unknown
          ? Rest extends []
            ? undefined
            : Rest[0]
          : never;

type Sent<Name, Seat, Payload> = undefined extends Payload
  ? { readonly type: Name; readonly seat: Seat; readonly payload?: Payload }
  : { readonly type: Name; readonly seat: Seat; readonly payload: Payload };

/** The union of the actions that a client can send, given a definition's `actions`. */
export type SentActions<Rules, Seat> = Rules extends (action: never) => infer Built
  ? SentActions<Built, Seat>
  : { [Name in keyof Rules & string]: Sent<Name, Seat, PayloadOf<Rules[Name]>> }[keyof Rules & string];

/** The names of a game's actions. */
export type TypeOf<Action> = Action extends AnyAction ? Action['type'] : never;

type PayloadFor<Action, Type> = Action extends AnyAction
  ? Type extends Action['type']
    ? Action['payload']
    : never
  : never;

type SomeOf<Payload> = Payload extends object ? Partial<Payload> : Payload;

type KeysOf<Payload> = Payload extends object ? keyof Payload & string : never;

/** The payload of the action `Type`, with only some of its choices made. */
export type PayloadSoFar<Action, Type> = SomeOf<PayloadFor<Action, Type>>;

/** The names of the choices of the action `Type`. */
export type ChoiceOf<Action, Type> = AnyAction extends Action ? string : KeysOf<PayloadFor<Action, Type>>;
