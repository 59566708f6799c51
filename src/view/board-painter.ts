import { compareText, own, put, sortedEntries } from '../base/json';
import type { LocationCoord } from '../space/location';
import { type Board, cellsTaken } from '../world/board';
import { litFor } from '../world/fog';
import { type Mask, REFEREE } from '../world/seats';
import { diffJson } from './json-patch';
import { knownRows, type Painter, rowsIn, type Scene } from './painter';
import type { BoardView, FaceDownView, PieceView } from './types';

export const boardPainter: Painter<Board> = {
  paint(scene, viewer) {
    const { world, container } = scene;
    const cells = container.fog ? world.filled('sight', ...container.cells.range(world)) : [];
    return paintPart(scene, [...container.pieces(world)], cells, viewer);
  },

  diff(before, after, { rows, cells }, viewer, path, patches) {
    const linked = new Set(rows);
    for (const scene of [before, after]) addLinkedRows(scene, rows, linked);
    const part = (scene: Scene<Board>): BoardView => paintPart(scene, rowsIn(scene, linked), cells, viewer);
    diffJson(part(before), part(after), path, patches);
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
  const { world, container } = scene;
  const pieces: Record<string, PieceView> = {};
  for (const row of knownRows(world, rows, viewer)) {
    const entity = world.entity(row);
    const spot = world.spot(row);
    const mount = spot.mount !== undefined && world.knows(viewer, spot.mount) ? world.entity(spot.mount).id : null;
    put(pieces, entity.id, { entity, at: spot.coord!, cells: cellsTaken(entity, spot), mount });
  }
  const lit = container.fog && viewer !== REFEREE ? litCells(scene, cells, viewer) : null;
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
    const piece = { at: spot.coord!, cells: sortedCells(cellsTaken(entity, spot)), owner: entity.owner ?? null };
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

function litCells({ world, container }: Scene<Board>, cells: readonly number[], viewer: Mask): BoardView['lit'] {
  const lit: Record<string, LocationCoord> = {};
  for (const cell of cells) {
    const coord = litFor(world, cell) & viewer ? container.cells.coordOf(world, cell) : undefined;
    if (coord !== undefined) put(lit, container.layout.key(coord), coord);
  }
  // The cells of a hand-written layout are numbered in the order in which any seat first used them.
  return container.cells.range(world)[1] === Infinity ? Object.fromEntries(sortedEntries(lit)) : lit;
}
