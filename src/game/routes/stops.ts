import { mistake } from '../../base/errors';
import { type LocationRef, placeKey } from '../../space/location';
import { MOST_EXPLORED } from '../../space/options';
import { NO_CELL } from '../../world/board-cells';
import type { RouteStep } from '../api/transaction';
import { type Condition, isNoWorse } from './condition';

/** A place where the piece can rest, and the condition that it is in there. */
export interface Stop {
  /** `NO_CELL` in a zone or on a hand-written layout. */
  readonly cell: number;
  /** Left out where the cell says it. */
  readonly at: LocationRef | undefined;
  readonly condition: Condition;
  /** How it got here, unless that was a plain walk. */
  readonly step: RouteStep | undefined;
  /** An earlier stop at the same place. */
  readonly rival: Stop | undefined;
}

const PAGE_BITS = 8;
const PAGE_SIZE = 1 << PAGE_BITS;

export function cellAt({ board, trial }: Condition, at: LocationRef): number {
  return board?.cells.numbered ? board.cells.find(trial.world, at.coord) : NO_CELL;
}

export function locationAt({ board }: Condition, cell: number): LocationRef {
  const { numbering, start } = board!.cells.numbered!;
  return { container: board!.id, coord: numbering.copyOf(cell - start) };
}

/** The stops that a search has found, by number and by place. */
export class Stops {
  readonly all: Stop[] = [];
  /** In pages, so that a short search on a huge board costs what it explores. */
  private readonly byCell: (Stop | undefined)[][] = [];
  private readonly byName = new Map<string, Stop>();

  /** Whether a stop that is no worse has been found there already. */
  has(cell: number, at: LocationRef | undefined, condition: Condition): boolean {
    let rivals = 0;
    for (let stop = this.latest(cell, at); stop !== undefined; stop = stop.rival) {
      if (stop.condition === condition || isNoWorse(stop.condition, condition, rivals++)) return true;
    }
    return false;
  }

  add(cell: number, at: LocationRef | undefined, condition: Condition, step: RouteStep | undefined): number {
    const stop = { cell, at, condition, step, rival: this.latest(cell, at) };
    if (cell !== NO_CELL) {
      this.byCell[cell >> PAGE_BITS] ??= new Array(PAGE_SIZE);
      this.byCell[cell >> PAGE_BITS]![cell & (PAGE_SIZE - 1)] = stop;
    } else if (this.byName.set(placeKey(at!), stop).size > MOST_EXPLORED) {
      throw mistake(`a route search passed ${MOST_EXPLORED} places of a hand-written layout. Give the layout bounds.`);
    }
    return this.all.push(stop) - 1;
  }

  private latest(cell: number, at: LocationRef | undefined): Stop | undefined {
    return cell === NO_CELL ? this.byName.get(placeKey(at!)) : this.byCell[cell >> PAGE_BITS]?.[cell & (PAGE_SIZE - 1)];
  }
}
