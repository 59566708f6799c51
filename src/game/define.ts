import type { Actions, SentActions } from './api/actions';
import type { AnyDefinition, GameRules, WorldDefinition } from './api/definition';
import type { PhaseMode } from './api/flow';
import type { GameWorld } from './api/game-world';
import type { InferFrom, InferredTypes, Settled } from './api/inferred-types';
import type { Seen } from './api/reader';
import type { GameTypes } from './api/types';
import { wholeDefinition } from './define-world';
import { createGame, type Game } from './game';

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

/** All that a definition holds besides its world. */
interface RulesDefinition<T extends GameTypes, Schemas, Derived> extends GameRules<T> {
  readonly actions: Actions<T, Schemas>;
  /** Fields of an entity that are worked out for each view, such as attack after auras. They are in `view.derived`. */
  derive?(entity: T['entity'], seen: Seen<T, T['seat'] | null>): Derived | null | undefined;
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
  Vars = Record<never, never>,
  SeatVars = Record<never, never>,
  Secrets = Record<never, never>,
  Phase extends string = never,
  Mode extends PhaseMode = never,
  Trigger extends string = never,
  Conveyor extends string = never,
  // Never inferred: it only gives a short name to its default.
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
/** Makes a game from a world that `defineWorld` has declared, and the rest of its definition. */
export function defineGame<T extends GameTypes, Rules, Schemas, Derived extends object = never>(
  world: GameWorld<T>,
  rules: RulesDefinition<Settled<T>, Schemas, Derived> & InferFrom<{ readonly actions: Rules }, T>,
): DefinedGame<Settled<T>, Rules, Derived>;
export function defineGame(first: object, rules?: object): unknown {
  return createGame(wholeDefinition(first, rules) as AnyDefinition);
}
