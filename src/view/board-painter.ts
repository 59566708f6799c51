import { compareText, jsonEqual, own, put, sortedEntries } from '../base/json';
import type { LocationCoord } from '../space/location';
import { type Board, cellsTaken } from '../world/board';
import { editionOf } from '../world/edition';
import { watchCount } from '../world/memory';
import { type Mask, REFEREE, Seats, SPECTATOR } from '../world/seats';
import { PAGE_SIZE } from '../world/table';
import { mayHaveTerrain } from '../world/terrain-table';
import { diffJson } from './json-patch';
import { knownRows, type Painter, rowsIn, type Scene } from './painter';
import type { BoardView, FaceDownView, PieceView } from './types';

/** A cell's row, with its coordinate and the layout's key for that. */
interface KeyedCell {
  readonly cell: number;
  readonly at: LocationCoord;
  readonly key: string;
}

export const boardPainter: Painter<Board> = {
  paint(scene, viewer) {
    const { world, container } = scene;
    const isFogged = isFoggedFor(scene, viewer);
    const filled = world.filled(isFogged ? 'sight' : 'terrain', ...container.cells.range(world));
    const cells = keyed(scene, isFogged ? filled.filter((cell) => watchCount(world, cell, viewer) !== 0) : filled);
    const { ground } = container.terrain;
    return {
      ...paintPart(scene, container.pieces(world), cells, viewer),
      ...(ground && { ground }),
      ...paintTerrain(scene, cells, viewer),
    };
  },

  diff(before, after, touched, viewer, path, patches) {
    touched.drawn ??= rowsToRedraw(before, after, touched.rows);
    const { cells, watchers, drawn } = touched;
    const [from, to] = [before.world.base, after.world.base];
    const hasSameTerrain = from.terrain === to.terrain && from.remembered === to.remembered;
    const changed = cells.filter(
      (cell, i) => watchers[i]! & viewer || (!hasSameTerrain && isKnownOtherwise(before, after, cell, viewer)),
    );
    const was = keyed(before, changed);
    const is = after.container.cells.numbered ? was : keyed(after, changed);
    diffJson(paintPart(before, drawn[0], was, viewer), paintPart(after, drawn[1], is, viewer), path, patches);
    if (changed.length > 0) diffJson(paintTerrain(before, was, viewer), paintTerrain(after, is, viewer), path, patches);
  },
};

/** A rider names its mount, and face-down pieces are listed by cell, so a piece is redrawn with those on its anchor. */
function rowsToRedraw(before: Scene<Board>, after: Scene<Board>, rows: ReadonlySet<number>): [number[], number[]] {
  const linked = new Set(rows);
  for (const scene of [before, after]) {
    const { world, container } = scene;
    for (const row of rowsIn(scene, rows)) {
      for (const other of container.rowsAt(world, world.spot(row).coord!)) linked.add(other);
    }
  }
  return [rowsIn(before, linked), rowsIn(after, linked)];
}

function paintPart(scene: Scene<Board>, rows: readonly number[], cells: readonly KeyedCell[], viewer: Mask): BoardView {
  const { world } = scene;
  const pieces: Record<string, PieceView> = {};
  for (const row of knownRows(world, rows, viewer)) {
    const entity = world.entity(row);
    const spot = world.spot(row);
    const mount = spot.mount !== undefined && world.knows(viewer, spot.mount) ? world.entity(spot.mount).id : null;
    put(pieces, entity.id, { entity, at: spot.coord!, cells: cellsTaken(entity, spot), mount });
  }
  const lit = isFoggedFor(scene, viewer)
    ? byKey(scene, cells, (cell, at) => (watchCount(world, cell, viewer) > 0 ? at : undefined))
    : null;
  return { kind: 'board', pieces, faceDown: faceDownPieces(scene, rows, viewer), lit };
}

function faceDownPieces(
  { world, container }: Scene<Board>,
  rows: readonly number[],
  viewer: Mask,
): BoardView['faceDown'] {
  let stacks: Record<string, FaceDownView[]> | undefined;
  for (const row of rows) {
    const visibility = world.visibility(row);
    if (visibility[0] & viewer || !(visibility[1] & viewer)) continue;
    const entity = world.entity(row);
    const spot = world.spot(row);
    const key = container.layout.key(spot.coord!);
    const { owner = null, sight } = entity;
    const sharesSight = sight != null && container.fog?.allies.get(owner!)?.includes(Seats.indexOf(viewer));
    const piece = {
      at: spot.coord!,
      cells: sortedCells(cellsTaken(entity, spot)),
      owner,
      ...(sharesSight && { sight }),
    };
    stacks ??= {};
    put(stacks, key, [...(own(stacks, key) ?? []), piece].sort(compareJson));
  }
  return stacks === undefined ? {} : Object.fromEntries(sortedEntries(stacks));
}

/** The order in which a hidden footprint was written is hidden too. */
function sortedCells(cells: readonly LocationCoord[]): readonly LocationCoord[] {
  return cells.length > 1 ? [...cells].sort(compareJson) : cells;
}

function compareJson(a: unknown, b: unknown): number {
  return compareText(JSON.stringify(a), JSON.stringify(b));
}

function isFoggedFor({ container }: Scene<Board>, viewer: Mask): boolean {
  return container.fog !== undefined && viewer !== REFEREE;
}

/** Whether a viewer knows other terrain on a cell. */
function isKnownOtherwise(before: Scene<Board>, after: Scene<Board>, cell: number, viewer: Mask): boolean {
  const { terrain } = after.container;
  return !jsonEqual(terrain.knownRow(before.world, cell, viewer), terrain.knownRow(after.world, cell, viewer));
}

function paintTerrain(
  scene: Scene<Board>,
  cells: readonly KeyedCell[],
  viewer: Mask,
): Pick<BoardView, 'terrain' | 'explored'> {
  const { world, container } = scene;
  if (!editionOf(world.base).terrain || (container.fog && viewer === SPECTATOR)) return {};
  const terrain = byKey(scene, mayHaveTerrain(world) ? cells : [], (cell, at) => {
    const known = container.terrain.knownRow(world, cell, viewer);
    return known ? { at, ...known } : undefined;
  });
  if (!isFoggedFor(scene, viewer)) return hasTerrain(scene) ? { terrain } : {};
  return { terrain, explored: byKey(scene, cells, (cell, at) => (watchCount(world, cell, viewer) ? at : undefined)) };
}

/** Looks a stretch at a time, so that a delta does not cost all the terrain that there is. */
function hasTerrain({ world, container: { cells } }: Scene<Board>): boolean {
  const [first, end] = cells.range(world);
  const last = Math.min(end, world.schema.cellCount + world.field('used').namedCells);
  for (let start = first; start < last && mayHaveTerrain(world); start += PAGE_SIZE) {
    const filled = world.filled('terrain', start, Math.min(last, start + PAGE_SIZE));
    if (filled.some((cell) => cells.coordOf(world, cell) !== undefined)) return true;
  }
  return false;
}

/** Those of the cells that are this board's. */
function keyed({ world, container }: Scene<Board>, cells: readonly number[]): KeyedCell[] {
  const found: KeyedCell[] = [];
  for (const cell of cells) {
    const at = container.cells.coordOf(world, cell);
    if (at !== undefined) found.push({ cell, at, key: container.layout.key(at) });
  }
  return found;
}

/** What `valueAt` gives for each of the cells, by its key. */
function byKey<T>(
  { container }: Scene<Board>,
  cells: readonly KeyedCell[],
  valueAt: (cell: number, at: LocationCoord) => T | undefined,
): Record<string, T> {
  const values: Record<string, T> = {};
  for (const { cell, at, key } of cells) {
    const value = valueAt(cell, at);
    if (value !== undefined) put(values, key, value);
  }
  // The cells of a hand-written layout are numbered in the order in which any seat first used them.
  return container.cells.numbered ? values : Object.fromEntries(sortedEntries(values));
}
