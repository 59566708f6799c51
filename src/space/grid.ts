import { mistake, quote } from '../base/errors';
import { isClearOnGrid, type Tiling } from './grid-sight';
import type { BoardLayout } from './layout';
import { type Cell, coordKey, isCell } from './location';
import { type BoardShape, type Diagonals, gazeOf, numbered, type StepTable } from './numbering';
import { castShadows } from './shadows';

/** What tells a square board from a hex one. Ids run in reading order: by y, then by x. */
interface Grid extends Tiling {
  readonly size: number;
  readonly steps: StepTable;
  readonly diagonals?: Diagonals | undefined;
  cellOf(id: number): Cell;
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
  const idOrWallAt = (x: number, y: number): number => {
    const id = idAt(x, y);
    return id >= 0 ? id : grid.wallAt(x, y);
  };
  const offset: [number, number] = [0, 0];
  return numbered<Cell>(
    {
      size,
      steps,
      isTwoWay: true,
      diagonals: grid.diagonals,
      idOf(coord) {
        // `isCell` spelt out, so that each number is read once. That is slow on a frozen array.
        if (!Array.isArray(coord) || coord.length !== 2) return -1;
        const x = coord[0];
        const y = coord[1];
        return Number.isSafeInteger(x) && Number.isSafeInteger(y) ? idAt(x, y) : -1;
      },
      isGap: (id) => grid.squares?.open[id] === 0,
      coordOf: (id) => Object.freeze(cellOf(id)),
      copyOf: cellOf,
      distanceTo:
        ([x, y]) =>
        (from) =>
          length(x - from[0], y - from[1]),
      isClear(from, to, blocks) {
        stepsOfLine(grid, ...offsetBetween(from, to));
        return isClearOnGrid(grid, from, to, blocks);
      },
      visitSeen: (from, gaze, visit) =>
        castShadows(grid, cellOf(from), gaze, idOrWallAt).forEach((id) => void visit(id)),
      visibleFrom: (from, outlook) => castShadows(grid, [from[0] + 0, from[1] + 0], gazeOf(outlook, cellOf), cellFrom),
      isLineOpen(x, y, dx, dy, range) {
        if (length(dx, dy) > range || idAt(x + dx, y + dy) < 0) return false;
        for (let i = 1, n = grid.lineLength(dx, dy); i < n; i++) {
          grid.along(dx, dy, i, n, offset);
          if (idAt(x + offset[0], y + offset[1]) < 0) return false;
        }
        return true;
      },
      shape,
    },
    {
      key: (coord) => coordKey(requireCell(coord, 'a coordinate')),
      distance: (from, to) => length(...offsetBetween(from, to)),
      line: (from, to) => lineFrom(grid, from, ...offsetBetween(from, to)),
    },
  );
}

function cellFrom(x: number, y: number): Cell {
  return [x, y];
}

function offsetBetween(from: Cell, to: Cell): [number, number] {
  requireCell(from, '"from"');
  requireCell(to, '"to"');
  return [to[0] - from[0], to[1] - from[1]];
}

function stepsOfLine(grid: Grid, dx: number, dy: number): number {
  const steps = grid.lineLength(dx, dy);
  if (steps > LONGEST_LINE) throw mistake(`a line may have ${LONGEST_LINE} steps, not ${steps}. Choose closer ends.`);
  return steps;
}

function lineFrom(grid: Grid, [x, y]: Cell, dx: number, dy: number): Cell[] {
  const n = stepsOfLine(grid, dx, dy);
  // Adding 0 turns -0 into 0.
  const cells: Cell[] = [[x + 0, y + 0]];
  const offset: [number, number] = [0, 0];
  for (let i = 1; i <= n; i++) {
    grid.along(dx, dy, i, n, offset);
    cells.push([x + offset[0] + 0, y + offset[1] + 0]);
  }
  return cells;
}
