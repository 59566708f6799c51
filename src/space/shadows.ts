import type { Tiling, Wedge } from './grid-sight';
import { LitCells } from './lit-cells';
import type { Cell } from './location';
import type { Gaze } from './numbering';

/** A look started from a callback of another takes its own. One that throws gives none back. */
const idle: { readonly lit: LitCells; readonly beams: number[] }[] = [];

/** Lists what `make` gives for each cell that is seen from another, in reading order. It costs what is seen. */
export function castShadows<T>(tiling: Tiling, from: Cell, gaze: Gaze, make: (x: number, y: number) => T): T[] {
  const spare = idle.pop() ?? { lit: new LitCells(), beams: [] };
  const { lit, beams } = spare;
  lit.add(0, 0, 0, 0, 0, 1);
  const caster = new Caster(tiling, from[0], from[1], gaze, lit, beams);
  for (const wedge of tiling.wedges) caster.cast(wedge);
  const seen = lit.drain(from, make);
  idle.push(spare);
  return seen;
}

class Caster {
  private readonly range: number;
  /** The most that a depth and a column may add up to. Without diagonal steps, each column is a step further away. */
  private readonly farthest: number;

  constructor(
    private readonly tiling: Tiling,
    private readonly x: number,
    private readonly y: number,
    private readonly gaze: Gaze,
    private readonly lit: LitCells,
    /** Beams that wait their turn, as seven numbers each: a depth, two columns and two slopes. */
    private readonly beams: number[],
  ) {
    this.range = Math.min(gaze.range, 2 ** 28) | 0;
    this.farthest = tiling.squares ? (3 - tiling.length(1, 1)) * this.range : 2 * this.range;
  }

  /** Follows beams outwards. A beam holds the lines whose slope is from `low / lowRun` to `high / highRun`. */
  cast(wedge: Wedge): void {
    const { lit, beams } = this;
    const { squares } = this.tiling;
    const { isOpaque, showsFace } = this.gaze;
    const { out, across } = wedge;
    // `| 0` tells the compiler once that these are integers, which it would otherwise check in the loop.
    const outX = out[0] | 0;
    const outY = out[1] | 0;
    const acrossX = across[0] | 0;
    const acrossY = across[1] | 0;
    const deepest = this.stepsTowards(out) | 0;
    const widest = this.stepsTowards(across) | 0;
    const farthest = this.farthest | 0;
    // Bare squares are read straight from the board, at `origin + depth * outStep + column * acrossStep`.
    const open = isOpaque === undefined ? squares?.open : undefined;
    const width = squares?.width ?? 0;
    const origin = squares ? (this.y * width + this.x) | 0 : 0;
    const outStep = (Math.imul(outY, width) + outX) | 0;
    const acrossStep = (Math.imul(acrossY, width) + acrossX) | 0;

    // Products use `Math.imul`, since 0 * -1 is -0 and would make the arithmetic around it floating-point.
    let waiting = 0;
    let depth = 1;
    let first = 0;
    let last = 0;
    let low = 0;
    let lowRun = 1;
    let high = 1;
    let highRun = 1;
    while (depth <= deepest) {
      // The beam overlaps the cells from `first` to `last`, and holds the centres of all but perhaps those two.
      // Each moves by at most one column a row.
      first += +(2 * low * depth >= (2 * first + 1) * lowRun);
      last += +(2 * high * depth > (2 * last + 1) * highRun);
      const firstCentre = first + +(first * lowRun < low * depth);
      const lastCentre = last - +(last * highRun > high * depth);
      const end = Math.min(last, widest, farthest - depth);
      let goesOn = false;

      for (let column = first; column <= end; column++) {
        let spot = (origin + Math.imul(depth, outStep) + Math.imul(column, acrossStep)) | 0;
        // The only way into such a cell would be between two that block and touch at a corner.
        const isSealed = open
          ? (open[spot - Math.imul(+(column > 0), acrossStep)]! | open[spot - outStep]!) === 0 && column > 0
          : squares !== undefined &&
            column > 0 &&
            !this.passes(wedge, depth, column - 1) &&
            !this.passes(wedge, depth - 1, column);
        if (isSealed) continue;

        // A run of clear cells, which may be empty, ends at the edge of the beam or at something that blocks.
        const start = column;
        if (open) for (; column <= end && open[spot] === 1; spot = (spot + acrossStep) | 0) column = (column + 1) | 0;
        else while (column <= end && this.passes(wedge, depth, column)) column++;
        const isBlocked = column <= end;
        const isBlockSeen =
          isBlocked &&
          (open ? showsFace?.(spot) : this.shows(wedge, depth, column, column >= firstCentre && column <= lastCentre));

        // Comparisons are added up, since a branch on these is often mispredicted.
        const seenFrom = start + (+(column > start) & +(start < firstCentre));
        const seenTo = isBlockSeen ? column : column - 1 - +(column - 1 > lastCentre);
        if (seenFrom <= seenTo) {
          const x = Math.imul(depth, outX) + Math.imul(seenFrom, acrossX);
          lit.add(
            depth,
            x,
            Math.imul(depth, outY) + Math.imul(seenFrom, acrossY),
            acrossX,
            acrossY,
            seenTo - seenFrom + 1,
          );
        }
        if (column === start || depth === deepest) continue;
        if (start > first) {
          first = start;
          low = 2 * start - 1;
          lowRun = 2 * depth;
        }
        goesOn = !isBlocked;
        if (isBlocked) {
          beams[waiting++] = depth + 1;
          beams[waiting++] = first;
          beams[waiting++] = column - 1;
          beams[waiting++] = low;
          beams[waiting++] = lowRun;
          beams[waiting++] = 2 * column - 1;
          beams[waiting++] = 2 * depth;
        }
      }

      if (goesOn) depth++;
      else if (waiting === 0) return;
      else {
        highRun = beams[--waiting]!;
        high = beams[--waiting]!;
        lowRun = beams[--waiting]!;
        low = beams[--waiting]!;
        last = beams[--waiting]!;
        first = beams[--waiting]!;
        depth = beams[--waiting]!;
      }
    }
  }

  /** The range, or less where a square board ends. */
  private stepsTowards(way: Cell): number {
    const { squares } = this.tiling;
    if (squares === undefined) return this.range;
    if (way[0] !== 0) return Math.min(this.range, way[0] > 0 ? squares.width - 1 - this.x : this.x);
    return Math.min(this.range, way[1] > 0 ? squares.height - 1 - this.y : this.y);
  }

  private passes(wedge: Wedge, depth: number, column: number): boolean {
    const id = this.find(this.tiling.idAt, wedge, depth, column);
    return id >= 0 && !this.gaze.isOpaque?.(id);
  }

  /** Whether something that blocks is itself seen. */
  private shows(wedge: Wedge, depth: number, column: number, isCentreInBeam: boolean): boolean {
    const { showsFace } = this.gaze;
    const id = this.find(this.tiling.idAt, wedge, depth, column);
    if (id >= 0 && isCentreInBeam) return true;
    if (showsFace === undefined) return false;
    const face = id >= 0 ? id : this.find(this.tiling.wallAt, wedge, depth, column);
    return face >= 0 && showsFace(face);
  }

  private find(idAt: Tiling['idAt'], { out, across }: Wedge, depth: number, column: number): number {
    return idAt(
      this.x + Math.imul(depth, out[0]) + Math.imul(column, across[0]),
      this.y + Math.imul(depth, out[1]) + Math.imul(column, across[1]),
    );
  }
}
