/**
 * Sight on square and hex boards, which both divide into like wedges around a viewer. A line from centre to centre
 * crosses one cell in each row of its wedge. Where it runs exactly between two cells it may keep to the left of all such
 * places or to the right, and is clear if either way is. `isClearOnGrid` follows one line, and `castShadows` all of them.
 */
import type { Cell } from './location';

/** Cell `column` of row `depth` lies at `depth * out + column * across`, where `column` runs from 0 to `depth`. */
export interface Wedge {
  readonly out: Cell;
  readonly across: Cell;
}

/** What sight needs to know of a board. */
export interface Tiling {
  readonly wedges: readonly Wedge[];
  /** Set on a square board, whose cells can touch at a corner alone. `open` is 1 by id, or 0 for a wall. */
  readonly squares?: { readonly width: number; readonly height: number; readonly open: Uint8Array };
  /** -1 where nothing can stand. */
  idAt(x: number, y: number): number;
  /** For a place where nothing can stand: the id of the wall there, or -1 off the board. */
  wallAt(x: number, y: number): number;
  /** The steps that an offset takes. */
  length(dx: number, dy: number): number;
}

export function isClearOnGrid(tiling: Tiling, from: Cell, to: Cell, blocks: (cell: Cell) => boolean): boolean {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  for (const { out, across } of tiling.wedges) {
    // The determinant is 1 or -1, so multiplying by it divides by it.
    const sign = out[0] * across[1] - out[1] * across[0];
    const depth = sign * (dx * across[1] - dy * across[0]);
    const column = sign * (dy * out[0] - dx * out[1]);
    if (column < 0 || column > depth) continue;

    const blocksAt = (d: number, c: number): boolean =>
      blocks([from[0] + d * out[0] + c * across[0] + 0, from[1] + d * out[1] + c * across[1] + 0]);
    let hasTie = false;
    const isClear = (lean: 0 | 1): boolean => {
      for (let d = 1, c = 0, ahead = 0; d <= depth; d++) {
        // How far the line has passed the centre of column `c`, in halves of `1 / depth`.
        ahead += 2 * column;
        hasTie ||= ahead === depth;
        if (ahead + lean > depth) {
          ahead -= 2 * depth;
          c++;
          if (tiling.squares && blocksAt(d, c - 1) && blocksAt(d - 1, c)) return false;
        }
        if (d < depth && blocksAt(d, c)) return false;
      }
      return true;
    };
    return isClear(0) || (hasTie && isClear(1));
  }
  return false;
}
