import { type BoardLayout, sealLayout } from './layout';
import type { Cell } from './location';

/** A board as JSON, for drawing. A graph's `edges` include its one-way ones. */
export type BoardShape =
  | { readonly kind: 'square'; readonly width: number; readonly height: number; readonly walls: readonly Cell[] }
  | { readonly kind: 'hex'; readonly cells: readonly Cell[] }
  | {
      readonly kind: 'graph';
      readonly nodes: readonly string[];
      readonly edges: readonly (readonly [string, string])[];
    };

/**
 * Who neighbours whom. The neighbours of an id are `id + deltas[i]`, for `i` from `starts[row]` up to `starts[row + 1]`.
 * Differences hold wherever a board's ids begin, and let the cells of a square board share a few rows.
 */
export interface StepTable {
  /** Each id's row. Without it, the row is the id. */
  readonly rows: Uint8Array | undefined;
  readonly starts: Int32Array;
  readonly deltas: Int32Array;
}

/** A square board with diagonals. Ids are `y * width + x`. */
export interface Diagonals {
  readonly width: number;
  readonly cutCorners: boolean;
  /** What each direction adds to an id: up, right, down, left, then clockwise from up-right. */
  readonly directions: readonly number[];
  /** By id, one bit for each direction in which there is a neighbour. */
  readonly ways: Uint8Array;
}

/** The integer ids of a library layout. Saved games hold them, so they never change. */
export interface Numbering<Coord> {
  /** Ids run from 0 up to this. A square board's walls leave gaps. */
  readonly size: number;
  readonly steps: StepTable;
  /** Whether every step can be taken back. */
  readonly isTwoWay: boolean;
  /** Set on a square board with diagonals. */
  readonly diagonals: Diagonals | undefined;
  /** -1 for a wall, and for anything off the board or malformed. */
  idOf(coord: unknown): number;
  /** Frozen. */
  coordOf(id: number): Coord;
  /** Not frozen, and so much cheaper to make. */
  copyOf(id: number): Coord;
  /** The layout's `distance` to one goal, for asking many times about coordinates on the board. */
  distanceTo(goal: Coord): (from: Coord) => number;
  /** What `visibleFrom` gives for a coordinate on the board. */
  visibleFrom(from: Coord, range: number, isOpaque: ((coord: Coord) => boolean) | undefined): Coord[];
  shape(): BoardShape;
}

// Keyed by identity: a copy of a layout may have other neighbours, so it counts as hand-written.
const numberings = new WeakMap<object, unknown>();

export function numberingOf<Coord>(layout: BoardLayout<Coord>): Numbering<Coord> | undefined {
  return numberings.get(layout) as Numbering<Coord> | undefined;
}

/** Freezes a library layout and records its ids. */
export function numbered<Coord>(layout: BoardLayout<Coord>, numbering: Numbering<Coord>): BoardLayout<Coord> {
  numberings.set(layout, numbering);
  return sealLayout(layout);
}

/** A table with one row for each of `count` lists of differences. */
export function stepTable(count: number, deltasOf: (row: number) => readonly number[], rows?: Uint8Array): StepTable {
  const starts = new Int32Array(count + 1);
  const deltas: number[] = [];
  for (let row = 0; row < count; row++) {
    for (const delta of deltasOf(row)) deltas.push(delta);
    starts[row + 1] = deltas.length;
  }
  return { rows, starts, deltas: Int32Array.from(deltas) };
}

export function rowOf({ rows }: StepTable, id: number): number {
  return rows === undefined ? id : rows[id]!;
}

/** Writes an id's neighbours to `out` and counts them. The board's own ids begin at `base`. */
export function writeSteps(steps: StepTable, base: number, id: number, out: number[]): number {
  const { starts, deltas } = steps;
  const row = rowOf(steps, id - base);
  const first = starts[row]!;
  const count = starts[row + 1]! - first;
  for (let i = 0; i < count; i++) out[i] = id + deltas[first + i]!;
  return count;
}

/** A library layout's `neighbors`. A wall has none. */
export function neighborsIn<Coord>(numbering: Numbering<Coord>, coord: Coord): Coord[] {
  const id = numbering.idOf(coord);
  const ids: number[] = [];
  if (id >= 0) writeSteps(numbering.steps, 0, id, ids);
  return ids.map(numbering.copyOf);
}
