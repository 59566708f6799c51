import type { Json } from '../../base/json';
import type { LocationCoord } from '../../space/location';
import type { Errand, Prompt } from '../../world/agenda';
import type { Audience } from '../../world/seats';
import type { Outcome } from '../../world/state';
import type { Terrain } from '../../world/terrain';
import type { SpawnedPortal } from './portals';
import type { AnyTypes, GameTypes } from './types';

type BySeat<T extends GameTypes, Value> = { readonly [Seat in T['seat']]?: Value };

/** An entity in a position. */
export interface PlacedEntity<T extends GameTypes = AnyTypes> {
  readonly entity: T['entity'];
  /** Its cell on a board, or its slot. A list takes none. */
  readonly at?: LocationCoord;
  /** The id of the piece that it rides, which stands on the same cell. */
  readonly mount?: string;
  /** Who it has been revealed to since it last moved. */
  readonly revealedTo?: Audience<T['seat']>;
  /** The families in which it has a garrison. Default: those whose `of` accepts it. */
  readonly garrisons?: readonly string[];
}

/** A cell that a seat remembers. */
export interface ExploredCell {
  readonly at: LocationCoord;
  /** As the seat last saw it, with null for the board's own. Default: as it is now. */
  readonly terrain?: Terrain | null;
}

/** A state as readable JSON, without the generator. Whatever is left out has the value that it has before `setup`. */
export interface Position<T extends GameTypes = AnyTypes> {
  /** Those in play. */
  readonly seats?: readonly T['seat'][];
  /** A zone runs from the bottom up. A garrison is listed under its own id. */
  readonly containers?: { readonly [Id in T['container']]?: readonly PlacedEntity<T>[] };
  readonly vars?: Partial<T['vars']>;
  readonly seatVars?: BySeat<T, Partial<T['seatVars']>>;
  readonly secrets?: Partial<T['secrets']>;
  /** A shared resource's balance, or the balances by seat. */
  readonly resources?: { readonly [Name in T['resource']]?: number | BySeat<T, number> };
  readonly turn?: { readonly seat: T['seat']; readonly number?: number };
  readonly outcome?: Outcome<T['seat']>;
  readonly phase?: T['phase'];
  /** The seats that are done with a `together` phase. */
  readonly done?: readonly T['seat'][];
  /** By `anyTime` action: the seats that may not take it until the turn or phase changes. */
  readonly barred?: { readonly [type: string]: readonly T['seat'][] };
  /** Those given so far in a `sealed` phase. */
  readonly orders?: BySeat<T, { readonly type: string; readonly payload?: Json }>;
  /** In the order in which they are taken. The first asks a seat. One with `hook` is a hook or a phase that waits its turn. */
  readonly prompts?: readonly (
    | { readonly seat: T['seat'] | null; readonly name: string; readonly context?: Json; readonly later?: true }
    | Exclude<Errand, Prompt>
  )[];
  readonly eliminated?: readonly T['seat'][];
  /** Whether each gate is open. */
  readonly gates?: { readonly [Id in T['gate']]?: boolean };
  /** Whether a rule or a trigger holds each gate's signal. */
  readonly signals?: { readonly [Id in T['gate']]?: boolean };
  /** Whether each trigger has fired. */
  readonly triggers?: { readonly [Id in T['trigger']]?: boolean };
  /** Those that were opened in play. */
  readonly portals?: readonly SpawnedPortal<T>[];
  /** By board: the cells whose terrain has been written. */
  readonly terrain?: { readonly [Id in T['container']]?: readonly (Terrain & { readonly at: LocationCoord })[] };
  /** By fogged board, and then by seat: the cells that it has explored and does not see now. */
  readonly explored?: { readonly [Id in T['container']]?: BySeat<T, readonly ExploredCell[]> };
}

/** How a game starts. */
export interface Start<T extends GameTypes = AnyTypes> {
  /** 128 random bits from the platform by default. Whoever knows it can work out every shuffle. */
  readonly seed?: string;
  /** The seats in play: so many from the first, or by name. Default: all. */
  readonly seats?: number | readonly T['seat'][];
  /** What `setup` is given, once it has passed the game's `options` schema. */
  readonly options?: T['options'];
  /** The state to start in, in place of `setup`. */
  readonly position?: Position<T>;
}
