import type { Draft } from 'immer';
import type { Refusal } from '../base/errors';
import type { Change } from '../base/immer';
import type { Contention } from '../rules/claims';
import type { LocationCoord, LocationRef, Place } from '../space/location';

/** An authored tunnel between two places. */
export interface PortalEdge {
  readonly id: string;
  readonly from: Place;
  readonly to: Place;
  readonly bidirectional?: boolean;
  /** Lower goes first. Default 0. */
  readonly priority?: number;
  /** A `request` edge is taken only when named. Default `enter`, or `request` when travelled from a whole container. */
  readonly trigger?: 'enter' | 'request';
}

/** An entity that asks to leave a location by portal. */
export interface PortalEntrant<E> {
  readonly entity: E;
  readonly at: LocationRef;
  /** Picks the first hop. */
  readonly edgeId?: string;
  /** Entrants of one group pass together or not at all. */
  readonly group?: string;
  readonly priority?: number;
  readonly wave?: number;
}

/** How an entity enters a zone. Without `pick`, `index` and `slot` use the edge's exit coordinate. */
export interface Insertion<S, E> {
  readonly mode: 'top' | 'bottom' | 'index' | 'slot';
  pick?(state: S, entity: E, edge: PortalEdge): number | string | null;
}

/** Where in a zone an entity goes. An index counts from the bottom. */
export type ZonePosition =
  | { readonly mode: 'top' | 'bottom' }
  | { readonly mode: 'index'; readonly index: number }
  | { readonly mode: 'slot'; readonly slot: string };

/** An amount per account. */
export type Toll = Readonly<Record<string, number>>;

/** What planning asks of a game. Every callback gets the edge oriented as travelled. */
export interface PlanningPolicy<S, E> {
  isActive(state: S, edge: PortalEdge): boolean;
  canTransit(state: S, entity: E, edge: PortalEdge): boolean;
  /** Default: `entity.id`. */
  entityId?(entity: E): string;
  /** An exit that depends on the entity, such as its owner's hand. Later callbacks see it as `edge.to`. */
  exitFor?(state: S, entity: E, edge: PortalEdge): Place | null;
  destinationKind?(state: S, entity: E, edge: PortalEdge): 'board' | 'zone';
  insertInto?: Insertion<S, E> | ((state: S, entity: E, edge: PortalEdge) => Insertion<S, E>);
  /** The exit cell on a board. Default: `edge.to.coord`. */
  placeOnto?(state: S, entity: E, edge: PortalEdge): LocationCoord | null;
  /** The footprint. Default `[at]`; `[]` for a rider that takes no cell. */
  occupiesAt?(entity: E, at: LocationCoord): readonly LocationCoord[];
  /** Meant for walls and the like. An occupancy check works here too, but rules out swaps. */
  canEnter?(state: S, entity: E, edge: PortalEdge, destination: LocationRef, claimed: readonly Place[]): boolean;
  /** The free room at a cell, node, slot or whole zone in this snapshot. */
  capacityAt?(state: S, place: Place): number;
  /** The room that an entity frees by leaving. Needs `capacityAt`. */
  vacates?(state: S, entity: E, at: LocationRef): readonly Place[];
  /** Needs `balance`. */
  toll?(state: S, entity: E, edge: PortalEdge): Toll | undefined;
  balance?(state: S, account: string): number;
  /** Pure: the form that planning sees past this edge. */
  preview?(entity: E, edge: PortalEdge): E;
}

/** What a commit asks of a game. The first three run in one producer, in this order. */
export interface CommitPolicy<S, E> {
  /** Runs once per hop, in chain order. It must keep the entity's id. */
  transform?(entity: E, edge: PortalEdge): E;
  /** Removes and inserts the entities, and charges the tolls, by writing to the draft. Required in order to commit. */
  commit?(draft: Draft<S>, transits: readonly PortalTransit<E>[]): void;
  /** Brings visibility up to date. */
  rederive?(draft: Draft<S>, transits: readonly PortalTransit<E>[]): void;
  /** Runs afterwards on the frozen result, in transit order. */
  arrive?(state: S, transit: PortalTransit<E>): void;
  entityId?(entity: E): string;
}

/** Everything that portals need to know about a state of your own. */
export interface PortalPolicy<S, E> extends PlanningPolicy<S, E>, CommitPolicy<S, E> {}

/** One hop of one entity. */
export interface PortalTransit<E> {
  readonly entityId: string;
  /** In a plan, the entity as it set out. In a commit, as it leaves this hop. */
  readonly entity: E;
  /** Oriented as travelled. */
  readonly edge: PortalEdge;
  readonly reversed: boolean;
  readonly from: LocationRef;
  readonly to: LocationRef;
  readonly wave: number;
  /** Whether the entity comes to rest here. */
  readonly final: boolean;
  /** At a zone exit. */
  readonly insertion?: ZonePosition;
  /** At a board exit: the footprint. */
  readonly occupied?: readonly LocationCoord[];
  readonly toll?: Toll;
}

/** Why an entrant does not pass. */
export type PortalRejectionCode =
  | 'unknown_edge'
  | 'inactive'
  | 'transit_denied'
  | 'cycle'
  | 'pass_limit'
  | 'invalid_destination'
  | 'destination_blocked'
  | 'unaffordable'
  | 'contested'
  | 'group_failed';

/** An entrant that stays where it is. */
export interface PortalRejection<E> {
  readonly entityId: string;
  readonly entrant: PortalEntrant<E>;
  readonly code: PortalRejectionCode;
  readonly message: string;
}

/** Limits and tie-breaking for one plan. */
export interface PortalPlanOptions {
  /** The most hops that one entity may take. Default 8. */
  readonly maxPasses?: number;
  /** Default `all-fail`. */
  readonly contention?: Contention;
}

/** Transits that fit together, in the order in which they happen. */
export interface PortalTransitPlan<E> {
  readonly ok: true;
  readonly transits: readonly PortalTransit<E>[];
  readonly rejected: readonly PortalRejection<E>[];
}

/** There were entrants, and none passes. */
export interface PortalTransitFailure<E> extends Refusal<PortalRejectionCode> {
  readonly rejected: readonly PortalRejection<E>[];
}

/** A committed plan. */
export interface PortalCommit<S, E> extends Change<S> {
  readonly ok: true;
  readonly transits: readonly PortalTransit<E>[];
}
