import type { GameOutline } from '../../game/compile/outline';
import type { LocationCoord } from '../../space/location';

/** The range, in pixels, in which a cell's width is chosen. */
const [SMALLEST_CELL, LARGEST_CELL] = [30, 150];
const SCROLLING_CELL = 36;
/** In pixels: what a board's frame and name add to its size, and the gap between boards. The style sheet agrees. */
const [FRAME, NAME, GAP] = [12, 22, 10];

/** The boards in the order of a walk along their portals, so that those which are joined lie side by side. */
export function boardOrder({ containers, portals }: GameOutline): string[] {
  const joined = new Map(containers.filter(({ kind }) => kind === 'board').map(({ id }) => [id, new Set<string>()]));
  for (const { from, to } of portals) {
    if (!to || from.container === to.container || !joined.has(from.container) || !joined.has(to.container)) continue;
    joined.get(from.container)!.add(to.container);
    joined.get(to.container)!.add(from.container);
  }
  const order = new Set<string>();
  const visit = (id: string): void => {
    if (order.has(id)) return;
    order.add(id);
    joined.get(id)!.forEach(visit);
  };
  const ends = [...joined.keys()].filter((id) => joined.get(id)!.size === 1);
  [...ends, ...joined.keys()].forEach(visit);
  return [...order];
}

/** Where portals from the board before this one come out. */
export function portalExitOn(
  { portals }: GameOutline,
  before: string | undefined,
  board: string,
): LocationCoord | undefined {
  const ends = portals
    .map(({ from, to }) => [from, to])
    .find((pair) => [before, board].every((id) => pair.some((end) => end && end.container === id)));
  return ends?.find((end) => end?.container === board)?.coord;
}

/** A board's size in cells. */
export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Boards, by index, in rows, and the width in pixels of each one's cells. */
interface Arrangement {
  readonly rows: readonly (readonly number[])[];
  readonly cells: readonly number[];
  /** The width of a cell on any board that the room's width does not narrow. */
  readonly cell: number;
}

/**
 * Takes the largest cells with which all the boards are in sight at once. Boards keep their order, unless they fit
 * only when a small one fills a gap in an earlier row. If nothing fits, they take the fewest rows, and scroll.
 */
export function arrange(sizes: readonly Size[], width: number, height: number): Arrangement {
  const pack = (cell: number, fillsGaps: boolean): Arrangement & { height: number } => {
    const cells = sizes.map(({ columns }) => Math.min(cell, (width - FRAME) / columns));
    const rows: { boards: number[]; width: number; height: number }[] = [];
    sizes.forEach((size, i) => {
      const wide = size.columns * cells[i]! + FRAME + GAP;
      let row = (fillsGaps ? rows : rows.slice(-1)).find((other) => other.width + wide <= width + GAP);
      if (row === undefined) {
        row = { boards: [], width: 0, height: 0 };
        rows.push(row);
      }
      row.boards.push(i);
      row.width += wide;
      row.height = Math.max(row.height, size.rows * cells[i]! + FRAME + NAME + GAP);
    });
    const total = rows.reduce((sum, row) => sum + row.height, -GAP);
    return { rows: rows.map(({ boards }) => boards), cells, cell: Math.max(...cells), height: total };
  };
  for (const fillsGaps of [false, true]) {
    for (let cell = LARGEST_CELL; cell >= SMALLEST_CELL; cell--) {
      const packed = pack(cell, fillsGaps);
      if (packed.height <= height) return packed;
    }
  }
  const fewest = pack(SMALLEST_CELL, true).rows.length;
  let cell = SMALLEST_CELL;
  while (cell < SCROLLING_CELL && pack(cell + 1, true).rows.length === fewest) cell++;
  return pack(cell, true);
}
