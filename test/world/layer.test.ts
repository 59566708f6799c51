import { expect, test } from 'vitest';
import { World } from '../../src/world/world';
import { table } from '../support/table';

test('a layer reads through, hides its writes until it is merged, and snapshots without changing anything', () => {
  const { game, state } = table({ containers: {}, vars: { round: 1 } });
  const world = new World(game.rules.schema, state);
  world.set('switches', 1, 1);
  world.set('switches', 2, 1);
  const layer = world.layer();
  layer.set('switches', 2, null);
  layer.set('switches', 3, 2);
  layer.setField('vars', { round: 2 });
  layer.setNamed('rowsById', 'ace', 7);
  const read = (store) => [store.filled('switches').sort(), store.field('vars').round, store.rowOf('ace')];

  expect(read(layer.layer())).toEqual([[1, 3], 2, 7]);
  expect(read(new World(game.rules.schema, layer.snapshot()))).toEqual([[1, 3], 2, 7]);
  expect(read(world)).toEqual([[1, 2], 1, null]);
  layer.merge();
  expect(read(world)).toEqual([[1, 3], 2, 7]);
  expect(world.base).toBe(state);
});
