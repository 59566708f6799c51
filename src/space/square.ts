import { mistake, requireInteger, requireKnownKeys } from '../base/errors';
import { gridLayout } from './grid';
import type { Wedge } from './grid-sight';
import type { BoardLayout } from './layout';
import type { Cell } from './location';
import { stepTable } from './numbering';
import { allowBoolean, allowWallTest } from './options';

/** A rectangle of cells `[x, y]`, with `[0, 0]` at the top left. */
export interface SquareLayoutOptions {
  readonly width: number;
  readonly height: number;
  /** Adds the four diagonal neighbours, each at distance 1. */
  readonly diagonals?: boolean;
  /** Lets a diagonal step pass a wall's corner. Needs `diagonals`. */
  readonly cutCorners?: boolean;
  /** Read once for each cell, when the layout is made. */
  readonly isWall?: (cell: Cell) => boolean;
}

const MOST_CELLS = 67_108_864;

const OCTANTS = /* @__PURE__ */ [1, -1].flatMap((out) =>
  [1, -1].flatMap((across): Wedge[] => [
    { out: [out, 0], across: [0, across] },
    { out: [0, out], across: [across, 0] },
  ]),
);

/** A square board. Neighbours run up, right, down, left, then clockwise from up-right. */
export function squareLayout(options: SquareLayoutOptions): BoardLayout<Cell> {
  requireKnownKeys(options, ['width', 'height', 'diagonals', 'cutCorners', 'isWall'], 'squareLayout');
  const { diagonals, cutCorners, isWall } = options;
  const width = requireInteger(options.width, 1, 'the width of squareLayout');
  const height = requireInteger(options.height, 1, 'the height of squareLayout');
  allowBoolean(diagonals, '"diagonals" of squareLayout');
  allowBoolean(cutCorners, '"cutCorners" of squareLayout');
  allowWallTest(isWall, 'squareLayout');
  if (cutCorners && !diagonals) throw mistake('squareLayout has cutCorners but no diagonals. Add diagonals: true.');
  const size = width * height;
  if (size > MOST_CELLS) throw mistake(`squareLayout may have ${MOST_CELLS} cells, not ${size}. Make it smaller.`);

  const cellOf = (id: number): Cell => {
    const y = (id / width) | 0;
    return [(id - y * width) | 0, y];
  };
  const open = new Uint8Array(size).fill(1);
  if (isWall) for (let id = 0; id < size; id++) if (isWall(cellOf(id))) open[id] = 0;
  const directions = [-width, 1, width, -1, 1 - width, 1 + width, width - 1, -width - 1];
  const ways = waysOut(open, directions, options);

  return gridLayout({
    size,
    steps: stepTable(diagonals ? 256 : 16, (row) => directions.filter((_, bit) => row & (1 << bit)), ways),
    diagonals: diagonals ? { width, cutCorners: cutCorners === true, directions, ways } : undefined,
    wedges: OCTANTS,
    squares: { width, height, open },
    wallAt: (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1),
    idAt: (x, y) => (x >= 0 && x < width && y >= 0 && y < height && open[y * width + x] ? (y * width + x) | 0 : -1),
    cellOf,
    length: diagonals ? kingSteps : rookSteps,
    lineLength: kingSteps,
    along,
    shape() {
      const walls: Cell[] = [];
      for (let id = open.indexOf(0); id >= 0; id = open.indexOf(0, id + 1)) walls.push(cellOf(id));
      return { kind: 'square', width, height, walls };
    },
  });
}

function kingSteps(dx: number, dy: number): number {
  return Math.max(Math.abs(dx), Math.abs(dy));
}

function rookSteps(dx: number, dy: number): number {
  return Math.abs(dx) + Math.abs(dy);
}

function along(dx: number, dy: number, i: number, n: number, out: [number, number]): void {
  out[0] = Math.floor((2 * dx * i + n) / (2 * n));
  out[1] = Math.floor((2 * dy * i + n) / (2 * n));
}

/** For each cell, one bit for each direction in which it has a neighbour. */
function waysOut(open: Uint8Array, directions: readonly number[], options: SquareLayoutOptions): Uint8Array {
  const { width, height, diagonals, cutCorners } = options;
  const rows = new Uint8Array(open.length);
  for (let y = 0, id = 0; y < height; y++) {
    for (let x = 0; x < width; x++, id++) {
      const inside = (y > 0 ? 1 : 0) | (x < width - 1 ? 2 : 0) | (y < height - 1 ? 4 : 0) | (x > 0 ? 8 : 0);
      let row = 0;
      for (let side = 0; side < 4; side++) if (inside & (1 << side)) row |= open[id + directions[side]!]! << side;
      if (diagonals) {
        const sides = cutCorners ? inside : row;
        // Bit `side` is set when that side and the next one clockwise both are.
        const corners = sides & ((sides >> 1) | (sides << 3));
        for (let side = 0; side < 4; side++) {
          if (corners & (1 << side)) row |= open[id + directions[side + 4]!]! << (side + 4);
        }
      }
      rows[id] = row;
    }
  }
  return rows;
}
