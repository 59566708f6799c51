import { expect, test } from 'vitest';
import { bag, deck, pile } from 'waygate';
import { spawnAll, table } from '../../support/table';

const ids = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/** A bag of 300, whose rows lie among those of `others` hidden cards. */
const largeBag = (others) =>
  table({
    containers: { bag: bag(), deck: deck(), table: pile() },
    setup(tx) {
      spawnAll(tx, ids('a', 150), 'bag');
      spawnAll(tx, ids('card', others), 'deck');
      spawnAll(tx, ids('b', 150), 'bag');
    },
  });

test('a large bag gives each of its entities equally often, and no other', () => {
  const t = largeBag(400);
  const counts = new Map(t.contents('bag').map((id) => [id, 0]));
  t.attempt((tx) => {
    for (let i = 0; i < 15_000; i++) {
      const id = tx.pick('bag');
      counts.set(id, counts.get(id) + 1);
    }
  });
  expect(counts.size).toBe(300);
  // Chi-squared with 299 degrees of freedom has a standard deviation of about 24.
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0);
  expect(Math.abs(chiSquared - 299)).toBeLessThan(96);
});

test('a draw from a large bag moves the generator on by the same, whatever else is hidden', () => {
  const after = (others) => largeBag(others).attempt((tx) => tx.draw('bag', 'table', 5)).state.random;
  expect(after(900)).toEqual(after(0));
  expect(after(12_000)).toEqual(after(0));
});
