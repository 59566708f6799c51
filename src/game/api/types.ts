import type { Change } from '../../base/immer';
import type { Json, JsonObject } from '../../base/json';
import type { TraceEntry } from '../../rules/settlement';
import type { LocationCoord, LocationRef, Place } from '../../space/location';
import type { GameEvent } from '../../view/events';
import type { BoardView, FlowView, SlotsView, View, ZoneView } from '../../view/types';
import type { Entity, EntityBase } from '../../world/entity';
import type { Outcome, Turn, WorldState } from '../../world/state';

/** The kind of a container, or of a family of garrisons. */
export type ContainerKind = 'board' | 'zone' | 'slots' | 'garrison';

/** The names and shapes that `defineGame` infers from a definition. */
export interface GameTypes {
  seat: string;
  /** Ids of containers, garrisons included. */
  container: string;
  /** The kind of each key of `containers`. */
  kinds: Record<string, ContainerKind>;
  /** The type of the coordinates of each key of `containers`. */
  coords: Record<string, LocationCoord>;
  /** Null in a game without turns. */
  turn: Turn | null;
  entity: EntityBase;
  vars: object;
  seatVars: object;
  secrets: object;
  resource: string;
  gate: string;
  trigger: string;
  conveyor: string;
  phase: string;
  /** The context of each prompt, by its name. */
  prompts: object;
  /** The options of a match, as `game.init` and `createMatch` take them. */
  options: unknown;
  /** The same after their schema, as `setup` gets them. */
  parsedOptions: unknown;
  /** The fields that `derive` gives an entity. */
  derived: object;
  /** How each resource appears in a view. */
  balances: { readonly [resource: string]: number | { readonly [seat: string]: number | undefined } };
}

/** The types of a game of which nothing in particular is known. */
export interface AnyTypes extends GameTypes {
  entity: Entity;
  vars: JsonObject;
  seatVars: JsonObject;
  secrets: JsonObject;
  prompts: { readonly [name: string]: Json };
  derived: JsonObject;
}

/** The same union. An error then lists its members, in place of a name with all of a game's types in it. */
export type SpeltOut<Union> = [Union] extends [unknown] ? Union : Union;

/** A container by its id, or a location in one. */
export type Where<T extends GameTypes = AnyTypes> = SpeltOut<T['container'] | Place<T['container']>>;

/** Whole amounts by resource. */
export type Amounts<T extends GameTypes = AnyTypes> = { readonly [Name in T['resource']]?: number };

/** Where an entity is. Checking `container` narrows `coord`. */
export type Located<T extends GameTypes = AnyTypes> = SpeltOut<
  {
    [Id in keyof T['coords'] & string]: LocationRef<
      T['kinds'][Id] extends 'garrison' ? `${Id}/${string}` : Id,
      T['coords'][Id]
    >;
  }[keyof T['coords'] & string]
>;

/** A whole game, as frozen, plain JSON. It holds every secret, so it stays on the server. */
export interface GameState<T extends GameTypes = AnyTypes>
  extends Omit<WorldState, 'turn' | 'outcome' | 'vars' | 'seatVars' | 'secrets'> {
  readonly turn: T['turn'];
  readonly outcome: Outcome<T['seat']> | null;
  readonly vars: Readonly<T['vars']>;
  readonly seatVars: { readonly [Seat in T['seat']]: Readonly<T['seatVars']> };
  readonly secrets: Readonly<T['secrets']>;
}

/** An action of any game. */
export interface AnyAction {
  readonly type: string;
  readonly seat: string;
  readonly payload?: unknown;
}

/** An accepted action. It holds every secret: give seats `game.delta(step, seat)`. */
export interface Step<T extends GameTypes = AnyTypes> extends Change<GameState<T>> {
  readonly ok: true;
  /** The state that the action was taken in. */
  readonly previous: GameState<T>;
  /** A frozen copy of the action, and nothing else that the client sent. */
  readonly action: { readonly type: string; readonly seat: T['seat']; readonly payload?: Json };
  readonly events: readonly GameEvent[];
  /** The same events, each with its wave and cause. */
  readonly trace: readonly TraceEntry<GameEvent>[];
  /** What the seat is told if the action was refused after a look. Its writes were dropped, but the step stands. */
  readonly fizzled?: { readonly code: string; readonly message: string };
  /** What it first depended on that its actor could not see, in words for the author. Null if it made no look. */
  readonly look: string | null;
  /** Whether it used the random generator. */
  readonly drewRandom: boolean;
  /** @internal Whether a look really showed something, which is all that barred an undo in the first edition. */
  readonly disclosed: boolean;
}

type ViewOfKind<Kind, E, Coord> = Kind extends 'board'
  ? BoardView<E, Coord>
  : Kind extends 'slots'
    ? SlotsView<E>
    : ZoneView<E>;

type ContainerViews<Kinds, E, Coords> = {
  readonly [Id in keyof Kinds as Kinds[Id] extends 'garrison' ? never : Id]: ViewOfKind<
    Kinds[Id],
    E,
    Coords[Id & keyof Coords]
  >;
} & {
  readonly [Id in keyof Kinds & string as Kinds[Id] extends 'garrison' ? `${Id}/${string}` : never]?: ZoneView<E>;
};

/** Everything that one seat of a game may know, as plain JSON. */
export interface GameView<T extends GameTypes = AnyTypes>
  extends FlowView<T['seat']>,
    Pick<View, 'portals' | 'signals'> {
  /** Null in a game without phases. */
  readonly phase: T['phase'] | null;
  /** What the game's `derive` gives for the entities in sight, by id. Absent in a game without it. */
  readonly derived?: { readonly [id: string]: T['derived'] };
  /** Null for a spectator. */
  readonly seat: T['seat'] | null;
  readonly turn: T['turn'];
  readonly outcome: Outcome<T['seat']> | null;
  readonly vars: Readonly<T['vars']>;
  /** This seat's own. */
  readonly seatVars: Readonly<T['seatVars']> | null;
  /** A shared resource's balance, or the balances by seat that this seat may see. */
  readonly resources: T['balances'];
  /** A garrison is listed while its host is in sight. */
  readonly containers: ContainerViews<T['kinds'], T['entity'], T['coords']>;
  /** Whether each gate in sight is open. */
  readonly gates: { readonly [Id in T['gate']]?: boolean };
  /** Whether each trigger in sight has fired. */
  readonly triggers: { readonly [Id in T['trigger']]?: boolean };
}
