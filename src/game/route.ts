import { mistake, requireKnownKeys } from '../base/errors';
import { breadthFirst, type IdGraph } from '../space/breadth-first';
import { type LocationCoord, type LocationRef, placeKey, sameCoord } from '../space/location';
import type { Board } from '../world/board';
import { NO_CELL } from '../world/board-cells';
import { cellsCovered } from '../world/entity';
import { relocate } from '../world/lifecycle';
import { REFEREE, SPECTATOR } from '../world/seats';
import type { RouteOptions, RouteStep } from './api';
import { withRiders } from './carry';
import { type Condition, conditionOf, isNoWorse } from './condition';
import { supposeFor, type Trial } from './knowledge';
import { move, transit } from './movement';
import { type Network, networkOf } from './network';
import { Refused } from './play';
import type { Lookup } from './reader';
import type { Crossings } from './transit';

/** The most places to visit on boards that may have no end. */
const MAX_UNNUMBERED = 1_000_000;

/** A place where the piece can rest, and the condition that it is in there. */
interface Stop {
  readonly at: LocationRef;
  readonly condition: Condition;
  /** How it got here, unless that was a plain walk. */
  readonly step: RouteStep | undefined;
  /** An earlier stop at the same place. */
  readonly rival: Stop | undefined;
}

/** `actingSeat` is the default viewer. Inside an action, an unknown entity refuses it. */
export function findRoute(
  lookup: Lookup,
  id: string,
  goal: unknown,
  options: RouteOptions = {},
  actingSeat?: string,
): RouteStep[] | null {
  requireKnownKeys(options, ['seat'], 'route');
  const { rules, world } = lookup;
  const { seat = actingSeat } = options;
  const viewer = seat === undefined ? REFEREE : seat === null ? SPECTATOR : rules.schema.seats.bitOf(lookup.seat(seat));
  const trial = supposeFor(rules, world.snapshot(), viewer);

  // A garrison that the viewer does not see is like one that does not exist, and neither is the caller's mistake.
  const target = isAbsentGarrison(trial, goal) ? undefined : lookup.place(goal);
  const row = trial.find(id);
  if (row === null || target === undefined) return null;

  const graph = new RouteGraph(trial, row);
  const isGoal = (stop: number): boolean => {
    const { at } = graph.stops[stop]!;
    return at.container === target.container && (target.coord === undefined || sameCoord(at.coord, target.coord));
  };
  return breadthFirst(graph, 0, { isGoal })?.map((stop) => stepTo(graph.stops[stop]!)) ?? null;
}

function isAbsentGarrison(trial: Trial, goal: unknown): boolean {
  const id = typeof goal === 'string' ? goal : (goal as LocationRef | null)?.container;
  if (typeof id !== 'string' || trial.findContainer(id) !== undefined) return false;
  return trial.rules.schema.families.some((family) => id.startsWith(`${family.id}/`));
}

function stepTo({ at, step }: Stop): RouteStep {
  return step ?? { kind: 'walk', to: at, restsAt: at };
}

/**
 * The stops of one piece, numbered as they are found. A step onto an entrance or a gate is played for real in a trial,
 * by the code that `tx.follow` runs, so a route cannot disagree with play. Any other step needs only room.
 */
class RouteGraph implements IdGraph {
  readonly stops: Stop[] = [];
  private readonly latest = new Map<number | string, Stop>();
  private readonly network: Network;
  private unnumbered = 0;
  private found: number[] = [];
  private count = 0;

  constructor(
    trial: Trial,
    private readonly row: number,
  ) {
    this.network = networkOf(trial.rules, trial.world);
    this.reach(trial.world.locationOf(row), conditionOf(trial, row), undefined);
  }

  get size(): number {
    return this.stops.length;
  }

  expand(id: number, out: number[]): number {
    this.found = out;
    this.count = 0;
    const stop = this.stops[id]!;
    const { board } = stop.condition;
    if (board !== undefined) {
      const leavesGate = stop.condition.riding || this.touchesGate(stop.condition, stop.at.coord);
      for (const coord of board.layout.neighbors(stop.at.coord)) this.walk(stop, board, coord, leavesGate);
    }
    for (const { edge } of this.network.leaving(stop.at)) {
      this.attempt(stop, undefined, edge.id, (trial) =>
        transit(trial, [{ row: this.row, cause: null, edgeId: edge.id }]),
      );
    }
    return this.count;
  }

  private walk(stop: Stop, board: Board, coord: LocationCoord, leavesGate: boolean): void {
    const { condition } = stop;
    const to = { container: board.id, coord };
    if (!leavesGate && this.isKnown(this.latest.get(this.keyOf(to, condition)), condition)) return;
    if (!this.hasRoom(condition, board, coord)) return;

    const entrances = this.network.leaving(to, 'enter').filter(({ onRequest }) => !onRequest);
    if (entrances.length === 0 && !leavesGate && !this.touchesGate(condition, coord)) {
      this.reach(to, condition, undefined);
      return;
    }
    const taken = this.attempt(stop, to, undefined, (trial) => move(trial, this.row, to, 'moved'));
    for (const { edge } of entrances) {
      if (edge.id !== taken) this.attempt(stop, to, edge.id, (trial) => move(trial, this.row, to, 'moved', edge.id));
    }
  }

  /** Plays a step in a trial, keeps the stop that it leads to, and returns the portal that it took. */
  private attempt(
    from: Stop,
    to: LocationRef | undefined,
    named: string | undefined,
    play: (trial: Trial) => Crossings | undefined,
  ): string | undefined {
    const { row } = this;
    const { board, form } = from.condition;
    const trial = from.condition.trial.branch();
    if (board !== undefined && !sameCoord(trial.world.spot(row).coord, from.at.coord)) {
      relocate(trial.world, withRiders(trial, { row, container: board, coord: from.at.coord }));
    }
    let edgeId: string | undefined;
    try {
      edgeId = play(trial)?.journeys.get(form.id)?.edgeId;
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
    if (named !== undefined && edgeId === undefined) return undefined;

    const restsAt = trial.world.locationOf(row);
    const step: RouteStep =
      to === undefined
        ? { kind: 'portal', edgeId: edgeId!, restsAt }
        : edgeId === undefined
          ? { kind: 'walk', to, restsAt }
          : { kind: 'walk', to, edgeId, restsAt };
    const condition = conditionOf(trial, row);
    if (!this.isKnown(this.latest.get(this.keyOf(restsAt, condition)), condition)) this.reach(restsAt, condition, step);
    return edgeId;
  }

  private hasRoom({ trial, form, riding }: Condition, board: Board, anchor: LocationCoord): boolean {
    const { world } = trial;
    // The trial still has the piece where it came into this condition, so its own cells are free.
    const isFree = (coord: LocationCoord): boolean =>
      board.accepts(coord) &&
      (board.room(world, coord) > 0 || (!riding && board.rowsAt(world, coord).includes(this.row)));
    return board.accepts(anchor) && cellsCovered(form, anchor).every(isFree);
  }

  private touchesGate({ trial, form, board }: Condition, anchor: LocationCoord): boolean {
    const { gatesAt } = trial.rules;
    return (
      gatesAt.size > 0 &&
      [anchor, ...cellsCovered(form, anchor)].some((coord) => gatesAt.has(placeKey({ container: board!.id, coord })))
    );
  }

  private isKnown(latest: Stop | undefined, condition: Condition): boolean {
    let rivals = 0;
    for (let stop = latest; stop !== undefined; stop = stop.rival)
      if (isNoWorse(stop.condition, condition, rivals++)) return true;
    return false;
  }

  private keyOf(at: LocationRef, { board, trial }: Condition): number | string {
    const cell = board?.cells.find(trial.world, at.coord) ?? NO_CELL;
    return cell === NO_CELL || cell >= trial.rules.schema.cellCount ? placeKey(at) : cell;
  }

  private reach(at: LocationRef, condition: Condition, step: RouteStep | undefined): void {
    const key = this.keyOf(at, condition);
    if (typeof key === 'string' && ++this.unnumbered > MAX_UNNUMBERED) {
      throw mistake(`a route search passed ${MAX_UNNUMBERED} places of a hand-written layout. Give the layout bounds.`);
    }
    const stop = { at, condition, step, rival: this.latest.get(key) };
    this.latest.set(key, stop);
    this.found[this.count++] = this.stops.push(stop) - 1;
  }
}
