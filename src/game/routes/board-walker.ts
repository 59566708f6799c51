import type { Passage } from '../../portal/edges';
import { type LocationCoord, type LocationRef, quickKey, sameCoord } from '../../space/location';
import { rowOf } from '../../space/numbering';
import { tidy } from '../../space/rounding';
import type { Board } from '../../world/board';
import { editionOf } from '../../world/edition';
import { standsOn } from '../../world/entity';
import { relocate } from '../../world/lifecycle';
import { mayHaveTerrain, terrainOn } from '../../world/terrain-table';
import type { Rulebook } from '../compile/rulebook';
import { withRiders } from '../ops/carry';
import { hasRoom, isSqueezed } from '../ops/footing';
import type { Condition } from './condition';
import { cellAt, type Explorer, type Walker } from './explorer';
import { LANDMARK, type Landmarks, landmarksOf, Marks, MET, NEW, OCCUPIED, walkedIn } from './marks';
import { locationAt, NO_STOP } from './stops';
import type { Trial } from './trial';

/** Finds for an `Explorer` the stops that lie one cell beyond others. */
export class BoardWalker implements Walker {
  private readonly rules: Rulebook;
  private readonly landmarks: Landmarks;
  private readonly marks: Marks;
  private readonly isExact: boolean;
  private readonly mayHaveTerrain: boolean;
  /** By condition, the cells that the piece has tried to enter. The side from which it comes makes no difference. */
  private readonly entered: Set<string | number>[] = [];
  /** By condition, the portals that have been tried and would do the same from any other cell of the board. */
  private readonly settled: Passage[][] = [];

  constructor(
    private readonly explorer: Explorer,
    { rules, world }: Trial,
  ) {
    this.rules = rules;
    this.isExact = editionOf(world.base).exactRoutes;
    this.mayHaveTerrain = mayHaveTerrain(world);
    this.landmarks = landmarksOf(explorer.network, rules, world);
    this.marks = new Marks(world.known.truth, this.landmarks);
  }

  meet(cell: number): void {
    this.marks.meet(cell);
  }

  release(): void {
    this.marks.release();
  }

  isPlain(stop: number): boolean {
    const { stops } = this.explorer;
    const { board, riding, form } = stops.conditions[stops.conditionOf(stop)]!;
    if (!board?.cells.numbered || riding || form.footprint) return false;
    return this.landmarks.anywhere.get(board.id)?.every(({ onRequest }) => onRequest) ?? true;
  }

  /** `expandAny` for a piece of one cell, on integers alone except at landmarks. Most of a search is this. */
  expandPlain(first: number): number {
    const { explorer, marks } = this;
    const { stops, spent } = explorer;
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
    const isUnsettled = (this.landmarks.anywhere.get(board.id)?.length ?? 0) > (this.settled[index]?.length ?? 0);

    let stop = first;
    for (; stop !== NO_STOP && stops.conditionOf(stop) === index; stop = stops.nextInRing(stop)) {
      const here = stops.cellOf(stop);
      const isLandmark = marks.at(here) === LANDMARK;
      if (isLandmark && touchesGate(condition, locationAt(condition, here).coord)) {
        this.expandAny(stop);
        continue;
      }
      const row = rowOf(steps, here - start);
      for (let i = starts[row]!, end = starts[row + 1]!; i < end; i++) {
        const cell = (here + deltas[i]!) | 0;
        const mark = marks.at(cell);
        if (mark === walked && mark !== MET) continue;
        if (mark <= OCCUPIED) {
          if (mark === OCCUPIED && !board.hasRoomAt(world, cell)) continue;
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
      if (isLandmark || isUnsettled) this.takePortals(stop);
    }
    return stop;
  }

  expandAny(stop: number): void {
    const { stops } = this.explorer;
    const condition = stops.conditions[stops.conditionOf(stop)]!;
    const { container, coord: from } = stops.locationOf(stop);
    const leavesGate = condition.riding || touchesGate(condition, from);
    for (const coord of condition.board!.layout.neighbors(from)) this.walk(stop, { container, coord }, leavesGate);
    this.takePortals(stop);
  }

  private takePortals(stop: number): void {
    const { explorer } = this;
    const index = explorer.stops.conditionOf(stop);
    const at = explorer.stops.locationOf(stop);
    const passages = explorer.network.leaving(at);
    for (const passage of passages) {
      if (this.settled[index]?.includes(passage)) continue;
      const { id, from } = passage.edge;
      const trial = this.trialAt(stop);
      explorer.attempt(trial, stop, id);
      // A trial that never asked about this board cannot tell one cell from another, and no later stop is cheaper.
      if (from.coord !== undefined || trial.world.asked?.includes(at.container) !== false) continue;
      if (passages.every((other) => other === passage || other.edge.id !== id))
        this.settled[index] = [...(this.settled[index] ?? []), passage];
    }
  }

  private walk(stop: number, to: LocationRef, leavesGate: boolean): void {
    const { explorer } = this;
    const { stops } = explorer;
    const index = stops.conditionOf(stop);
    const condition = stops.conditions[index]!;
    const { trial, form } = condition;
    const board = condition.board!;
    this.entered[index] ??= new Set();
    const key = quickKey(to.coord);
    if (this.entered[index].has(key)) return;
    // The trial still has the piece where it came into this condition, so its own cells are free.
    const fits = board.accepts(to.coord) && hasRoom(trial, board, explorer.row, to.coord);
    if (fits && isSqueezed(trial, board, form, stops.locationOf(stop).coord, to.coord)) return;
    this.entered[index].add(key);
    if (!fits) return;

    const cell = cellAt(condition, to);
    const cost = tidy(explorer.spent + priceOf(condition, board, to.coord), 2);
    const entrances = explorer.network.leaving(to, 'enter').filter(({ onRequest }) => !onRequest);
    const isPlain = entrances.length === 0 && !leavesGate && !touchesGate(condition, to.coord);
    // The first edition does not step onto an entrance where the piece has rested, though it would be taken elsewhere.
    if ((isPlain || !(leavesGate || this.isExact)) && stops.has(cell, to, condition, cost)) return;
    if (isPlain) {
      explorer.add(cell, index, stop, cost, { at: to, step: undefined });
      return;
    }
    const rules = entrances.length === 0 ? explorer.latches?.onFoot : undefined;
    const taken = explorer.attempt(this.trialAt(stop, rules), stop, undefined, to, cost);
    // Naming the only portal there would change nothing.
    if (explorer.network.leaving(to).length === 1) return;
    for (const { edge } of entrances)
      if (edge.id !== taken) explorer.attempt(this.trialAt(stop), stop, edge.id, to, cost);
  }

  /** A new trial, with the piece at a stop. */
  private trialAt(stop: number, rules = this.rules): Trial {
    const { stops, row } = this.explorer;
    const condition = stops.conditions[stops.conditionOf(stop)]!;
    const trial = condition.trial.branch(rules);
    const { coord } = stops.locationOf(stop);
    if (!sameCoord(trial.world.spot(row).coord, coord))
      relocate(trial.world, withRiders(trial, { row, container: condition.board!, coord }));
    return trial;
  }
}

/** A large piece goes at the pace of the dearest cell that it comes to stand on. */
function priceOf({ trial, form }: Condition, board: Board, anchor: LocationCoord): number {
  if (board.terrain.ground === null && !mayHaveTerrain(trial.world)) return 1;
  return Math.max(...standsOn(form, anchor).map((coord) => board.terrain.at(trial.world, coord)?.cost ?? 1));
}

function touchesGate({ trial, form, board }: Condition, anchor: LocationCoord): boolean {
  const { gatesAt } = trial.rules;
  const { id } = board!;
  return gatesAt.covers(id) && standsOn(form, anchor).some((coord) => gatesAt.at(id, coord).length > 0);
}
