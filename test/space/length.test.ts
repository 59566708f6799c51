import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, cheapestPath, hexLayout, squareLayout, withPortalNeighbors, worldLayout } from 'waygate';
import { costOf, drawn, fields, handWritten, pick, roll } from './fixture';

const length = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

describe('cheapestPath without cost', () => {
  it('finds a path as short as a search that prices each step by its length', () => {
    fc.assert(
      fc.property(fields, fc.nat(), fc.nat(), fc.nat(3), ({ layout, coords }, a, b, blocking) => {
        const isBlocked = blocking === 0 ? (cell) => roll(9, a, cell) === 0 : undefined;
        const options = { start: pick(coords, a), goal: pick(coords, b), isBlocked };
        const expected = cheapestPath(layout, { ...options, cost: length });
        const found = cheapestPath(layout, options);
        expect(cheapestPath(handWritten(layout), options)?.cost).toBe(found?.cost);
        if (expected === null) return void expect(found).toBeNull();
        expect(found.cost).toBeCloseTo(expected.cost, 9);
        expect(costOf(layout, options.start, found.path, length)).toBeCloseTo(found.cost, 9);
        expect(found.path.at(-1)).toEqual(expected.path.at(-1));
        expect(found.path.some((cell) => isBlocked?.(cell))).toBe(false);
      }),
    );
  });

  it('crosses open ground wider than one jump', () => {
    const plain = squareLayout({ width: 300, height: 300, diagonals: true });
    expect(cheapestPath(plain, { start: [299, 0], goal: [0, 200] }).cost).toBe(99 + 200 * Math.SQRT2);
  });

  it('finds no way from a wall, from off the board or between corners', () => {
    const layout = drawn(['.#', '#.'], { diagonals: true });
    for (const x of [0, 1, 2]) expect(cheapestPath(layout, { start: [x, 0], goal: [1, 1] })).toBeNull();
  });

  it('counts a hex step and a portal as 1, and a diagonal in a world as √2', () => {
    const world = worldLayout({ hex: hexLayout({ radius: 1 }), yard: drawn(['..', '..'], { diagonals: true }) });
    const layout = withPortalNeighbors(world, {
      state: {},
      entity: { id: 'hero' },
      edges: [{ id: 'gate', from: at('hex', [1, -1]), to: at('yard', [0, 0]) }],
      policy: { isActive: () => true, canTransit: () => true },
    });
    for (const minCost of [undefined, 1]) {
      const found = cheapestPath(layout, { start: at('hex', [0, 0]), goal: at('yard', [1, 1]), minCost });
      expect(found.cost).toBe(2 + Math.SQRT2);
    }
  });
});
