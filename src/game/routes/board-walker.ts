import { type LocationCoord, type LocationRef, placeKey } from '../../space/location';
import { rowOf } from '../../space/numbering';
import { tidy } from '../../space/rounding';
import type { Board } from '../../world/board';
import { editionOf } from '../../world/edition';
import { standsOn } from '../../world/entity';
import { mayHaveTerrain, terrainOn } from '../../world/terrain-table';
import { hasRoom, isSqueezed } from '../ops/footing';
import type { Condition } from './condition';
import { cellAt, type Explorer, type Walker } from './explorer';
import { LANDMARK, type Landmarks, landmarksOf, Marks, MET, NEW, OCCUPIED, walkedIn } from './marks';
import { locationAt, NO_STOP } from './stops';
import type { Trial } from './trial';

/** Finds for an `Explorer` the stops that lie one cell beyond others. */
export class BoardWalker implements Walker {
  private readonly landmarks: Landmarks;
  private readonly marks: Marks;
  private readonly isExact: boolean;
  private readonly mayHaveTerrain: boolean;
  /** The walks that have been played, by condition and place. The side from which they come makes no difference. */
  private readonly played = new Set<string>();

  constructor(
    private readonly explorer: Explorer,
    { rules, world }: Trial,
  ) {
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
    const { containers } = this.landmarks;
    const { board, riding, form } = stops.conditions[stops.conditionOf(stop)]!;
    if (!board?.cells.numbered || riding || form.footprint) return false;
    return containers.size === 0 || !containers.has(board.id);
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

    let stop = first;
    for (; stop !== NO_STOP && stops.conditionOf(stop) === index; stop = stops.nextInRing(stop)) {
      const here = stops.cellOf(stop);
      if (marks.at(here) === LANDMARK) {
        explorer.expandAny(stop);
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

  walkFrom(stop: number, { container, coord: from }: LocationRef): void {
    const { stops } = this.explorer;
    const condition = stops.conditions[stops.conditionOf(stop)]!;
    const leavesGate = condition.riding || touchesGate(condition, from);
    for (const coord of condition.board!.layout.neighbors(from)) this.walk(stop, { container, coord }, leavesGate);
  }

  private walk(stop: number, to: LocationRef, leavesGate: boolean): void {
    const { explorer } = this;
    const { stops } = explorer;
    const index = stops.conditionOf(stop);
    const condition = stops.conditions[index]!;
    const { trial, form } = condition;
    const board = condition.board!;
    // The trial still has the piece where it came into this condition, so its own cells are free.
    if (!board.accepts(to.coord) || !hasRoom(trial, board, explorer.row, to.coord)) return;
    if (isSqueezed(trial, board, form, stops.locationOf(stop).coord, to.coord)) return;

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
    if (!leavesGate && this.played.size === this.played.add(`${index} ${placeKey(to)}`).size) return;
    const taken = explorer.attempt(stop, to, undefined, cost);
    for (const { edge } of entrances) if (edge.id !== taken) explorer.attempt(stop, to, edge.id, cost);
  }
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
