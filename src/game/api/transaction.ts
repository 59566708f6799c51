import type { Json, Mutable } from '../../base/json';
import type { Random } from '../../base/random';
import type { PortalRejectionCode } from '../../portal/types';
import type { Contention } from '../../rules/claims';
import type { ConveyorOptions } from '../../rules/conveyors';
import type { PassengerFate } from '../../rules/garrison';
import type { LocationRef } from '../../space/location';
import type { Audience } from '../../world/seats';
import type { Outcome } from '../../world/state';
import type { Terrain } from '../../world/terrain';
import type { SpawnedPortal } from './portals';
import type { Seen, WorldReader } from './reader';
import type { Amounts, AnyTypes, GameTypes, Where } from './types';

/** One entity's wish to go through a portal from where it is. */
export interface TransitRequest<T extends GameTypes = AnyTypes> {
  readonly id: string;
  /** Default: the first portal that fires on entry there. */
  readonly edgeId?: string;
  /** The player's choice of cell, slot, position or garrison, where the portal's exit leaves that open. */
  readonly to?: Where<T>;
  /** Requests of one group pass together or not at all. */
  readonly group?: string;
  readonly priority?: number;
}

/** Who passed, and why the others did not. */
export interface TransitReport {
  readonly passed: readonly string[];
  readonly rejected: readonly {
    readonly id: string;
    /** One of these, or the code that a portal's `lands` gave. */
    readonly code: PortalRejectionCode | 'unknown_entity' | 'invalid_request' | (string & {});
    readonly message: string;
  }[];
}

/** One entity's part in `tx.moveAll`. */
export interface MoveRequest<T extends GameTypes = AnyTypes>
  extends Pick<TransitRequest<T>, 'id' | 'group' | 'priority'> {
  readonly to: Where<T>;
}

/** Who moved, riders included, and why the others did not. */
export interface MoveReport extends Pick<TransitReport, 'rejected'> {
  readonly moved: readonly string[];
}

/** One playable step of a route. */
export type RouteStep<T extends GameTypes = AnyTypes> =
  | {
      readonly kind: 'walk';
      /** The neighbouring cell. */
      readonly to: LocationRef<T['container']>;
      /** The portal that then takes the piece, if one does. */
      readonly edgeId?: string;
      readonly restsAt: LocationRef<T['container']>;
    }
  | { readonly kind: 'portal'; readonly edgeId: string; readonly restsAt: LocationRef<T['container']> };

/** Whose knowledge a route is found on. */
export interface RouteOptions<T extends GameTypes = AnyTypes> {
  /** A seat, or null for a spectator. Default: the acting seat inside an action, and the whole truth outside. */
  readonly seat?: T['seat'] | null;
}

/** What becomes of those that a removed entity carries. */
export interface RemoveOptions<T extends GameTypes = AnyTypes> {
  /** Needed if it has any. */
  readonly passengers?: PassengerFate<Where<T>>;
  /** Default: they drop where it stood, and must fit there. */
  readonly riders?: PassengerFate<Where<T>>;
}

/** The context that a prompt is left with. It may be left out if it can be null. */
type Left<Context> = null extends Context ? [context?: Context] : [context: Context];

/** One step in the making. A write that the rules refuse refuses the whole action: freely before a look, and as a fizzle after one. */
export interface Transaction<T extends GameTypes = AnyTypes, Actor = T['seat']> extends WorldReader<T> {
  /** The acting seat. Null in `setup`. */
  readonly seat: Actor;
  /** What the prompt that is being answered was left with. Otherwise null. */
  readonly context: unknown;
  readonly random: Random;
  /** The reads on what the acting seat sees. None of them is a look. */
  readonly seen: Seen<T, Actor>;
  refuse(code: string, message: string): never;
  /** The entity, if the acting seat sees it and owns it or holds it in hand. Otherwise the action is refused. */
  own(id: string): T['entity'];
  /** The entity, if the acting seat sees it. Otherwise the action is refused as if it did not exist. */
  visible(id: string): T['entity'];

  /** An id that nothing has, for an entity or a portal. It tells nothing of other spawns, and using it is no look. */
  newId(prefix?: string): string;
  /** Creates an entity. It sets off no portal, trigger or arrival effect. */
  spawn(entity: T['entity'], where: Where<T>): void;
  /** Removes an entity. It refuses rather than lose a passenger or a rider. */
  remove(id: string, options?: RemoveOptions<T>): void;
  /** Replaces an entity. The recipe edits a copy, or returns the new entity. */
  update(id: string, recipe: (entity: Mutable<T['entity']>) => void): void;
  /** Puts an entity, with its riders, anywhere that has room, and through any portal that fires there. */
  move(id: string, to: Where<T>, options?: { readonly edgeId?: string }): void;
  /** Moves entities at once, so that they can swap or collide. Those that can move do, and nothing is refused. */
  moveAll(moves: readonly MoveRequest<T>[], options?: { readonly contention?: Contention }): MoveReport;
  /** Puts one piece on another, where it takes no room and travels with it. Moving it alone takes it off. */
  mount(riderId: string, mountId: string): void;
  /** Sends entities through portals at once. If any is rejected, the action is refused. */
  transit(requests: readonly TransitRequest<T>[], options?: { readonly contention?: Contention }): void;
  /** `transit` for simultaneous play: those that can pass do, and nothing is refused. */
  tryTransit(requests: readonly TransitRequest<T>[], options?: { readonly contention?: Contention }): TransitReport;
  /** `tryTransit`, later: all that one wave of effects queues form one plan, as do all that one rule queues. */
  queueTransit(requests: readonly TransitRequest<T>[]): void;
  /** The steps that take an entity to a location or into a container, on the acting seat's knowledge. */
  route(id: string, goal: Where<T>, options?: RouteOptions<T>): RouteStep<T>[] | null;
  /** Plays one step of a route, and refuses one that is not legal or would end elsewhere than it says. */
  follow(id: string, step: RouteStep<T>): void;
  /**
   * Takes a piece along the cheapest route that the acting seat knows of, and refuses if there is none. Where something
   * hidden is in the way, or takes the piece elsewhere, the walk ends there and the action goes on.
   */
  walk(id: string, to: Where<T>): { readonly arrived: boolean };
  /** Replaces a cell's terrain. Null puts back the board's own. It refuses to build a wall under a piece. */
  setTerrain(at: LocationRef<T['container']>, terrain: Terrain | null): void;
  /** Runs a conveyor until nothing on it can move. */
  convey(conveyor: T['conveyor'], options?: ConveyorOptions): void;

  /**
   * Moves entities one by one from a zone's top (a queue's front, a bag at random), and returns their ids.
   * If the zone runs out, all of `refill` is shuffled into it, and the draw goes on.
   */
  draw(from: T['container'], to: Where<T>, count?: number, options?: { readonly refill?: T['container'] }): string[];
  /** The id that a draw would take, without moving it. Refuses if the zone is empty. */
  pick(zone: T['container']): string;
  shuffle(zone: T['container']): void;
  /** Gives a zone's contents a new order, bottom first. */
  reorder(zone: T['container'], ids: readonly string[]): void;
  /** Shows entities until they next move or their zone is shuffled. Default: to everyone. */
  reveal(ids: string | readonly string[], to?: Audience<T['seat']>): void;
  /** Reveals the next `count` entities of a zone, and returns their ids in draw order. Default: to the acting seat. */
  peek(zone: T['container'], count?: number, to?: Audience<T['seat']>): string[];

  setVar<Name extends keyof T['vars'] & string>(name: Name, value: T['vars'][Name]): void;
  setSeatVar<Name extends keyof T['seatVars'] & string>(seat: T['seat'], name: Name, value: T['seatVars'][Name]): void;
  setSecret<Name extends keyof T['secrets'] & string>(name: Name, value: T['secrets'][Name]): void;
  /** Takes all of the amounts or refuses. Default: from the acting seat. */
  pay(amounts: Amounts<T>, seat?: T['seat']): void;
  /** Gives all of the amounts or refuses. Default: to the acting seat. */
  gain(amounts: Amounts<T>, seat?: T['seat']): void;
  /** Sets a balance, within its bounds. Default: the acting seat's. */
  setBalance(resource: T['resource'], amount: number, seat?: T['seat']): void;
  /** Holds a gate's signal on, or lets it go. */
  signal(gate: T['gate'], on: boolean): void;
  /** Fires a trigger, unless it has fired before. */
  fire(trigger: T['trigger']): void;
  openPortal(portal: SpawnedPortal<T>): void;
  closePortal(id: string): void;

  /** Tells an event of your own. Default: to the acting seat only. */
  emit(name: string, data?: Json, to?: Audience<T['seat']>): void;
  /** Passes the turn. Default: to the next seat. */
  endTurn(next?: T['seat']): void;
  /** Ends this phase and starts another, once the rule and the prompts that it has left are done. Default: its `next`. */
  startPhase(name?: T['phase']): void;
  /** Ends the acting seat's part in a `together` phase. */
  done(): void;
  /** Leaves a prompt: only `anyTime` actions are legal until the seat answers with the action `name`. */
  ask<Name extends keyof T['prompts'] & string>(
    seat: T['seat'],
    name: Name,
    ...context: Left<T['prompts'][Name]>
  ): void;
  /** Leaves a prompt that the engine runs itself, as the acting seat: an action with no choices. */
  later<Name extends keyof T['prompts'] & string>(name: Name, ...context: Left<T['prompts'][Name]>): void;
  /** Takes a seat out of the order. Its pieces stay, and it may still take `anyTime` actions. */
  eliminate(seat: T['seat']): void;
  /** Ends the game. Ranks follow from scores, and winners from ranks, unless they are given. */
  finish(outcome: Partial<Outcome<T['seat']>>): void;
  /** Counts as a look, for a step that tells its actor something hidden in a way that the engine cannot see. */
  preventUndo(): void;
}
