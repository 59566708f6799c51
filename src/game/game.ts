import type { StandardSchemaV1 } from '@standard-schema/spec';
import { isDraft } from 'immer';
import { mistake, quote, type Refusal, requireKnownKeys } from '../base/errors';
import { deepFreeze, type Mutable, thaw } from '../base/json';
import { readSeed } from '../base/random';
import { Difference } from '../view/delta';
import { eventsFor, type GameEvent } from '../view/events';
import { diffJson } from '../view/json-patch';
import type { Shown } from '../view/shown-cells';
import type { Delta, View } from '../view/types';
import { buildView } from '../view/view';
import { FIRST_EDITION, NEWEST_EDITION } from '../world/edition';
import { waitingOn } from '../world/seating';
import { type Mask, REFEREE, SPECTATOR } from '../world/seats';
import type { WorldState } from '../world/state';
import { World } from '../world/world';
import type { ChoiceOf, PayloadSoFar, TypeOf } from './api/actions';
import type { AnyDefinition } from './api/definition';
import type { Offer, OpenAction } from './api/offers';
import type { Position, Start } from './api/position';
import type { WorldReader } from './api/reader';
import type { RouteOptions, RouteStep } from './api/transaction';
import type { AnyAction, AnyTypes, GameState, GameTypes, GameView, Located, Step, Where } from './api/types';
import { action, type Builder } from './choices/builder';
import { Derivations } from './choices/derived';
import { requireKnownPhase } from './compile/check-flow';
import { checkState } from './compile/check-state';
import { compileRules } from './compile/compile';
import { FOREIGN_STATE, isForeign } from './compile/fingerprint';
import { type GameOutline, outlineOf } from './compile/outline';
import type { Rulebook } from './compile/rulebook';
import { Lookup } from './context/lookup';
import { Reader } from './context/reader';
import { deferredState, isReduxProbe } from './deferred-state';
import { Engine } from './engine';
import { readOptions, readSeats, storedSeats } from './position/opening';
import { positionOf } from './position/position-of';
import { frozenPosition } from './position/read-position';
import { stateAt, suppose } from './position/start';
import { findRoute } from './routes/route';

/** In place of a seat: a viewer from whom no entity is hidden. It is a symbol, so no client can ask for it. */
export const referee: unique symbol = /* @__PURE__ */ Symbol.for('waygate.referee');

/** A seat, null for a spectator, or `referee`. */
export type Viewer<T extends GameTypes = AnyTypes> = T['seat'] | null | typeof referee;

/** Two states of one game, and what happened between them. A step is one. */
export interface Transition<T extends GameTypes = AnyTypes> {
  readonly previous: GameState<T>;
  readonly state: GameState<T>;
  readonly events?: readonly GameEvent[];
}

/** A game's rules as pure functions of its state. */
export interface Game<T extends GameTypes = AnyTypes, Action = AnyAction> {
  readonly id: string;
  readonly version: number;
  /** The most that can play. */
  readonly seats: readonly T['seat'][];
  readonly minSeats: number;
  /** The definition's `options`, from which a start screen can build a form. */
  readonly optionsSchema: StandardSchemaV1 | undefined;
  /** The state after `setup`, or that of a position. */
  init(start?: Start<T>): GameState<T>;
  /** Everything in a state but its generator, by name, as a copy that may be edited. It holds every secret. */
  positionOf(state: GameState<T>): Mutable<Position<T>>;
  /** A state with this view, in which hidden things are blanks. It gives the view's seat its true moves and routes. */
  suppose(view: GameView<T>): GameState<T>;
  /** Takes an action, which may have come from anyone. After a refusal, nothing has changed. */
  step(state: GameState<T>, action: Action): Step<T> | Refusal;
  /** `step` for Redux, Zustand or `useReducer`. A refused or foreign action gives the same state. */
  reducer(state: GameState<T> | undefined, action: Action | { readonly type: string }): GameState<T>;
  /** The seats that the game waits for. None once it is over. */
  waitingOn(state: GameState<T>): readonly T['seat'][];
  /** Every legal move of a seat, lazily, in a fixed order. It lists built actions, but for `anyTime` and `input` ones. */
  moves(state: GameState<T>, seat: T['seat']): Generator<Action>;
  /** The built actions that a seat can start now, `anyTime` and `input` ones included. */
  actions(state: GameState<T>, seat: T['seat']): OpenAction<TypeOf<Action>>[];
  /** What may be chosen next for a payload so far, or null if it is a legal move as it is. */
  options<Type extends TypeOf<Action>>(
    state: GameState<T>,
    action: { readonly type: Type; readonly seat: T['seat']; readonly payload?: PayloadSoFar<Action, Type> },
  ): Offer<ChoiceOf<Action, Type>> | null;
  entity(state: GameState<T>, id: string): T['entity'] | undefined;
  locationOf(state: GameState<T>, id: string): Located<T> | undefined;
  /** A zone's ids from the bottom up, or a board's in code-unit order. */
  contents(state: GameState<T>, container: T['container']): string[];
  /** All the reads that rules have, on any state. */
  read(state: GameState<T>): WorldReader<T>;
  /** Everything that a viewer may know. */
  view(state: GameState<T>, viewer: Viewer<T>): GameView<T>;
  /** What a step changes in a viewer's view, and the events that it is told. */
  delta(step: Transition<T>, viewer: Viewer<T>): Delta;
  /**
   * The cheapest steps that take an entity to a location or into a container, each playable with `tx.follow`.
   * Null if there is no way or no such entity. It cannot foresee arrival effects, transforms or what fog hides.
   */
  route(state: GameState<T>, id: string, goal: Where<T>, options?: RouteOptions<T>): RouteStep<T>[] | null;
  /** The first invariant that a value breaks as a state of this game, in words. Undefined if it is safe to play on. */
  check(state: unknown): string | undefined;
  /** The boards, zones and portals, for drawing. Given what a viewer was shown, it holds nothing that fog has kept from it. */
  outline(viewer?: { readonly view: GameView<T>; readonly deltas?: readonly Delta[] }): GameOutline;
  /** @internal For the history and testing modules, which may come from another bundle than the game. */
  readonly rules: Rulebook;
  /** @internal */
  readonly engine: Engine;
  /** @internal The game that `catchRuleErrors` was given. Resuming by it does not report old errors again. */
  readonly uncaught?: Game;
  /** @internal `init` for a stored match, which may be of an earlier edition. */
  start(origin: Start<T> & { readonly seed: string; readonly edition: number }): GameState<T>;
}

type Building = (builder: Builder) => AnyDefinition['actions'];

export function createGame(given: AnyDefinition): Game {
  const { actions } = given ?? {};
  const definition = typeof actions === 'function' ? { ...given, actions: (actions as Building)(action) } : given;
  const rules = compileRules(definition);
  const { schema } = rules;
  const engine = new Engine(rules);
  const { runner } = engine;
  const derivations = rules.derive && new Derivations(rules, rules.derive);
  // The seats' deltas of one step are asked for in a row, and share their first half.
  let lastDifference: Difference | undefined;

  const maskOf = (viewer: Viewer, { seats }: WorldState): Mask => {
    if (viewer === null || viewer === referee) return viewer === null ? SPECTATOR : REFEREE;
    const mask = schema.seats.require(viewer, 'the viewer');
    if (seats?.includes(viewer) === false)
      throw mistake(`the viewer ${quote(viewer)} is not in play. Use one of ${quote(seats)}.`);
    return mask;
  };

  const snapshotOf = (state: WorldState): WorldState => frozenState(rules, state);
  const worldOf = (state: GameState): World => new World(schema, snapshotOf(state));
  const playable = (state: GameState): WorldState => requireKnownPhase(rules, snapshotOf(state));
  const worldInPlay = (state: GameState): World => new World(schema, playable(state));
  const seatNamed = (seat: string): string => {
    schema.seats.require(seat, 'the seat');
    return seat;
  };
  const lookupIn = (state: GameState): Lookup => {
    const world = worldOf(state);
    return runner.current?.lookupIn(world) ?? new Lookup(rules, world);
  };
  const read = (state: GameState): WorldReader => new Reader(lookupIn(state));

  const game: Game = {
    id: definition.id,
    version: definition.version,
    seats: schema.seats.names,
    minSeats: rules.minSeats,
    optionsSchema: rules.optionsSchema,
    rules,
    engine,
    init(options = {}) {
      requireKnownKeys(options, ['seed', 'seats', 'options', 'position'], 'init');
      return game.start({ ...options, seed: readSeed(options.seed), edition: NEWEST_EDITION.number });
    },
    start({ seed, edition, seats, options, position }) {
      if (position !== undefined) return stateAt(rules, runner, seed, { seats, options, position });
      return engine.init({
        seed,
        edition: edition === 1 ? FIRST_EDITION : NEWEST_EDITION,
        seats: storedSeats(rules, readSeats(rules, seats, 'seats')),
        options: readOptions(rules, options),
      });
    },
    positionOf: (state) => thaw(frozenPosition(positionOf(rules, worldOf(state)))),
    suppose: (view) => suppose(rules, view as View),
    step: (state, action) => engine.step(playable(state), action),
    reducer(given, action) {
      // Redux asks for a first state even where it has been given one, so that must not need a seed or a setup.
      if (given === undefined && isReduxProbe(action)) return deferredState(schema, game.init);
      const state = given === undefined ? game.init() : given;
      const step = engine.step(playable(state), action);
      return step.ok ? step.state : state;
    },
    waitingOn: (state) => waitingOn(worldOf(state)),
    moves: (state, seat) => runner.listing.moves(worldInPlay(state).keepReads(), seatNamed(seat)),
    actions: (state, seat) => runner.listing.actions(worldInPlay(state).keepReads(), seatNamed(seat)),
    options: (state, action) => runner.listing.options(worldInPlay(state).keepReads(), action),
    entity: (state, id) => read(state).entity(id),
    locationOf: (state, id) => read(state).locationOf(id),
    contents: (state, container) => read(state).contents(container),
    read,
    view(state, viewer) {
      const world = worldOf(state);
      const mask = maskOf(viewer, state);
      const view = buildView(rules, world, mask);
      return derivations ? { ...view, derived: derivations.of(state, mask) } : view;
    },
    delta(step, viewer) {
      if (step?.previous === undefined) throw mistake('game.delta needs an accepted step. Check step.ok first.');
      const mask = maskOf(viewer, step.previous);
      if (lastDifference?.from !== step.previous || lastDifference.to !== step.state) {
        lastDifference = new Difference(rules, snapshotOf(step.previous), snapshotOf(step.state));
      }
      const patches = lastDifference.patchesFor(mask);
      if (derivations)
        diffJson(derivations.of(step.previous, mask), derivations.of(step.state, mask), '/derived', patches);
      return { patches, events: eventsFor(step.events ?? [], mask) };
    },
    route: (state, id, goal, options) =>
      findRoute(lookupIn(state), id, goal, options, runner.current?.seat ?? undefined),
    check: (state) => checkState(rules, state),
    outline: (viewer) => outlineOf(definition, rules, viewer as Shown | undefined),
  };
  return Object.freeze(game);
}

/** A state that has been through JSON is frozen on first use. */
function frozenState(rules: Rulebook, state: WorldState): WorldState {
  if (state?.rowsById === undefined) throw mistake(`${quote(state)} is not a game's state. Start from game.init().`);
  if (isForeign(rules, state))
    throw mistake(`${FOREIGN_STATE}. Use the game that made it, or move it by its position.`);
  if (Object.isFrozen(state.rowsById) && Object.isFrozen(state)) return state;
  if (isDraft(state))
    throw mistake('this state is an Immer draft. Pass current(draft), or use game.reducer as the reducer.');
  return deepFreeze(state);
}
