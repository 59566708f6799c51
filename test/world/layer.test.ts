import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pile } from 'waygate';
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

test('a store that keeps its reads answers as any other, through writes and snapshots', () => {
  const ids = Array.from({ length: 200 }, (_, i) => `card ${i}`);
  const { game, state } = table({
    containers: { pile: pile() },
    setup: (tx) => ids.map((id) => tx.spawn({ id }, 'pile')),
  });
  const row = fc.nat(260);
  const name = fc.constantFrom('entities', 'spots', 'visibility', 'cells', 'zones', 'terrain');
  const id = fc.constantFrom(...ids.slice(0, 4), 'ghost');
  const use = fc.oneof(
    fc.tuple(name, fc.oneof(row, fc.nat(2))).map((args) => (store) => store.get(...args)),
    id.map((id) => (store) => store.rowOf(id)),
    id.map((id) => (store) => store.setNamed('rowsById', id, null)),
    fc.nat(2).map((row) => (store) => store.set('entities', row, null)),
    fc.constant((store) => void store.snapshot()),
  );
  fc.assert(
    fc.property(fc.array(use, { minLength: 30 }), (uses) => {
      const answers = (store) => uses.map((use) => use(store));
      const open = () => new World(game.rules.schema, state);
      expect(answers(open().keepReads())).toEqual(answers(open()));
    }),
  );
});
