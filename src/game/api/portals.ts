import type { PortalEdge } from '../../portal/types';
import type { LocationCoord } from '../../space/location';
import type { WorldReader } from './reader';
import type { Amounts, AnyTypes, GameTypes, Located, Where } from './types';

/** As a portal's end: the hand of whichever seat owns the entity. */
export interface OwnerHand {
  readonly ownerHand: true;
}

/** As a portal's end: the hand of whichever seat owns the entity. */
export function ownerHand(): OwnerHand {
  return { ownerHand: true };
}

/** A portal's end may also be a garrison family, which stands for any of its zones. */
type End<T extends GameTypes> = Where<T> | (keyof T['kinds'] & string);

type Payer<T extends GameTypes> = 'owner' | 'actor' | T['seat'];

type SomeFields<E> = E extends unknown ? { readonly [Field in keyof E as Exclude<Field, 'id'>]?: E[Field] } : never;

/** What a portal does to those that cross it in one direction. */
export interface Crossing<T extends GameTypes = AnyTypes> {
  /** Who may pass. */
  allows?(entity: T['entity'], world: WorldReader<T>, edge: PortalEdge): boolean;
  /** Where they may come out. This is the check on a player's choice of exit. It may refuse in its own words. */
  lands?(
    entity: T['entity'],
    world: WorldReader<T>,
    at: Located<T>,
  ): boolean | { readonly code: string; readonly message: string };
  /** The cell, slot or position, where the exit is a whole container. */
  place?(entity: T['entity'], world: WorldReader<T>, edge: PortalEdge): LocationCoord | null;
  /** The end of a list to enter at. Default `top`, which in slots is the first free one. */
  readonly insert?: 'top' | 'bottom';
  /** Fields that change on the way. Planning sees them, so a footprint belongs here. */
  readonly becomes?: SomeFields<T['entity']>;
  /** Runs in the commit, after `becomes`. It must keep the id, and take no cell that planning did not reserve. */
  transform?(entity: T['entity'], edge: PortalEdge): T['entity'];
  /** Charged to the payer, and only if the entity passes. */
  readonly toll?: Amounts<T> | ((entity: T['entity'], world: WorldReader<T>) => Amounts<T>);
  /** Who pays the toll: the entity's owner, which is the default, the acting seat, or another seat. */
  readonly payer?:
    | Payer<T>
    | ((entity: T['entity'], world: WorldReader<T>, actor: T['seat'] | null) => T['seat'] | null | undefined);
}

/** A portal of a game. */
export interface PortalDefinition<T extends GameTypes = AnyTypes>
  extends Crossing<T>,
    Pick<PortalEdge, 'id' | 'bidirectional' | 'priority' | 'trigger'> {
  /** One entrance or several. */
  readonly from: End<T> | OwnerHand | readonly End<T>[];
  readonly to: End<T> | OwnerHand | ((entity: T['entity'], world: WorldReader<T>) => Where<T> | null);
  /** It is open while this holds, its gate is open and its node has power. */
  open?(world: WorldReader<T>): boolean;
  readonly gate?: T['gate'];
  readonly power?: string;
  /** What differs when a two-way portal is crossed in reverse. */
  readonly back?: Crossing<T>;
}

/** A portal opened in play. It is kept in state, so it is plain data. */
export interface SpawnedPortal<T extends GameTypes = AnyTypes>
  extends Pick<
    PortalDefinition<T>,
    'id' | 'bidirectional' | 'priority' | 'trigger' | 'gate' | 'power' | 'insert' | 'becomes'
  > {
  readonly from: Where<T>;
  readonly to: Where<T>;
  readonly toll?: Amounts<T>;
  readonly payer?: Payer<T>;
}
