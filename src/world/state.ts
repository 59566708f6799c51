import type { JsonObject } from '../base/json';
import type { RandomState } from '../base/random';
import type { LocationCoord, Place } from '../space/location';
import type { Errand, Order } from './agenda';
import type { Entity } from './entity';
import type { Mask } from './seats';
import { emptyTable, type Table } from './table';
import type { Terrain } from './terrain';
import { emptyTrie, type Trie } from './trie';

/** Stands for "no row" in links. */
export const NO_ROW = -1;

/** Where an entity is. */
export interface Spot {
  readonly container: string;
  /** On a board, its anchor. In a slotted zone, its slot. */
  readonly coord?: LocationCoord;
  /** On a board, the row that it rides. */
  readonly mount?: number;
  /** In a list, its neighbours. Positions are counted on demand, so that a change rewrites at most three rows. */
  readonly below?: number;
  readonly above?: number;
  /** Who it has been revealed to since it last moved. */
  readonly shown?: Mask;
}

export interface ZoneHead {
  readonly count: number;
  readonly bottom: number;
  readonly top: number;
  /** How many entities are face down or revealed, and so may be seen by others than the zone says. */
  readonly marked: number;
}

/** Who sees what an entity is, and who sees that something is there. The first is part of the second. */
export type Visibility = readonly [identity: Mask, presence: Mask];

/** What a row of each table holds. */
export interface Rows {
  /** By entity row. */
  entities: Entity;
  spots: Spot;
  visibility: Visibility;
  /** A stack of the entity rows that can be used again. */
  freeRows: number;
  /** By cell: the rows on it, as `~row` for one that takes no room. Slots are cells too. */
  cells: readonly number[];
  /** By cell: how many pieces watch it for each seat, or -1 where none does but one has. */
  sight: readonly number[];
  /** By cell, where it is not the board's own. */
  terrain: Terrain;
  /** By cell: its row of `terrain` as a seat last saw it, for those that have missed a change. In seat order. */
  remembered: readonly (readonly [seat: number, terrain: Terrain | null])[];
  /** By cell, counted from the end of the numbered ones: a cell of a hand-written layout. */
  namedCells: readonly [container: string, coord: LocationCoord];
  zones: ZoneHead;
  /** By gate or trigger: flags. */
  switches: number;
}

/** The row that an entry of a cell stands for. */
export function rowOfEntry(entry: number): number {
  return entry < 0 ? ~entry : entry;
}

export type TableName = keyof Rows;

/** The tables that a state is without until it uses them. */
export const OPTIONAL_TABLES = ['terrain', 'remembered'] as const;
type OptionalTable = (typeof OPTIONAL_TABLES)[number];

/** Tries from an entity's id to its row, and from a hand-written layout's key to its cell. */
export type TrieName = 'rowsById' | 'cellsByKey';

/** Whose move it is. */
export interface Turn<Seat extends string = string> {
  readonly seat: Seat;
  /** Counts from 1. */
  readonly number: number;
}

/** How a game ended. A draw has no winners. */
export interface Outcome<Seat extends string = string> {
  readonly winners: readonly Seat[];
  readonly reason?: string;
  /** Each seat's place, from 1. Seats that tie share one. */
  readonly ranks?: { readonly [Name in Seat]?: number };
  readonly scores?: { readonly [Name in Seat]?: number };
}

/** A portal that was opened in play. Its other fields are the game layer's. */
export interface StoredPortal {
  readonly id: string;
  readonly from: Place;
  readonly to: Place;
  readonly bidirectional?: boolean;
}

/** The parts of state that are not tables. */
export interface Fields {
  /** Absent in the first edition, and so is `fingerprint`. */
  readonly edition?: 2;
  /** Tells this game's layout from any other. */
  readonly fingerprint?: string;
  /** How many ids `tx.newId` has made for each seat, and under '' for the setup. */
  readonly issued?: { readonly [seat: string]: number };
  /** The longest `sight` that a piece has had, if that was beyond its board's. It bounds the search for watchers. */
  readonly farthestSight?: number;
  readonly used: { readonly rows: number; readonly freeRows: number; readonly namedCells: number };
  readonly random: RandomState;
  /** The seats in play. Absent if all are. Like the lists of seats below, it is in seat order and never empty. */
  readonly seats?: readonly string[];
  readonly eliminated?: readonly string[];
  readonly phase?: string;
  /** The seats that have finished a `together` phase, or given their order in a `sealed` one. */
  readonly done?: readonly string[];
  readonly orders?: { readonly [seat: string]: Order };
  /** By `anyTime` action: the seats for which it has fizzled in this turn or phase, and which may not take it again yet. */
  readonly barred?: { readonly [type: string]: readonly string[] };
  /** What waits to be done. The first is a question to a seat. */
  readonly prompts?: readonly Errand[];
  readonly turn: Turn | null;
  readonly outcome: Outcome | null;
  readonly vars: JsonObject;
  readonly seatVars: { readonly [seat: string]: JsonObject };
  readonly secrets: JsonObject;
  readonly resources: { readonly [account: string]: number };
  readonly portals: readonly StoredPortal[];
}

/** Stored transcripts hold patches against this layout: a change to it needs a new format version. */
export type WorldState = Fields & { readonly [Name in Exclude<TableName, OptionalTable>]: Table<Rows[Name]> } & {
  readonly [Name in OptionalTable]?: Table<Rows[Name]>;
} & {
  readonly [Name in TrieName]: Trie;
};

/** Tables that are indexed by cell start at full length, so that a first visit to a far cell is a small patch. */
export function emptyWorld(fields: Omit<Fields, 'used' | 'portals'>, cells: number, fogged: boolean): WorldState {
  return {
    ...fields,
    used: { freeRows: 0, namedCells: 0, rows: 0 },
    portals: [],
    entities: [],
    spots: [],
    visibility: [],
    freeRows: [],
    cells: emptyTable(cells),
    sight: emptyTable(fogged ? cells : 0),
    namedCells: [],
    zones: [],
    switches: [],
    rowsById: emptyTrie(),
    cellsByKey: emptyTrie(),
  };
}
