import { Label } from './label';
import { type BoardLayout, sealLayout } from './layout';
import type { Cell } from './location';

/** A board as JSON, for drawing. A graph's `edges` include its one-way ones. */
export type BoardShape =
  | { readonly kind: 'square'; readonly width: number; readonly height: number; readonly walls: readonly Cell[] }
  | { readonly kind: 'hex'; readonly cells: readonly Cell[]; readonly flatTop?: true }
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

/** How far one look reaches and what stops it, on the ids of a library layout. */
export interface Gaze {
  readonly range: number;
  /** What blocks sight besides the layout's walls. It may be asked more than once about an id. */
  readonly isOpaque?: ((id: number) => boolean) | undefined;
  /**
   * Whether something that blocks sight counts as seen when any of it is in view, and not only its centre. The layout's
   * walls are seen in no other way. Those of a hex board all have the id `size`.
   */
  readonly showsFace?: ((id: number) => boolean) | undefined;
}

/** The options of `visibleFrom`. */
export interface SightOptions<Coord> {
  /** As the layout's `distance` counts. */
  readonly range: number;
  /** What blocks sight besides walls. An opaque cell can itself be seen. */
  readonly isOpaque?: ((coord: Coord) => boolean) | undefined;
  /** Also lists each wall and opaque cell of which any part is in view. */
  readonly walls?: boolean | undefined;
}

/** How sight works on a layout. */
export interface Sight<Coord> {
  /** Geometry alone: `blocks` answers for the walls too, and is never asked about the two ends. */
  isClear(from: Coord, to: Coord, blocks: (coord: Coord) => boolean): boolean;
  /** For a coordinate that the layout contains. */
  visibleFrom(from: Coord, outlook: SightOptions<Coord>): Coord[];
}

/** The integer ids of a library layout. Saved games hold them, so they never change. */
export interface Numbering<Coord> extends Sight<Coord> {
  /** Ids run from 0 up to this. A square board's walls leave gaps. */
  readonly size: number;
  readonly steps: StepTable;
  /** Whether every step can be taken back. */
  readonly isTwoWay: boolean;
  /** Set on a square board with diagonals. */
  readonly diagonals: Diagonals | undefined;
  /** -1 for a wall, and for anything off the board or malformed. */
  idOf(coord: unknown): number;
  /** Whether an id is that of a wall. Absent where there are none. */
  isGap?(id: number): boolean;
  /** Frozen. */
  coordOf(id: number): Coord;
  /** Not frozen, and so much cheaper to make. */
  copyOf(id: number): Coord;
  /** The layout's `distance` to one goal, for asking many times about coordinates on the board. */
  distanceTo(goal: Coord): (from: Coord) => number;
  /** Visits each id that is seen from the id of a cell, once, and makes no object for it. */
  visitSeen(from: number, gaze: Gaze, visit: (id: number) => void): void;
  /** On a grid: whether an offset takes at most `range` steps, and the layout's `line` along it meets no wall. */
  isLineOpen?(x: number, y: number, dx: number, dy: number, range: number): boolean;
  shape(): BoardShape;
}

// A copy of a layout may have other neighbours, so it has no label and counts as hand-written.
const NUMBERING = /* @__PURE__ */ new Label<unknown>('numbering');

export function numberingOf<Coord>(layout: BoardLayout<Coord>): Numbering<Coord> | undefined {
  return NUMBERING.on(layout) as Numbering<Coord> | undefined;
}

/** A library layout with these ids, given the methods that do not follow from them. */
export function numbered<Coord>(
  numbering: Numbering<Coord>,
  methods: Pick<BoardLayout<Coord>, 'key' | 'distance' | 'line'>,
): BoardLayout<Coord> {
  const { idOf, copyOf, steps } = numbering;
  const layout: BoardLayout<Coord> = {
    neighbors(coord) {
      const id = idOf(coord);
      const around: number[] = [];
      if (id >= 0) writeSteps(steps, 0, id, around);
      return around.map(copyOf);
    },
    contains: (coord) => idOf(coord) >= 0,
    ...methods,
  };
  NUMBERING.put(layout, numbering);
  return sealLayout(layout);
}

export function gazeOf<Coord>({ range, isOpaque, walls }: SightOptions<Coord>, copyOf: (id: number) => Coord): Gaze {
  return { range, isOpaque: isOpaque && ((id) => isOpaque(copyOf(id))), showsFace: walls ? () => true : undefined };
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
