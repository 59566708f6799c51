import { type LocationCoord, type LocationRef, placeKey, sameCoord } from '../../space/location';
import { rowOf } from '../../space/numbering';
import { tidy } from '../../space/rounding';
import type { Board } from '../../world/board';
import { NO_CELL } from '../../world/board-cells';
import { editionOf } from '../../world/edition';
import { standsOn } from '../../world/entity';
import { relocate } from '../../world/lifecycle';
import { mayHaveTerrain, terrainOn } from '../../world/terrain-table';
import type { RouteStep } from '../api/transaction';
import { type Landmarks, type Network, networkOf } from '../compile/network';
import { Refused } from '../context/guard';
import { withRiders } from '../ops/carry';
import { hasRoom, isSqueezed } from '../ops/footing';
import { move, transit } from '../ops/movement';
import { type Condition, conditionOf } from './condition';
import { LANDMARK, Marks, MET, NEW, OCCUPIED, walkedIn } from './marks';
import { type Detail, locationAt, NO_STOP, type Ring, Stops } from './stops';
import type { Trial } from './trial';

/**
 * Finds the stops that lie one step beyond others. A step onto an entrance or a gate is played for real in a trial, by
 * the code that `tx.follow` runs, so a route cannot disagree with play. Any other step needs only room.
 */
export class Explorer {
  readonly stops: Stops;
  private readonly network: Network;
  private readonly landmarks: Landmarks;
  private readonly marks: Marks;
  private readonly isExact: boolean;
  private readonly mayHaveTerrain: boolean;
  /** The walks that have been played, by condition and place. The side from which they come makes no difference. */
  private readonly played = new Set<string>();
  /** What it cost to come to the ring that is being expanded. */
  private spent = 0;

  constructor(
    start: Trial,
    private readonly row: number,
  ) {
    const { rules, world } = start;
    this.isExact = editionOf(world.base).exactRoutes;
    this.mayHaveTerrain = mayHaveTerrain(world);
    this.stops = new Stops(world.schema.cellCount, this.isExact);
    this.network = networkOf(rules, world);
    this.landmarks = this.network.landmarks(rules, world);
    this.marks = new Marks(world.known.truth, this.landmarks);
    this.keep(start, NO_STOP, 0, undefined);
  }

  /** Hands its memory on to the next search. */
  release(): void {
    this.stops.release();
    this.marks.release();
  }

  expand({ cost, first }: Ring): void {
    const { stops } = this;
    const { containers } = this.landmarks;
    this.spent = cost;
    for (let stop = first; stop !== NO_STOP; ) {
      const { board, riding, form } = stops.conditions[stops.conditionOf(stop)]!;
      const isPlain =
        board?.cells.numbered && !riding && !form.footprint && (containers.size === 0 || !containers.has(board.id));
      if (isPlain) stop = this.expandPlain(stop);
      else {
        this.expandAny(stop);
        stop = stops.nextInRing(stop);
      }
    }
  }

  /**
   * `expandAny` for a piece of one cell, on integers alone except at landmarks. Most of a search is this. It goes on
   * along the ring while the condition is the same, and returns the first stop in another.
   */
  private expandPlain(first: number): number {
    const { stops, spent, marks } = this;
    const { byCell } = marks;
    const index = stops.conditionOf(first);
    const condition = stops.conditions[index]!;
    const { world } = condition.trial;
    const board = condition.board!;
    const { ground } = board.terrain;
    const { numbering, start } = board.cells.numbered!;
    const { steps, diagonals } = numbering;
    const { starts, deltas } = steps;
    const walked = walkedIn(index);
    const hasTerrain = ground !== null || this.mayHaveTerrain;
    const width = hasTerrain && diagonals?.cutCorners === false ? diagonals.width : 0;
    const isWall = (cell: number): boolean => terrainOn(world.known, cell, ground)?.wall === true;
    const usualCost = tidy(spent + 1, 2);

    let stop = first;
    for (; stop !== NO_STOP && stops.conditionOf(stop) === index; stop = stops.nextInRing(stop)) {
      const here = stops.cellOf(stop);
      if (marks.at(here) === LANDMARK) {
        this.expandAny(stop);
        continue;
      }
      const row = rowOf(steps, here - start);
      for (let i = starts[row]!, end = starts[row + 1]!; i < end; i++) {
        const cell = (here + deltas[i]!) | 0;
        const mark = marks.at(cell);
        if (mark === walked && mark !== MET) continue;
        if (mark <= OCCUPIED) {
          this.walk(stop, locationAt(condition, cell), false);
          continue;
        }
        let cost = usualCost;
        if (hasTerrain) {
          const terrain = terrainOn(world.known, cell, ground);
          const dx = width === 0 ? 0 : ((cell - start) % width) - ((here - start) % width);
          if (terrain?.wall || (dx !== 0 && cell !== here + dx && (isWall(here + dx) || isWall(cell - dx)))) continue;
          if (terrain?.cost !== undefined) cost = tidy(spent + terrain.cost, 2);
        }
        // A cell costs the same from every side, so the first way there is the best.
        byCell[cell] = walked;
        if (mark === NEW) stops.append(cell, index, stop, cost, NO_STOP);
        else if (!stops.has(cell, undefined, condition, cost)) stops.add(cell, index, stop, cost);
      }
    }
    return stop;
  }

  private expandAny(stop: number): void {
    const condition = this.stops.conditions[this.stops.conditionOf(stop)]!;
    if (condition.outOfSight) return;
    const { board } = condition;
    const at = this.stops.locationOf(stop);
    if (board !== undefined) {
      const leavesGate = condition.riding || touchesGate(condition, at.coord);
      for (const coord of board.layout.neighbors(at.coord)) this.walk(stop, { container: board.id, coord }, leavesGate);
    }
    for (const { edge } of this.network.leaving(at)) this.attempt(stop, undefined, edge.id, tidy(this.spent + 1, 2));
  }

  private walk(stop: number, to: LocationRef, leavesGate: boolean): void {
    const { stops } = this;
    const index = stops.conditionOf(stop);
    const condition = stops.conditions[index]!;
    const { trial, form } = condition;
    const board = condition.board!;
    // The trial still has the piece where it came into this condition, so its own cells are free.
    if (!board.accepts(to.coord) || !hasRoom(trial, board, this.row, to.coord)) return;
    if (isSqueezed(trial, board, form, stops.locationOf(stop).coord, to.coord)) return;

    const cell = cellAt(condition, to);
    const cost = tidy(this.spent + priceOf(condition, board, to.coord), 2);
    const entrances = this.network.leaving(to, 'enter').filter(({ onRequest }) => !onRequest);
    const isPlain = entrances.length === 0 && !leavesGate && !touchesGate(condition, to.coord);
    // The first edition does not step onto an entrance where the piece has rested, though it would be taken elsewhere.
    if ((isPlain || !(leavesGate || this.isExact)) && stops.has(cell, to, condition, cost)) return;
    if (isPlain) {
      this.add(cell, index, stop, cost, { at: to, step: undefined });
      return;
    }
    if (!leavesGate && this.played.size === this.played.add(`${index} ${placeKey(to)}`).size) return;
    const taken = this.attempt(stop, to, undefined, cost);
    for (const { edge } of entrances) if (edge.id !== taken) this.attempt(stop, to, edge.id, cost);
  }

  /** Plays a walk, or without `to` a portal step, in a trial. Returns the portal that took the piece. */
  private attempt(
    from: number,
    to: LocationRef | undefined,
    named: string | undefined,
    cost: number,
  ): string | undefined {
    const { row, stops } = this;
    const condition = stops.conditions[stops.conditionOf(from)]!;
    const { board, form } = condition;
    const trial = condition.trial.branch();
    const { coord } = stops.locationOf(from);
    if (board !== undefined && !sameCoord(trial.world.spot(row).coord, coord)) {
      relocate(trial.world, withRiders(trial, { row, container: board, coord }));
    }
    let edgeId: string | undefined;
    try {
      const transits = to
        ? move(trial, row, to, 'moved', named)
        : transit(trial, [{ row, cause: null, edgeId: named }]);
      edgeId = transits?.journeys.get(form.id)?.edgeId;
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

  private add(cell: number, condition: number, from: number, cost: number, detail: Detail): void {
    if (cell !== NO_CELL) this.marks.meet(cell);
    this.stops.add(cell, condition, from, cost, detail);
  }
}

function cellAt({ board, trial }: Condition, at: LocationRef): number {
  return board?.cells.numbered ? board.cells.find(trial.world, at.coord) : NO_CELL;
}

/** A large piece goes at the pace of the dearest cell that it comes to stand on. */
function priceOf({ trial, form }: Condition, board: Board, anchor: LocationCoord): number {
  return Math.max(...standsOn(form, anchor).map((coord) => board.terrain.at(trial.world, coord)?.cost ?? 1));
}

function touchesGate({ trial, form, board }: Condition, anchor: LocationCoord): boolean {
  const { gatesAt } = trial.rules;
  const isGate = (coord: LocationCoord): boolean => gatesAt.has(placeKey({ container: board!.id, coord }));
  return gatesAt.size > 0 && standsOn(form, anchor).some(isGate);
}
