import type { IdGraph } from '../../space/breadth-first';
import { type LocationCoord, type LocationRef, type Place, placeKey, sameCoord } from '../../space/location';
import { writeSteps } from '../../space/numbering';
import type { Board } from '../../world/board';
import { NO_CELL } from '../../world/board-cells';
import { cellsCovered, standsOn } from '../../world/entity';
import { relocate } from '../../world/lifecycle';
import type { RouteStep } from '../api/transaction';
import { type Landmarks, type Network, networkOf } from '../compile/network';
import { Refused } from '../context/guard';
import { withRiders } from '../ops/carry';
import { move, transit } from '../ops/movement';
import { type Condition, conditionOf } from './condition';
import type { Trial } from './knowledge';
import { cellAt, locationAt, type Stop, Stops } from './stops';

/**
 * The stops of one piece, numbered as they are found. A step onto an entrance or a gate is played for real in a trial,
 * by the code that `tx.follow` runs, so a route cannot disagree with play. Any other step needs only room.
 */
export class RouteGraph implements IdGraph {
  private readonly stops = new Stops();
  private readonly network: Network;
  private readonly landmarks: Landmarks;
  private readonly around: number[] = [];
  private found: number[] = [];
  private count = 0;

  constructor(
    private readonly start: Trial,
    private readonly row: number,
  ) {
    this.network = networkOf(start.rules, start.world);
    this.landmarks = this.network.landmarks(start.rules, start.world);
    this.keep(start, undefined);
  }

  get size(): number {
    return this.stops.all.length;
  }

  testFor({ container, coord }: Place): (stop: number) => boolean {
    const { world } = this.start;
    const board = world.container(container)!;
    const isNumbered = coord !== undefined && board.kind === 'board' && board.cells.numbered;
    const goalCell = isNumbered ? board.cells.find(world, coord) : NO_CELL;
    return (id) => {
      const { cell, at, condition } = this.stops.all[id]!;
      if (cell !== NO_CELL) return coord === undefined ? condition.board === board : cell === goalCell;
      return at!.container === container && (coord === undefined || sameCoord(at!.coord, coord));
    };
  }

  stepTo(id: number): RouteStep {
    const stop = this.stops.all[id]!;
    return stop.step ?? { kind: 'walk', to: locationOf(stop), restsAt: locationOf(stop) };
  }

  expand(id: number, out: number[]): number {
    this.found = out;
    this.count = 0;
    const stop = this.stops.all[id]!;
    const { cell, condition } = stop;
    const { board } = condition;
    const { cells, containers } = this.landmarks;
    const inTheOpen = cell !== NO_CELL && !cells.has(cell) && (containers.size === 0 || !containers.has(board!.id));
    if (inTheOpen && !condition.riding && !condition.form.footprint) {
      this.walkInTheOpen(stop, board!);
      return this.count;
    }

    if (condition.outOfSight) return 0;
    const at = locationOf(stop);
    if (board !== undefined) {
      const leavesGate = condition.riding || touchesGate(condition, at.coord);
      for (const coord of board.layout.neighbors(at.coord)) this.walk(stop, { container: board.id, coord }, leavesGate);
    }
    for (const { edge } of this.network.leaving(at)) this.attempt(stop, undefined, edge.id);
    return this.count;
  }

  /** `walk` for a piece of one cell away from any landmark, on integers alone. Most of a search is this. */
  private walkInTheOpen(stop: Stop, board: Board): void {
    const { condition } = stop;
    const { numbering, start } = board.cells.numbered!;
    const { around, stops } = this;
    for (let i = 0, count = writeSteps(numbering.steps, start, stop.cell, around); i < count; i++) {
      const cell = around[i]!;
      if (stops.has(cell, undefined, condition)) continue;
      if (this.landmarks.cells.has(cell) || !board.hasRoomAt(condition.trial.world, cell)) {
        this.walk(stop, locationAt(condition, cell), false);
      } else this.found[this.count++] = stops.add(cell, undefined, condition, undefined);
    }
  }

  private walk(stop: Stop, to: LocationRef, leavesGate: boolean): void {
    const { condition } = stop;
    const cell = cellAt(condition, to);
    if ((!leavesGate && this.stops.has(cell, to, condition)) || !this.hasRoom(condition, to.coord)) return;

    const entrances = this.network.leaving(to, 'enter').filter(({ onRequest }) => !onRequest);
    if (entrances.length === 0 && !leavesGate && !touchesGate(condition, to.coord)) {
      this.found[this.count++] = this.stops.add(cell, to, condition, undefined);
      return;
    }
    const taken = this.attempt(stop, to, undefined);
    for (const { edge } of entrances) if (edge.id !== taken) this.attempt(stop, to, edge.id);
  }

  /** Plays a walk, or without `to` a portal step, in a trial. Returns the portal that took the piece. */
  private attempt(from: Stop, to: LocationRef | undefined, named: string | undefined): string | undefined {
    const { row } = this;
    const { board, form } = from.condition;
    const trial = from.condition.trial.branch();
    const { coord } = locationOf(from);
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
    if (to === undefined) this.keep(trial, { kind: 'portal', edgeId: named!, restsAt });
    else this.keep(trial, edgeId === undefined ? { kind: 'walk', to, restsAt } : { kind: 'walk', to, edgeId, restsAt });
    return edgeId;
  }

  /** Makes a stop of where a trial has left the piece, unless one as good is known. */
  private keep(trial: Trial, step: RouteStep | undefined): void {
    const at = step?.restsAt ?? trial.world.locationOf(this.row);
    const condition = conditionOf(trial, this.row);
    const cell = cellAt(condition, at);
    if (!this.stops.has(cell, at, condition)) this.found[this.count++] = this.stops.add(cell, at, condition, step);
  }

  private hasRoom(condition: Condition, anchor: LocationCoord): boolean {
    const { world } = condition.trial;
    const board = condition.board!;
    // The trial still has the piece where it came into this condition, so its own cells are free.
    const isOwn = (coord: LocationCoord): boolean => !condition.riding && board.rowsAt(world, coord).includes(this.row);
    const isFree = (coord: LocationCoord): boolean =>
      board.accepts(coord) && (board.room(world, coord) > 0 || isOwn(coord));
    return board.accepts(anchor) && cellsCovered(condition.form, anchor).every(isFree);
  }
}

function locationOf({ at, cell, condition }: Stop): LocationRef {
  return at ?? locationAt(condition, cell);
}

function touchesGate({ trial, form, board }: Condition, anchor: LocationCoord): boolean {
  const { gatesAt } = trial.rules;
  const isGate = (coord: LocationCoord): boolean => gatesAt.has(placeKey({ container: board!.id, coord }));
  return gatesAt.size > 0 && standsOn(form, anchor).some(isGate);
}
