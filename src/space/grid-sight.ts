/**
 * Sight on square and hex boards, which both divide into like wedges around a viewer. A line from centre to centre
 * crosses one cell in each row of its wedge. Where it runs exactly between two cells it may keep to the left of all such
 * places or to the right, and is clear if either way is. `isClearOnGrid` follows one line, and `castShadows` all of them.
 */
import { IdSet } from './id-set';
import type { Cell } from './location';
import type { Gaze } from './numbering';

/** Cell `column` of row `depth` lies at `depth * out + column * across`, where `column` runs from 0 to `depth`. */
export interface Wedge {
  readonly out: Cell;
  readonly across: Cell;
}

/** What sight needs to know of a board. */
export interface Tiling {
  readonly wedges: readonly Wedge[];
  /** Whether cells can touch at a corner alone, as squares do. */
  readonly hasCorners: boolean;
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
          if (tiling.hasCorners && blocksAt(d, c - 1) && blocksAt(d - 1, c)) return false;
        }
        if (d < depth && blocksAt(d, c)) return false;
      }
      return true;
    };
    return isClear(0) || (hasTie && isClear(1));
  }
  return false;
}

/** A look started from a callback of another takes a set of its own. */
const idleSets: IdSet[] = [];

/** Visits what is seen from a cell, lowest id first. It costs what is seen. */
export function castShadows(tiling: Tiling, from: Cell, gaze: Gaze, visit: (id: number) => void): void {
  const seen = idleSets.pop() ?? new IdSet();
  seen.add(tiling.idAt(from[0], from[1]));
  for (const wedge of tiling.wedges) castWedge(tiling, from, wedge, gaze, seen);
  seen.drain(visit);
  idleSets.push(seen);
}

/** Follows beams outwards. A beam holds the lines whose slope is from `low / lowRun` to `high / highRun`. */
function castWedge(tiling: Tiling, from: Cell, { out, across }: Wedge, gaze: Gaze, seen: IdSet): void {
  const { idAt, wallAt, hasCorners } = tiling;
  const { isOpaque, showsFace } = gaze;
  const range = Math.floor(gaze.range);
  const outX = out[0];
  const outY = out[1];
  const acrossX = across[0];
  const acrossY = across[1];
  // Without diagonal steps, each column is one step further away.
  const columnsCount = tiling.length(outX + acrossX, outY + acrossY) > 1;
  // Beams that wait their turn, as five numbers each: a depth and two slopes.
  const waiting: number[] = [];
  let depth = 1;
  let low = 0;
  let lowRun = 1;
  let high = 1;
  let highRun = 1;

  for (;;) {
    // The beam overlaps the cells from `first` to `last`.
    const first = Math.floor((2 * low * depth + lowRun) / (2 * lowRun));
    let last = Math.floor((2 * high * depth + highRun - 1) / (2 * highRun));
    if (depth > range) last = -1;
    else if (columnsCount && last > range - depth) last = range - depth;
    let x = from[0] + depth * outX + first * acrossX;
    let y = from[1] + depth * outY + first * acrossY;
    let isLit = false;
    let followsBlock = hasCorners && first > 0 && first <= last && blocksAt(idAt(x - acrossX, y - acrossY), isOpaque);

    for (let column = first; column <= last; column++, x += acrossX, y += acrossY) {
      const id = idAt(x, y);
      const blocks = blocksAt(id, isOpaque);
      // The only way in would be between two cells that block and touch at a corner.
      const isSealed = followsBlock && blocksAt(idAt(x - outX, y - outY), isOpaque);
      followsBlock = hasCorners && blocks;
      if (!isSealed) {
        const isCentreInBeam =
          (column > first || column * lowRun >= low * depth) && (column < last || column * highRun <= high * depth);
        if (id >= 0 && isCentreInBeam) seen.add(id);
        else if (blocks && showsFace !== undefined) {
          const face = id >= 0 ? id : wallAt(x, y);
          if (face >= 0 && showsFace(face)) seen.add(face);
        }
      }
      if (blocks || isSealed) {
        if (isLit) waiting.push(depth + 1, low, lowRun, 2 * column - 1, 2 * depth);
        isLit = false;
      } else if (!isLit) {
        isLit = true;
        if (column > first) {
          low = 2 * column - 1;
          lowRun = 2 * depth;
        }
      }
    }

    if (isLit) depth++;
    else if (waiting.length === 0) return;
    else {
      highRun = waiting.pop()!;
      high = waiting.pop()!;
      lowRun = waiting.pop()!;
      low = waiting.pop()!;
      depth = waiting.pop()!;
    }
  }
}

function blocksAt(id: number, isOpaque: Gaze['isOpaque']): boolean {
  return id < 0 || (isOpaque?.(id) ?? false);
}
