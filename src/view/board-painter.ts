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

export const boardPainter: Painter<Board> = {
  paint(scene, viewer) {
    const { world, container } = scene;
    const cells = container.fog ? world.filled('sight', ...container.cells.range(world)) : [];
    const { ground } = container.terrain;
    const written = isFoggedFor(scene, viewer) ? cells : world.filled('terrain', ...container.cells.range(world));
    return {
      ...paintPart(scene, [...container.pieces(world)], cells, viewer),
      ...(ground && { ground }),
      ...paintTerrain(scene, written, viewer),
    };
  },

  diff(before, after, { rows, cells }, viewer, path, patches) {
    const linked = new Set(rows);
    for (const scene of [before, after]) addLinkedRows(scene, rows, linked);
    const changed = cells.filter((cell) => isKnownOtherwise(before, after, cell, viewer));
    const part = (scene: Scene<Board>): BoardView => paintPart(scene, rowsIn(scene, linked), changed, viewer);
    diffJson(part(before), part(after), path, patches);
    if (changed.length > 0)
      diffJson(paintTerrain(before, changed, viewer), paintTerrain(after, changed, viewer), path, patches);
  },
};

/** A rider names its mount, and face-down pieces are listed by cell, so a piece is redrawn with those on its anchor. */
function addLinkedRows(scene: Scene<Board>, rows: ReadonlySet<number>, linked: Set<number>): void {
  const { world, container } = scene;
  for (const row of rowsIn(scene, rows)) {
    for (const other of container.rowsAt(world, world.spot(row).coord!)) linked.add(other);
  }
}

function paintPart(scene: Scene<Board>, rows: readonly number[], cells: readonly number[], viewer: Mask): BoardView {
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

/** Whether a viewer has begun or ceased to see a cell, or knows other terrain there. */
function isKnownOtherwise(before: Scene<Board>, after: Scene<Board>, cell: number, viewer: Mask): boolean {
  const { terrain } = after.container;
  return (
    Math.sign(watchCount(before.world, cell, viewer)) !== Math.sign(watchCount(after.world, cell, viewer)) ||
    !jsonEqual(terrain.knownRow(before.world, cell, viewer), terrain.knownRow(after.world, cell, viewer))
  );
}

function paintTerrain(
  scene: Scene<Board>,
  cells: readonly number[],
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

/** What `valueAt` gives for each of the cells that is this board's, by the layout's key. */
function byKey<T>(
  { world, container }: Scene<Board>,
  cells: readonly number[],
  valueAt: (cell: number, at: LocationCoord) => T | undefined,
): Record<string, T> {
  const values: Record<string, T> = {};
  for (const cell of cells) {
    const at = container.cells.coordOf(world, cell);
    const value = at === undefined ? undefined : valueAt(cell, at);
    if (value !== undefined) put(values, container.layout.key(at!), value);
  }
  // The cells of a hand-written layout are numbered in the order in which any seat first used them.
  return container.cells.numbered ? values : Object.fromEntries(sortedEntries(values));
}
