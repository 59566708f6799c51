import { mistake, quote } from '../base/errors';
import type { BoardLayout } from './layout';
import { type Cell, coordKey, isCell } from './location';
import { type BoardShape, type Diagonals, type Numbering, neighborsIn, numbered, type StepTable } from './numbering';

/** What tells a square board from a hex one. Ids run in reading order: by y, then by x. */
export interface Grid {
  readonly size: number;
  readonly steps: StepTable;
  readonly diagonals?: Diagonals | undefined;
  /** The box around every cell, edges included. */
  readonly bounds: { readonly left: number; readonly top: number; readonly right: number; readonly bottom: number };
  /** -1 where nothing can stand. */
  idAt(x: number, y: number): number;
  cellOf(id: number): Cell;
  /** The steps that an offset takes. */
  length(dx: number, dy: number): number;
  /**
   * Writes the offset of the cell that lies `i / n` of the way along an offset. Ties go one fixed way, which makes
   * a line the same from either end and wherever it starts.
   */
  along(dx: number, dy: number, i: number, n: number, out: [number, number]): void;
  /** The steps in the line along an offset. */
  lineLength(dx: number, dy: number): number;
  shape(): BoardShape;
}

const LONGEST_LINE = 1_000_000;

export function requireCell(value: unknown, what: string): Cell {
  if (isCell(value)) return value;
  throw mistake(`${what} is ${quote(value)}. A cell is two integers, such as [0, 2].`);
}

export function gridLayout(grid: Grid): BoardLayout<Cell> {
  const { size, steps, idAt, cellOf, length, shape } = grid;
  const numbering: Numbering<Cell> = {
    size,
    steps,
    isTwoWay: true,
    diagonals: grid.diagonals,
    idOf: (coord) => (isCell(coord) ? idAt(coord[0], coord[1]) : -1),
    coordOf: (id) => Object.freeze(cellOf(id)),
    copyOf: cellOf,
    distanceTo:
      ([x, y]) =>
      (from) =>
        length(x - from[0], y - from[1]),
    visibleFrom: (from, range, isOpaque) => visibleCells(grid, from, Math.floor(range), isOpaque),
    shape,
  };
  const layout: BoardLayout<Cell> = {
    neighbors: (coord) => neighborsIn(numbering, coord),
    contains: (coord) => numbering.idOf(coord) >= 0,
    key: (coord) => coordKey(requireCell(coord, 'a coordinate')),
    distance: (from, to) => length(...offsetBetween(from, to)),
    line: (from, to) => lineFrom(grid, from, ...offsetBetween(from, to)),
  };
  return numbered(layout, numbering);
}

function offsetBetween(from: Cell, to: Cell): [number, number] {
  requireCell(from, '"from"');
  requireCell(to, '"to"');
  return [to[0] - from[0], to[1] - from[1]];
}

function lineFrom(grid: Grid, [x, y]: Cell, dx: number, dy: number): Cell[] {
  const n = grid.lineLength(dx, dy);
  if (n > LONGEST_LINE) throw mistake(`a line may have ${LONGEST_LINE} steps, not ${n}. Choose closer ends.`);
  // Adding 0 turns -0 into 0.
  const cells: Cell[] = [[x + 0, y + 0]];
  const offset: [number, number] = [0, 0];
  for (let i = 1; i <= n; i++) {
    grid.along(dx, dy, i, n, offset);
    cells.push([x + offset[0] + 0, y + offset[1] + 0]);
  }
  return cells;
}

function visibleCells(grid: Grid, from: Cell, range: number, isOpaque: ((cell: Cell) => boolean) | undefined): Cell[] {
  const { idAt, cellOf, length, lineLength, along, bounds } = grid;
  const [fromX, fromY] = from;
  const visible: Cell[] = [];
  const offset: [number, number] = [0, 0];

  const look = (x: number, y: number): void => {
    const dx = x - fromX;
    const dy = y - fromY;
    if (length(dx, dy) > range) return;
    const target = idAt(x, y);
    if (target < 0) return;
    for (let i = 1, n = lineLength(dx, dy); i < n; i++) {
      along(dx, dy, i, n, offset);
      const id = idAt(fromX + offset[0], fromY + offset[1]);
      if (id < 0 || isOpaque?.(cellOf(id))) return;
    }
    visible.push(cellOf(target));
  };

  const left = Math.max(bounds.left, fromX - range);
  const right = Math.min(bounds.right, fromX + range);
  const top = Math.max(bounds.top, fromY - range);
  const bottom = Math.min(bounds.bottom, fromY + range);
  if ((right - left + 1) * (bottom - top + 1) > grid.size) {
    // Scattered cells are fewer than the box around them.
    for (let id = 0; id < grid.size; id++) look(...cellOf(id));
  } else {
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) look(x, y);
  }
  return visible;
}
