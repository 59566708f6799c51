import type { Json, JsonObject } from '../base/json';
import type { LocationCoord, Place } from '../space/location';
import type { Order } from '../world/agenda';
import type { Entity } from '../world/entity';
import type { Outcome, Turn } from '../world/state';
import type { Terrain } from '../world/terrain';

/** A piece that the seat sees. */
export interface PieceView<E = Entity, Coord = LocationCoord> {
  readonly entity: E;
  readonly at: Coord;
  /** The cells on which it takes room. */
  readonly cells: readonly Coord[];
  /** The id of the piece that it rides, if the seat sees that too. */
  readonly mount: string | null;
}

/** A piece of which the seat sees only that it is there. */
export interface FaceDownView<Coord = LocationCoord> {
  readonly at: Coord;
  readonly cells: readonly Coord[];
  readonly owner: string | null;
  /** Its own range of sight, told only to those who see what it sees. */
  readonly sight?: number;
}

/** A board as one seat sees it. */
export interface BoardView<E = Entity, Coord = LocationCoord> {
  readonly kind: 'board';
  /** By id. */
  readonly pieces: { readonly [id: string]: PieceView<E, Coord> };
  /** By the layout's key of their anchor. */
  readonly faceDown: { readonly [key: string]: readonly FaceDownView<Coord>[] };
  /** The cells in sight, by the layout's key. Null where there is no fog. */
  readonly lit: { readonly [key: string]: Coord } | null;
  /** Under fog, every cell that the seat has ever had in sight. */
  readonly explored?: { readonly [key: string]: Coord };
  /** The board's own terrain, which a cell has unless `terrain` lists it. */
  readonly ground?: Terrain;
  /** The cells whose terrain has been written, and under fog as last seen. Without fog, it is absent if there are none. */
  readonly terrain?: { readonly [key: string]: Terrain & { readonly at: Coord } };
}

/** An ordered zone, a bag or a garrison as one seat sees it. */
export interface ZoneView<E = Entity> {
  readonly kind: 'zone';
  readonly count: number;
  /** Those that the seat sees, by id. */
  readonly entities: { readonly [id: string]: E };
  /** Ids from the bottom up, with null for a hidden entity. Null if the order is hidden. */
  readonly order: readonly (string | null)[] | null;
}

/** A slotted zone as one seat sees it. */
export interface SlotsView<E = Entity> {
  readonly kind: 'slots';
  readonly count: number;
  /** Those that the seat sees, by id. */
  readonly entities: { readonly [id: string]: E };
  /** The id in each filled slot, or null for a hidden entity. Null if the order is hidden. */
  readonly slots: { readonly [slot: string]: string | null } | null;
}

/** Any container as one seat sees it. */
export type ContainerView<E = Entity> = BoardView<E> | ZoneView<E> | SlotsView<E>;

/** A portal that was opened in play. An end that is out of sight is null. */
export interface PortalView {
  readonly from: Place | null;
  readonly to: Place | null;
  readonly bidirectional: boolean;
  /** With both ends in sight: the other options that it was opened with, if any, such as its toll. */
  readonly rules?: JsonObject;
}

/** Where a match stands, as one seat sees it. A field that is optional is absent when it has nothing to say. */
export interface FlowView<Seat extends string = string> {
  /** Those that the match began with. */
  readonly seats: readonly Seat[];
  readonly eliminated?: readonly Seat[];
  /** Null in a game without phases. */
  readonly phase: string | null;
  /** The seats that the game waits for. */
  readonly waitingOn: readonly Seat[];
  /** The seats that have finished a `together` phase, or given their order in a `sealed` one. */
  readonly done?: readonly Seat[];
  /** By `anyTime` action: the seats that may not take it until the turn or phase changes, because it fizzled. */
  readonly barred?: { readonly [type: string]: readonly Seat[] };
  /** This seat's own sealed order. */
  readonly order?: Order;
  /** The prompt that waits for an answer. Only its seat sees the context. `more` says that others wait behind it. */
  readonly prompt?: { readonly seat: Seat; readonly name: string; readonly context?: Json; readonly more: boolean };
}

/** Everything that one seat may know, as plain JSON. */
export interface View extends FlowView {
  /** Null for a spectator. */
  readonly seat: string | null;
  readonly turn: Turn | null;
  readonly outcome: Outcome | null;
  readonly vars: JsonObject;
  /** This seat's own. */
  readonly seatVars: JsonObject | null;
  /** A shared resource's balance, or the balances by seat that this seat may see. */
  readonly resources: { readonly [resource: string]: number | { readonly [seat: string]: number } };
  /** A garrison is listed while its host is in sight. */
  readonly containers: { readonly [id: string]: ContainerView };
  /** Whether each gate in sight is open. */
  readonly gates: { readonly [id: string]: boolean };
  /** The automatic gates in sight whose signal a rule holds. Absent if there are none. */
  readonly signals?: { readonly [id: string]: true };
  /** Whether each trigger in sight has fired. */
  readonly triggers: { readonly [id: string]: boolean };
  readonly portals: { readonly [id: string]: PortalView };
  /** What the game's `derive` gives for the entities in sight, by id. Absent in a game without it. */
  readonly derived?: { readonly [id: string]: JsonObject };
}

/** An RFC 6902 operation. */
export type DeltaPatch =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: Json }
  | { readonly op: 'remove'; readonly path: string };

/** The ways in which an entity comes, goes or changes place. */
export type MovementType = 'spawned' | 'moved' | 'drawn' | 'transit' | 'conveyed' | 'removed';

/** An event as one seat is told it. Whatever the seat may not know is null. */
export type SeatEvent =
  | {
      readonly type: MovementType;
      readonly id: string | null;
      readonly from: Place | null;
      readonly to: Place | null;
      /** Set for a transit of which the seat sees the entity, both ends, and the order of any zone at an end. */
      readonly edgeId: string | null;
    }
  | { readonly type: 'rejected'; readonly id: string; readonly code: string | null; readonly message: string | null }
  | { readonly type: 'fizzled'; readonly code: string; readonly message: string }
  | { readonly type: 'dropped'; readonly action: string; readonly code: string; readonly message: string }
  | { readonly type: 'phase'; readonly phase: string }
  | { readonly type: 'shuffled'; readonly container: string }
  | { readonly type: 'revealed'; readonly entities: readonly Entity[] }
  | { readonly type: 'gate'; readonly gate: string; readonly open: boolean }
  | { readonly type: 'triggered'; readonly trigger: string }
  | { readonly type: 'custom'; readonly name: string; readonly data: Json };

/** What one step changes and tells, for one seat. */
export interface Delta {
  readonly patches: readonly DeltaPatch[];
  readonly events: readonly SeatEvent[];
}
