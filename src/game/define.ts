import type { Actions, SentActions } from './api/actions';
import type { Nothing } from './api/choices';
import type { AnyDefinition, ConveyorDefinition, GameRules, TriggerDefinition } from './api/definition';
import type { PhaseDefinition, PhaseMode } from './api/flow';
import type { InferredTypes } from './api/inferred-types';
import type { Seen } from './api/reader';
import type { Transaction } from './api/transaction';
import type { GameTypes } from './api/types';
import type { WorldDefinition } from './api/world-definition';
import { createGame, type Game } from './game';

/** Has the compiler infer from `Shape` and then drop it, so that it neither excuses a typo nor shows in an error. */
type InferFrom<Shape, Inferred> = [Inferred] extends [never] ? Shape : unknown;

/** `T`, but nothing is inferred for it. Unlike `NoInfer`, this leaves no trace in an error or a declaration file. */
type Settled<T> = [T][T extends unknown ? 0 : never];

/** The parts of a definition whose types are taken as they were written. */
type Verbatim<World> = {
  readonly [Key in keyof World & Exclude<keyof WorldDefinition, 'vars' | 'seatVars' | 'secrets'>]: World[Key];
};

/** Each has a type parameter of its own, since only then does the compiler widen it as it would a variable. */
interface Variables<Vars, SeatVars, Secrets> {
  readonly vars?: Vars;
  readonly seatVars?: SeatVars;
  readonly secrets?: Secrets;
}

/** The names that come with rules. The rules need the game's types, so only the names can be inferred before them. */
interface Named<Phase extends string, Mode, Trigger extends string, Conveyor extends string> {
  readonly phases?: Record<Phase, { readonly mode: Mode }>;
  readonly triggers?: Record<Trigger, unknown>;
  readonly conveyors?: Record<Conveyor, unknown>;
}

interface RulesDefinition<T extends GameTypes, Schemas, Derived>
  extends Omit<GameRules<T>, 'setup' | 'firstPhase' | 'phases' | 'derive'> {
  readonly firstPhase?: T['phase'];
  readonly phases?: { readonly [Name in T['phase']]: PhaseDefinition<T> };
  readonly triggers?: { readonly [Id in T['trigger']]: TriggerDefinition<T> };
  readonly conveyors?: { readonly [Id in T['conveyor']]: ConveyorDefinition<T> };
  setup?(tx: Transaction<T, null>, options: T['parsedOptions']): void;
  readonly actions: Actions<T, Schemas>;
  /** Fields of an entity that are worked out for each view, such as attack after auras. They are in `view.derived`. */
  derive?(entity: T['entity'], seen: Seen<T, T['seat'] | null>): Derived | undefined;
}

type DefinedGame<T extends GameTypes, Rules, Derived> = Game<
  [Derived] extends [never] ? T : T & { derived: Derived },
  SentActions<Rules, T['seat']>
>;

/**
 * Checks a game's rules and gives the pure functions that play it.
 * Seats, containers, phases, actions, payloads and variables are inferred, so that a typo does not compile.
 */
export function defineGame<
  World,
  Rules,
  Schemas,
  Derived extends object = never,
  Vars = Nothing,
  SeatVars = Nothing,
  Secrets = Nothing,
  Phase extends string = never,
  Mode extends PhaseMode = never,
  Trigger extends string = never,
  Conveyor extends string = never,
  T extends GameTypes = InferredTypes<
    World & {
      vars: Vars;
      seatVars: SeatVars;
      secrets: Secrets;
      phases: Phase[];
      mode: Mode;
      triggers: Trigger[];
      conveyors: Conveyor[];
    }
  >,
>(
  definition: WorldDefinition<Settled<T>> &
    RulesDefinition<Settled<T>, Schemas, Derived> &
    InferFrom<
      Verbatim<World> &
        Variables<Vars, SeatVars, Secrets> &
        Named<Phase, Mode, Trigger, Conveyor> & { readonly actions: Rules },
      World
    >,
): DefinedGame<Settled<T>, Rules, Derived>;
export function defineGame(definition: unknown): unknown {
  return createGame(definition as AnyDefinition);
}
