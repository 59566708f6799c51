import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { gridLayout, requireCell } from './grid';
import type { BoardLayout } from './layout';
import type { Cell } from './location';
import { stepTable } from './numbering';
import { requireArray } from './options';

/** A hexagon of cells around `[0, 0]`, or any cells you list. Cells are axial: `[q, r]`. */
export type HexLayoutOptions =
  | { readonly radius: number; readonly cells?: undefined }
  | { readonly cells: readonly Cell[]; readonly radius?: undefined };

const LARGEST_RADIUS = 1000;

const DIRECTIONS: readonly Cell[] = [
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
];

/** A hex board. Neighbours run anticlockwise from `[q + 1, r]`. A cell left out of `cells` is a wall. */
export function hexLayout(options: HexLayoutOptions): BoardLayout<Cell> {
  requireKnownKeys(options, ['radius', 'cells'], 'hexLayout');
  if ((options.radius === undefined) === (options.cells === undefined)) {
    throw mistake('hexLayout takes either "radius" or "cells". Give one of them.');
  }
  const cells = options.cells === undefined ? hexagon(options.radius) : inReadingOrder(options.cells);

  const rows = new Map<number, Map<number, number>>();
  const bounds = { left: Infinity, top: cells[0]![1], right: -Infinity, bottom: cells.at(-1)![1] };
  cells.forEach(([q, r], id) => {
    const row = rows.get(r) ?? new Map<number, number>();
    if (row.has(q)) throw mistake(`hexLayout lists the cell ${quote([q, r])} twice. List each cell once.`);
    rows.set(r, row.set(q, id));
    bounds.left = Math.min(bounds.left, q);
    bounds.right = Math.max(bounds.right, q);
  });
  const idAt = (q: number, r: number): number => rows.get(r)?.get(q) ?? -1;
  const cellOf = (id: number): Cell => [cells[id]![0], cells[id]![1]];

  return gridLayout({
    size: cells.length,
    steps: stepTable(cells.length, (id) => {
      const [q, r] = cells[id]!;
      const around = DIRECTIONS.map(([dq, dr]) => idAt(q + dq, r + dr));
      return around.filter((other) => other >= 0).map((other) => other - id);
    }),
    bounds,
    idAt,
    cellOf,
    length,
    lineLength: length,
    along,
    shape: () => ({ kind: 'hex', cells: cells.map((_, id) => cellOf(id)) }),
  });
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

function inReadingOrder(cells: readonly Cell[]): Cell[] {
  requireArray(cells, '"cells" of hexLayout');
  if (cells.length === 0) throw mistake('hexLayout has no cells. List at least one.');
  const copies = Array.from(cells, (cell, i): Cell => {
    const [q, r] = requireCell(cell, `cells[${i}] of hexLayout`);
    return [q + 0, r + 0];
  });
  return copies.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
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
