import { mistake, quote, requireKnownKeys } from '../../base/errors';
import { type LocationCoord, quickKey } from '../../space/location';
import type { Container } from '../../world/world';
import type { AnyDefinition, ConveyorDefinition } from '../api/definition';
import type { Catalogue } from './catalogue';
import { boardLocation, entriesOf, listOf, requireTypes } from './checks';

export interface Belt {
  readonly board: Container;
  readonly cells: readonly LocationCoord[];
  readonly keys: ReadonlySet<string | number>;
  readonly definition: ConveyorDefinition;
}

export interface Belts {
  readonly compileBelts: typeof compileBelts;
}

export function compileBelts(definition: AnyDefinition, catalogue: Catalogue): Map<string, Belt> {
  const belts = new Map<string, Belt>();
  for (const [id, belt] of entriesOf(definition.conveyors, 'conveyors')) {
    const what = `conveyor ${quote(id)}`;
    requireKnownKeys(belt, ['board', 'cells', 'directionAt'], what);
    requireTypes(belt, 'function', ['directionAt'], what, false);
    const cells = listOf(belt.cells, `cells of ${what}`).map(
      (coord) => boardLocation(catalogue, { container: belt.board, coord }, `a cell of ${what}`).coord,
    );
    if (cells.length === 0) throw mistake(`${what} has no cells. List those that it runs under.`);
    const board = catalogue.schema.containers.get(belt.board)!;
    belts.set(id, { board, cells, keys: new Set(cells.map(quickKey)), definition: belt });
  }
  return belts;
}
