import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDelta, deck, pile } from 'waygate';
import { table } from '../support/table';

const IDS = ['a', 'b', 'c', 'd', 'e', 'f'];
const card = fc.record({ id: fc.constantFrom(...IDS), faceDown: fc.boolean() });
const write = fc.record({ card, kind: fc.constantFrom('put', 'put', 'take', 'flip', 'renew'), position: fc.nat(6) });

function run(tx, { card: { id, faceDown }, kind, position }) {
  const others = tx.contents('pile').filter((other) => other !== id).length;
  const place = { container: 'pile', coord: position % (others + 1) };
  if (kind === 'put' || kind === 'take') tx.move(id, kind === 'put' ? place : 'deck');
  else if (kind === 'flip') tx.update(id, (entity) => Object.assign(entity, { faceDown }));
  else {
    tx.remove(id);
    tx.spawn({ id, faceDown }, place);
  }
}

test('the patches of a partly hidden order follow from the two views, and from nothing else', () => {
  const t = table({
    containers: { pile: pile(), deck: deck() },
    setup(tx) {
      for (const [i, id] of IDS.entries()) tx.spawn({ id, faceDown: i % 3 === 0 }, 'pile');
    },
  });
  const fresh = (order) =>
    table({
      containers: { pile: pile(), deck: deck() },
      setup(tx) {
        for (const [i, id] of order.entries()) tx.spawn({ id: id ?? `hidden ${i}`, faceDown: id === null }, 'pile');
      },
    }).state;
  const orderIn = (state) => t.game.view(state, null).containers.pile.order;
  const orderPatches = (step) => t.game.delta(step, null).patches.filter(({ path }) => path.includes('/pile/order'));

  fc.assert(
    fc.property(fc.array(write, { minLength: 1, maxLength: 3 }), (writes) => {
      const step = t.attempt((tx) => {
        for (const item of writes) run(tx, item);
      });
      t.state = step.state;
      const rebuilt = { previous: fresh(orderIn(step.previous)), state: fresh(orderIn(step.state)) };
      expect(orderPatches(step)).toEqual(orderPatches(rebuilt));
      expect(applyDelta(t.game.view(step.previous, null), t.game.delta(step, null))).toEqual(
        t.game.view(step.state, null),
      );
    }),
  );
});
