import fc from 'fast-check';
import { expect, it } from 'vitest';
import { arbitrateClaims, cheapestPath, reachable, resolveResourceTransaction, squareLayout } from 'waygate';
import { boards, pick, roll } from './fixture';

const row = squareLayout({ width: 20_000, height: 1 });
const furthest = (range, price) => reachable(row, { start: [0, 0], range, cost: () => price }).at(-1);

it.each([
  [3, 0.2, 15, 3],
  [0.3, 0.1, 3, 0.3],
  [5 / 3, 1 / 3, 5, expect.closeTo(5 / 3, 12)],
  [1000, 0.1, 10_000, 1000],
  [3 - 1e-12, 0.2, 14, 2.8],
  [3e15 - 1, 1e15, 2, 2e15],
  [3e-12, 1e-12, 3, 3e-12],
])('a range of %d at %d a step covers %d steps', (range, price, steps, cost) => {
  expect(furthest(range, price)).toEqual({ coord: [steps, 0], cost });
});

it('allows for rounding in a range of steps, and in minCost', () => {
  expect(reachable(row, { start: [0, 0], range: 0.6 / 0.2 })).toHaveLength(4);
  expect(cheapestPath(row, { start: [0, 0], goal: [3, 0], cost: () => 0.3, minCost: 0.1 * 3 }).cost).toBe(0.9);
  expect(() => cheapestPath(row, { start: [0, 0], goal: [3, 0], cost: () => 0.2999, minCost: 0.3 })).toThrow(/minCost/);
});

it('searches in tenths as it does in whole numbers', () => {
  fc.assert(
    fc.property(boards, fc.nat(), fc.nat(20), ({ layout, coords }, n, range) => {
      const start = pick(coords, n);
      const within = (unit) =>
        reachable(layout, { start, range: range / unit, cost: (from, to) => roll(5, n, from, to) / unit });
      const byKey = (found, unit) => new Map(found.map(({ coord, cost }) => [layout.key(coord), cost / unit]));
      expect(byKey(within(10), 1)).toEqual(byKey(within(1), 10));
    }),
  );
});

it('grants claims and pays amounts in tenths as in whole numbers', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { minLength: 1 }), fc.nat(1), (amounts, short) => {
      const balance = Math.max(0, amounts.reduce((sum, amount) => sum + amount) - short);
      const claim = (unit) =>
        arbitrateClaims(
          amounts.map((amount) => ({ needs: [{ key: 'gold', amount: amount / unit }] })),
          { room: () => balance / unit, contention: 'priority' },
        );
      const pay = (unit) =>
        resolveResourceTransaction(
          amounts.map((amount) => ({ account: 'gold', amount: -amount / unit })),
          () => ({ balance: balance / unit }),
        ).balances;
      expect(claim(10)).toEqual(claim(1));
      expect(pay(10)).toEqual(pay(1));
    }),
  );
});
