import { fileUnder } from '../base/lists';
import type { Entity } from './entity';
import type { Landing, PlacementRefusal } from './holder';
import type { Container, World } from './world';

/** One entity's part in a simultaneous move. */
export interface Relocation extends Landing {
  readonly container: Container;
  /** Its form on arrival, if that changes. */
  readonly entity?: Entity;
}

/** Gives a new entity a row and its garrisons, by default those that it is a host for. It is nowhere until it is admitted. */
export function createEntity(world: World, entity: Entity, garrisons?: readonly string[]): number {
  const used = world.field('used');
  let row = used.rows;
  if (used.freeRows === 0) world.setField('used', { freeRows: 0, namedCells: used.namedCells, rows: row + 1 });
  else {
    row = world.get('freeRows', used.freeRows - 1)!;
    world.set('freeRows', used.freeRows - 1, null);
    world.setField('used', { ...used, freeRows: used.freeRows - 1 });
  }
  world.set('entities', row, entity);
  world.setNamed('rowsById', entity.id, row);
  for (const family of world.schema.families) {
    if (garrisons?.includes(family.id) ?? family.traits.isHost(entity)) family.found(world, row);
  }
  return row;
}

/** Frees the row of an entity that has been lifted. It must have no riders and no passengers. */
export function destroyEntity(world: World, row: number): void {
  for (const family of world.schema.families) family.disband(world, row);
  world.setNamed('rowsById', world.entity(row).id, null);
  world.set('entities', row, null);
  world.set('spots', row, null);
  world.set('visibility', row, null);
  const used = world.field('used');
  world.set('freeRows', used.freeRows, row);
  world.setField('used', { ...used, freeRows: used.freeRows + 1 });
}

/**
 * The one way in which entities change place. All leave before any arrives, so swaps work,
 * and those that enter one container keep their order. After a refusal, the world must be thrown away.
 */
export function relocate(world: World, moves: readonly Relocation[]): PlacementRefusal | undefined {
  const lone = moves.length === 1 && moves[0]!.entity === undefined ? moves[0] : undefined;
  if (lone?.container.kind === 'board' && world.spot(lone.row).container === lone.container.id)
    return lone.container.slide(world, lone);

  for (const { row } of moves) world.containerOf(row).lift(world, row);
  for (const { row, entity } of moves) if (entity !== undefined) world.set('entities', row, entity);
  if (moves.length === 1) return moves[0]!.container.admit(world, moves);

  const byContainer = new Map<string, Relocation[]>();
  for (const move of moves) fileUnder(byContainer, move.container.id, move);
  for (const together of byContainer.values()) {
    const refused = together[0]!.container.admit(world, together);
    if (refused) return refused;
  }
  return undefined;
}
