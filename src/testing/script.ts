import type { Refusal } from '../base/errors';
import { isObject } from '../base/json';
import type { Start } from '../game/api/position';
import type { AnyAction, GameState, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { Timeline, undoPolicy } from '../history/timeline';
import { parseGarrisonId } from '../rules/garrison';
import type { GameEvent } from '../view/events';
import { seatsInPlay } from '../world/seating';
import { type Mask, SPECTATOR } from '../world/seats';
import { World } from '../world/world';

/** One action of a script, as it went. */
export interface ScriptStep {
  readonly action: AnyAction;
  readonly result: Step | Refusal;
  /** What the observer gets, as JSON text. */
  readonly output: string;
  /** For the observer's own action: whether it cost nothing, being refused or open to an undo. */
  readonly isFree?: boolean;
}

/** A game as one observer is sent it. */
export class Observation {
  readonly mask: Mask;
  private readonly views = new WeakMap<GameState, string>();

  constructor(
    readonly game: Game,
    readonly observer: string | null,
  ) {
    this.mask = observer === null ? SPECTATOR : game.rules.schema.seats.require(observer, 'the observer');
  }

  world(state: GameState): World {
    return new World(this.game.rules.schema, state);
  }

  viewOf(state: GameState): string {
    const view = this.views.get(state) ?? JSON.stringify({ view: this.game.view(state, this.observer) });
    this.views.set(state, view);
    return view;
  }

  /** A refusal, and the answer to an undo, go only to the seat that acted. */
  play(state: GameState, action: AnyAction): ScriptStep {
    const { game, observer } = this;
    const result = game.step(state, action);
    const delta = result.ok ? game.delta(result, observer) : {};
    if (observer === null || action?.seat !== observer) return { action, result, output: JSON.stringify(delta) };
    // A lone seat is let have its refusals, even after a look.
    const isFree = seatsInPlay(this.world(state)).length > 1;
    if (!result.ok) return { action, result, output: JSON.stringify({ refusal: result }), isFree };
    const timeline = new Timeline(game, undoPolicy(), state);
    timeline.commit(result);
    const canUndo = timeline.rewind('undo', observer).ok;
    return { action, result, output: JSON.stringify({ ...delta, canUndo }), isFree: canUndo };
  }

  /** The ids that the engine shows the observer in a state, or during the step that led to it. */
  shown(state: GameState, events: readonly GameEvent[] = []): string[] {
    const world = this.world(state);
    const inSight = world.filled('entities').filter((row) => world.knows(this.mask, row));
    const glimpsed = events.flatMap((event) => {
      if (event.type === 'revealed') return event.seenBy & this.mask ? event.entities.map(({ id }) => id) : [];
      return event.type !== 'arrived' && 'id' in event && event.seenBy.id & this.mask ? [event.id] : [];
    });
    return [...inSight.map((row) => world.entity(row).id), ...glimpsed];
  }
}

/** The game as the script played it. State `i` is the one in which move `i` was made. */
export class Script {
  readonly states: GameState[];
  readonly moves: ScriptStep[] = [];
  /** The number of the first state by which the observer had been shown each id. */
  private readonly firstShown = new Map<string, number>();

  constructor(
    readonly observation: Observation,
    readonly start: Start & { readonly seed: string },
  ) {
    this.states = [];
    this.reach(observation.game.init(start), []);
  }

  get last(): GameState {
    return this.states.at(-1)!;
  }

  add(action: AnyAction): void {
    const move = this.observation.play(this.last, action);
    this.moves.push(move);
    if (move.result.ok) this.reach(move.result.state, move.result.events);
    else this.states.push(this.last);
  }

  /** The rows of state `start` whose entities the observer has not been shown by state `end`. */
  unseen(start: number, end: number): number[] {
    const world = this.observation.world(this.states[start]!);
    return world.filled('entities').filter((row) => (this.firstShown.get(world.entity(row).id) ?? Infinity) > end);
  }

  private reach(state: GameState, events: readonly GameEvent[]): void {
    for (const id of this.observation.shown(state, events)) {
      if (!this.firstShown.has(id)) this.firstShown.set(id, this.states.length);
    }
    this.states.push(state);
  }
}

/** A JSON value with ids replaced, in keys and garrisons' names too. */
export function renamed<T>(value: T, names: ReadonlyMap<string, string>): T {
  if (names.size === 0) return value;
  if (typeof value === 'string') {
    const garrison = parseGarrisonId(value);
    const host = garrison && names.get(garrison.host);
    return (names.get(value) ?? (host === undefined ? value : `${garrison!.family}/${host}`)) as T;
  }
  if (Array.isArray(value)) return value.map((item) => renamed(item, names)) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [renamed(key, names), renamed(item, names)]),
  ) as T;
}
