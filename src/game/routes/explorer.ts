import type { PortalEdge } from '../../portal/types';
import type { LocationRef } from '../../space/location';
import { tidy } from '../../space/rounding';
import { NO_CELL } from '../../world/board-cells';
import { editionOf } from '../../world/edition';
import type { RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import { type Network, networkOf } from '../compile/network';
import { wayOf } from '../compile/portals';
import type { Rulebook } from '../compile/rulebook';
import { Refused } from '../context/guard';
import { move, transit } from '../ops/movement';
import { type Condition, conditionOf } from './condition';
import type { Knowledge } from './knowledge';
import type { Latches } from './latches';
import { type Detail, NO_STOP, type Ring, Stops } from './stops';
import type { Trial } from './trial';

/** The part of a search that walks on boards. */
export interface Walker {
  /** Whether `expandPlain` can take a stop. */
  isPlain(stop: number): boolean;
  /** Expands the stops of a ring while their condition is the same, and returns the first in another. */
  expandPlain(first: number): number;
  /** Tries the cells around any stop on a board, and then the portals that start there. */
  expandAny(stop: number): void;
  /** Told of each stop that is made on a numbered cell. */
  meet(cell: number): void;
  release(): void;
}

export interface Walking {
  walkerFor(explorer: Explorer, start: Trial): Walker;
  latchesOf(rules: Rulebook, known: Knowledge): Latches | undefined;
}

/**
 * Finds the stops that lie one step beyond others. A step onto an entrance or a gate is played for real in a trial, by
 * the code that `tx.follow` runs, so a route cannot disagree with play. Any other step needs only room.
 */
export class Explorer {
  readonly stops: Stops;
  readonly network: Network;
  /** What it cost to come to the ring that is being expanded. */
  spent = 0;
  /** Without a board, a route is made of portals alone. */
  private readonly walker: Walker | undefined;

  constructor(
    start: Trial,
    readonly row: number,
    readonly latches: Latches | undefined,
  ) {
    const { rules, world } = start;
    this.stops = new Stops(world.schema.cellCount, editionOf(world.base).exactRoutes);
    this.network = networkOf(rules, world);
    this.walker = boardKit<Walking>(rules)?.walkerFor(this, start);
    this.keep(start, NO_STOP, 0, undefined);
  }

  /** Hands its memory on to the next search. */
  release(): void {
    this.stops.release();
    this.walker?.release();
  }

  expand({ cost, first }: Ring): void {
    this.spent = cost;
    for (let stop = first; stop !== NO_STOP; ) {
      if (this.walker?.isPlain(stop)) stop = this.walker.expandPlain(stop);
      else {
        this.expandAny(stop);
        stop = this.stops.nextInRing(stop);
      }
    }
  }

  private expandAny(stop: number): void {
    const { board, outOfSight, trial } = this.stops.conditions[this.stops.conditionOf(stop)]!;
    if (board !== undefined) this.walker!.expandAny(stop);
    else if (!outOfSight) {
      for (const { edge } of this.network.leaving(this.stops.locationOf(stop)))
        if (!leavesCellOpen(trial, edge)) this.attempt(trial.branch(), stop, edge.id);
    }
  }

  /**
   * Plays a portal step, or with `to` a walk, in a new trial that has the piece at the stop `from`.
   * Returns the portal that took the piece.
   */
  attempt(
    trial: Trial,
    from: number,
    named: string | undefined,
    to?: LocationRef,
    cost = tidy(this.spent + 1, 2),
  ): string | undefined {
    const { row } = this;
    let edgeId: string | undefined;
    try {
      const transits = to
        ? move(trial, row, to, 'moved', named)
        : transit(trial, [{ row, cause: null, edgeId: named }]);
      edgeId = transits?.journeys.get(trial.world.entity(row).id)?.edgeId;
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
    if (named !== undefined && edgeId === undefined) return undefined;

    const restsAt = trial.world.locationOf(row);
    const step: RouteStep = to
      ? { kind: 'walk', to, ...(edgeId !== undefined && { edgeId }), restsAt }
      : { kind: 'portal', edgeId: named!, restsAt };
    this.keep(trial, from, cost, step);
    return edgeId;
  }

  /** Makes a stop of where a trial has left the piece, unless one as good is known. */
  private keep(trial: Trial, from: number, cost: number, step: RouteStep | undefined): void {
    const { stops } = this;
    const at = step?.restsAt ?? trial.world.locationOf(this.row);
    const condition = conditionOf(trial, this.row);
    const cell = cellAt(condition, at);
    if (!stops.has(cell, at, condition, cost))
      this.add(cell, stops.conditions.push(condition) - 1, from, cost, { at, step });
  }

  add(cell: number, condition: number, from: number, cost: number, detail: Detail): void {
    if (cell !== NO_CELL) this.walker!.meet(cell);
    this.stops.add(cell, condition, from, cost, detail);
  }
}

/** Whether it is for the player to choose the cell where a portal lets out. No route goes that way. */
function leavesCellOpen({ world }: Trial, edge: PortalEdge): boolean {
  const { exit, place } = wayOf(edge);
  const isOpen = edge.to.coord === undefined && exit === undefined && place === undefined;
  // In the first edition, what such a portal's callbacks read can still make a look.
  return isOpen && world.container(edge.to.container)?.kind === 'board' && editionOf(world.base).exactRoutes;
}

export function cellAt({ board, trial }: Condition, at: LocationRef): number {
  return board?.cells.numbered ? board.cells.find(trial.world, at.coord) : NO_CELL;
}
