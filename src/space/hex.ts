import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { gridLayout, requireCell } from './grid';
import type { Wedge } from './grid-sight';
import type { BoardLayout } from './layout';
import { type Cell, quickKey, sameCoord } from './location';
import { stepTable } from './numbering';
import { allowWallTest, requireArray } from './options';

/** Which lines of a rectangle are pushed half a cell along: rows to the right, or columns down. */
type Offset = (typeof OFFSETS)[number];

/** A hexagon of cells around `[0, 0]`, a rectangle with `[0, 0]` at its top left, or any cells you list. */
export type HexLayoutOptions = (
  | { readonly radius: number; readonly cells?: undefined; readonly width?: undefined }
  | { readonly cells: readonly Cell[]; readonly radius?: undefined; readonly width?: undefined }
  | {
      readonly width: number;
      readonly height: number;
      /** Default `odd-rows`. */
      readonly offset?: Offset;
      readonly radius?: undefined;
      readonly cells?: undefined;
    }
) & {
  /** Read once for each cell, when the layout is made. */
  readonly isWall?: (cell: Cell) => boolean;
};

const OFFSETS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'] as const;
const LARGEST_RADIUS = 1000;
const LARGEST_RECTANGLE = 4_000_000;

const DIRECTIONS: readonly Cell[] = [
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
];

const SEXTANTS = /* @__PURE__ */ DIRECTIONS.map((out, i): Wedge => ({ out, across: DIRECTIONS[(i + 2) % 6]! }));

/**
 * A hex board of axial cells `[q, r]`. Neighbours run anticlockwise from `[q + 1, r]`.
 * A cell left out of `cells` is a wall.
 */
export function hexLayout(options: HexLayoutOptions): BoardLayout<Cell> {
  requireKnownKeys(options, ['radius', 'cells', 'width', 'height', 'offset', 'isWall'], 'hexLayout');
  const { isWall } = options;
  allowWallTest(isWall, 'hexLayout');
  const cells: Cell[] = [];
  const walls: Cell[] = [];
  for (const cell of areaOf(options)) (isWall?.([cell[0], cell[1]]) ? walls : cells).push(cell);
  if (cells.length === 0) throw mistake('hexLayout has no cells. List at least one that is not a wall.');
  const size = cells.length;
  const idAt = finderOf(cells);
  const cellOf = (id: number): Cell => [cells[id]![0], cells[id]![1]];
  const findWall = finderOf(walls);
  const isListed = options.cells !== undefined;

  const drawing = 'offset' in options && options.offset?.endsWith('columns') ? ({ flatTop: true } as const) : {};
  return gridLayout({
    size,
    steps: stepTable(size, (id) => {
      const [q, r] = cells[id]!;
      const deltas: number[] = [];
      for (const direction of DIRECTIONS) {
        const other = idAt(q + direction[0], r + direction[1]);
        if (other >= 0) deltas.push(other - id);
      }
      return deltas;
    }),
    wedges: SEXTANTS,
    idAt,
    wallAt: (q, r) => (isListed || findWall(q, r) >= 0 ? size : -1),
    cellOf,
    length,
    lineLength: length,
    along,
    shape: () => ({ kind: 'hex', cells: cells.map((_, id) => cellOf(id)), ...drawing }),
  });
}

/** Gives the position of a cell in a list that is in reading order, or -1. */
function finderOf(cells: readonly Cell[]): (q: number, r: number) => number {
  const [left, right] = [Math.min, Math.max].map((pick) =>
    cells.reduce((q, cell) => pick(q, cell[0]), cells[0]?.[0] ?? 0),
  ) as [number, number];
  const top = cells[0]?.[1] ?? 0;
  const width = right - left + 1;
  const height = (cells.at(-1)?.[1] ?? 0) - top + 1;
  if (width * height > 16 * cells.length) {
    // Scattered cells are far fewer than the box around them.
    const positions = new Map(cells.map((cell, i) => [quickKey(cell), i]));
    return (q, r) => positions.get(quickKey([q, r])) ?? -1;
  }
  const box = new Int32Array(width * height).fill(-1);
  cells.forEach((cell, i) => {
    box[(cell[1] - top) * width + cell[0] - left] = i;
  });
  return (q, r) =>
    q >= left && q <= right && r >= top && r < top + height ? box[(r - top) * width + (q - left)]! : -1;
}

/** Every cell that the options name, walls included, in reading order. */
function areaOf(options: HexLayoutOptions): Cell[] {
  const { radius, cells, width, height, offset } = options as Record<string, unknown>;
  if ([radius, cells, width ?? height ?? offset].filter((given) => given !== undefined).length !== 1) {
    throw mistake('hexLayout takes either "radius", "cells", or "width" and "height". Give one of the three.');
  }
  if (options.radius !== undefined) return hexagon(options.radius);
  return options.cells === undefined ? rectangle(options.width, options.height, options.offset) : listed(options.cells);
}

function rectangle(width: number, height: number, offset: Offset = 'odd-rows'): Cell[] {
  const size =
    requireInteger(width, 1, 'the width of hexLayout') * requireInteger(height, 1, 'the height of hexLayout');
  if (size > LARGEST_RECTANGLE) throw mistake(`a hex rectangle may have ${LARGEST_RECTANGLE} cells, not ${size}.`);
  if (!OFFSETS.includes(offset)) {
    throw mistake(`the offset of hexLayout is ${quote(offset)}. Use one of: ${OFFSETS.join(', ')}.`);
  }
  const even = offset.startsWith('even') ? 1 : 0;
  const inRows = offset.endsWith('rows');
  const cells: Cell[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) cells.push(inRows ? [x - ((y + even) >> 1), y] : [x, y - ((x + even) >> 1)]);
  }
  return cells.sort(inReadingOrder);
}

function hexagon(radius: number): Cell[] {
  requireInteger(radius, 0, 'the radius of hexLayout');
  if (radius > LARGEST_RADIUS) throw mistake(`the radius of hexLayout may be ${LARGEST_RADIUS}, not ${radius}.`);
  const cells: Cell[] = [];
  // Subtracting from 0 never gives -0.
  const least = 0 - radius;
  for (let r = least; r <= radius; r++) {
    for (let q = least; q <= radius; q++) if (length(q, r) <= radius) cells.push([q, r]);
  }
  return cells;
}

function listed(cells: readonly Cell[]): Cell[] {
  requireArray(cells, '"cells" of hexLayout');
  const copies = Array.from(cells, (cell, i): Cell => {
    const [q, r] = requireCell(cell, `cells[${i}] of hexLayout`);
    return [q + 0, r + 0];
  }).sort(inReadingOrder);
  const repeated = copies.find((cell, i) => sameCoord(cell, copies[i - 1]));
  if (repeated) throw mistake(`hexLayout lists the cell ${quote(repeated)} twice. List each cell once.`);
  return copies;
}

function inReadingOrder(a: Cell, b: Cell): number {
  return a[1] - b[1] || a[0] - b[0];
}

function length(dq: number, dr: number): number {
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
}

/** Rounds in cube coordinates, in whole eighths of `1 / n`. The nudge of (1, 2, -3) eighths settles every tie. */
function along(dq: number, dr: number, i: number, n: number, out: [number, number]): void {
  const unit = 8 * n;
  const exactQ = 8 * dq * i + 1;
  const exactR = 8 * dr * i + 2;
  const exactS = -exactQ - exactR;
  const q = Math.floor(exactQ / unit + 0.5);
  const r = Math.floor(exactR / unit + 0.5);
  const s = Math.floor(exactS / unit + 0.5);
  const offQ = Math.abs(q * unit - exactQ);
  const offR = Math.abs(r * unit - exactR);
  const offS = Math.abs(s * unit - exactS);
  out[0] = offQ > offR && offQ > offS ? 0 - r - s : q;
  out[1] = offR > offQ && offR > offS ? 0 - q - s : r;
}
