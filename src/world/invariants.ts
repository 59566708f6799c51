import { quote } from '../base/errors';
import { jsonEqual } from '../base/json';
import type { Entity } from './entity';
import { type BoardChecks, checkPlaces, nameOf } from './invariants-places';
import { broken, requireJson } from './invariants-shape';
import type { Bucket, Trie } from './trie';
import { deriveVisibility } from './visibility';
import type { World } from './world';

/**
 * Checks that the tables of a world agree with each other. Their shape must have been checked.
 * Each part relies only on those before it.
 */
export function checkTables(
  world: World,
  entityProblem: (entity: Entity) => string | undefined,
  kit: BoardChecks | undefined,
): void {
  const rows = world.filled('entities');
  checkRows(world, rows);
  for (const row of rows) {
    const entity = world.entity(row);
    requireJson(entity, `entity ${nameOf(world, row)}`);
    const problem = entityProblem(entity);
    if (problem !== undefined) broken(`${nameOf(world, row)} is not valid: ${problem}`);
    if (world.rowOf(entity.id) !== row) broken(`the id ${nameOf(world, row)} does not lead to its entity`);
  }
  if (countNames(world.base.rowsById) !== rows.length) broken('an id leads to no entity');
  checkNamedCells(world);
  checkGarrisons(world);
  checkPlaces(world, rows, kit);

  // A passenger's visibility follows from its host's, and no host is a passenger.
  for (const row of rows) {
    if (!jsonEqual(world.visibility(row), deriveVisibility(world, row))) {
      broken(`the visibility of ${nameOf(world, row)} is not what its place gives`);
    }
  }
}

function checkRows(world: World, rows: readonly number[]): void {
  for (const table of ['spots', 'visibility'] as const) {
    if (!jsonEqual(world.filled(table), rows)) broken(`"entities" and ${quote(table)} do not have the same rows`);
  }
  const used = world.field('used');
  const free = new Set(world.filled('freeRows').map((index) => world.get('freeRows', index)!));
  if (free.size !== used.freeRows || free.size + rows.length !== used.rows || rows.some((row) => free.has(row))) {
    broken('the rows in use and the free rows are not each row once');
  }
}

function countNames(node: Trie | Bucket | null): number {
  if (node === null) return 0;
  return 'names' in node ? node.names.length : node.reduce((sum, child) => sum + countNames(child), 0);
}

function checkNamedCells(world: World): void {
  const { containers, cellCount } = world.schema;
  const indexes = world.filled('namedCells');
  if (indexes.length !== world.field('used').namedCells || indexes.length !== countNames(world.base.cellsByKey)) {
    broken('the cells of hand-written layouts are miscounted');
  }
  for (const index of indexes) {
    const [id, coord] = world.get('namedCells', index)!;
    const board = containers.get(id);
    if (board?.kind !== 'board' || board.cells.find(world, coord) !== cellCount + index) {
      broken(`${quote(coord)} of ${quote(id)} does not lead to its cell`);
    }
  }
}

function checkGarrisons(world: World): void {
  for (const host of world.hosts()) {
    if (world.get('entities', host) === null) broken(`row ${host} has a garrison, and holds no entity`);
  }
}
