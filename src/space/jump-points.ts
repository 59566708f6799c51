import type { Cell } from './location';
import type { Diagonals } from './numbering';
import { type Scratch, withScratch } from './scratch';

/** A scan stops here even if it has found nothing, so that a short search does not sweep a huge open map. */
const LONGEST_JUMP = 64;

const EVERY_WAY = 0b1111_1111;
/** Direction `4 + side` lies between `side` and the next side clockwise. */
const FIRST_DIAGONAL = 4;
/** The direction of a step, at `3 * (dy + 1) + (dx + 1)`. */
const DIRECTION_OF = [7, 0, 4, 3, -1, 1, 6, 2, 5];

/** The length of the shortest way between two cells of an empty board with diagonals. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

/**
 * Jump point search: A* over only those cells where a shortest path may have to turn. For boards on which no corner is
 * cut and a step costs its length. Gives every id on the way, without the start.
 */
export function jumpPointPath(board: Diagonals, start: number, goal: number): number[] | null {
  return withScratch((scratch) => new JumpSearch(board, goal, scratch).pathFrom(start));
}

class JumpSearch {
  private readonly goalCell: Cell;

  constructor(
    private readonly board: Diagonals,
    private readonly goal: number,
    private readonly scratch: Scratch,
  ) {
    this.goalCell = [goal % board.width, this.yOf(goal)];
  }

  pathFrom(start: number): number[] | null {
    const { scratch, goal } = this;
    const { ways, directions } = this.board;
    scratch.openAt(start, ways.length);
    const { marks, parents, costs, heap, stamp: open } = scratch;
    const closed = open + 1;

    while (heap.size > 0) {
      const id = heap.pop();
      if (marks[id] === closed) continue;
      if (id === goal) return this.stepsFrom(start);
      marks[id] = closed;
      const onward = ways[id]! & (id === start ? EVERY_WAY : this.worthTrying(id, this.direction(parents[id]!, id)));
      for (let direction = 0; direction < directions.length; direction++) {
        if (!(onward & (1 << direction))) continue;
        const isStraight = direction < FIRST_DIAGONAL;
        const steps = isStraight ? this.jumpStraight(id, direction) : this.jumpDiagonally(id, direction);
        if (steps === 0) continue;
        const next = id + steps * directions[direction]!;
        const total = costs[id]! + (isStraight ? steps : steps * Math.SQRT2);
        if (marks[next] === closed || (marks[next] === open && total >= costs[next]!)) continue;
        marks[next] = open;
        costs[next] = total;
        parents[next] = id;
        heap.push(next, total + this.lengthLeft(next));
      }
    }
    return null;
  }

  /** The directions that no other path takes as cheaply, after arriving in one. */
  private worthTrying(id: number, arrival: number): number {
    const side = arrival & 3;
    const right = (side + 1) & 3;
    if (arrival >= FIRST_DIAGONAL) return (1 << arrival) | (1 << side) | (1 << right);
    const { ways, directions } = this.board;
    const left = (side + 3) & 3;
    // A side opens where a wall alongside has just ended.
    const opened = ways[id]! & ~ways[id - directions[side]!]!;
    let worth = 1 << side;
    if (opened & (1 << right)) worth |= (1 << right) | (1 << (FIRST_DIAGONAL + side));
    if (opened & (1 << left)) worth |= (1 << left) | (1 << (FIRST_DIAGONAL + left));
    return worth;
  }

  /** The steps to the next cell that is the goal or has a side opening, or 0 at a dead end. */
  private jumpStraight(from: number, side: number): number {
    const { goal } = this;
    const { ways, directions } = this.board;
    const delta = directions[side]!;
    const ahead = 1 << side;
    const flanks = side & 1 ? 0b0101 : 0b1010;
    for (let steps = 1, id = from, behind = ways[from]!; behind & ahead; steps++) {
      id = (id + delta) | 0;
      const here = ways[id]!;
      if (here & ~behind & flanks || id === goal || steps === LONGEST_JUMP) return steps;
      behind = here;
    }
    return 0;
  }

  /** The steps to the next cell that is the goal or from which a straight jump leads somewhere, or 0 at a dead end. */
  private jumpDiagonally(from: number, direction: number): number {
    const { ways, directions } = this.board;
    const side = direction & 3;
    for (let steps = 1, id = from; ways[id]! & (1 << direction); steps++) {
      id += directions[direction]!;
      if (id === this.goal || steps === LONGEST_JUMP) return steps;
      if (this.jumpStraight(id, side) > 0 || this.jumpStraight(id, (side + 1) & 3) > 0) return steps;
    }
    return 0;
  }

  /** Fills in the cells between the jump points. */
  private stepsFrom(start: number): number[] {
    const path: number[] = [];
    for (let id = this.goal; id !== start; ) {
      const parent = this.scratch.parents[id]!;
      const delta = this.board.directions[this.direction(parent, id)]!;
      for (; id !== parent; id -= delta) path.push(id);
    }
    return path.reverse();
  }

  private direction(from: number, to: number): number {
    const { width } = this.board;
    const dx = Math.sign((to % width) - (from % width));
    const dy = Math.sign(this.yOf(to) - this.yOf(from));
    return DIRECTION_OF[3 * (dy + 1) + (dx + 1)]!;
  }

  private lengthLeft(id: number): number {
    return octile(this.goalCell[0] - (id % this.board.width), this.goalCell[1] - this.yOf(id));
  }

  private yOf(id: number): number {
    return (id / this.board.width) | 0;
  }
}
