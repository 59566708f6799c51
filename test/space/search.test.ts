import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cheapestPath, nearestReachablePath, reachable, shortestPath, squareLayout, worldLayout } from 'waygate';
import { boards, drawn, fields, handWritten, leastCosts, pick, roll } from './fixture';

const open = drawn(['...', '...', '...']);
const corners = { start: [0, 0], goal: [2, 2] };
const endless = {
  neighbors: (n) => [n + 1, n - 1],
  contains: () => true,
  key: String,
  distance: (a, b) => Math.abs(a - b),
  line: () => [],
};

describe('shortestPath', () => {
  it('leaves out the start, ends on the goal and breaks ties by neighbour order', () => {
    expect(shortestPath(open, corners).join(' ')).toBe('1,0 2,0 2,1 2,2');
    expect(shortestPath(open, { start: [1, 1], goal: [1, 1] })).toEqual([]);
  });

  it.each([
    [1, 0],
    [2, 0],
    [9, 9],
  ])('finds no way to a wall, past it or off the board: %i,%i', (...goal) => {
    expect(shortestPath(drawn(['.#.']), { start: [0, 0], goal })).toBeNull();
  });

  it('asks isBlocked at most once about a cell, and never about the start', () => {
    fc.assert(
      fc.property(boards, fc.nat(), fc.nat(), ({ layout, coords }, a, b) => {
        const [start, goal] = [pick(coords, a), pick(coords, b)];
        for (const search of [shortestPath, cheapestPath]) {
          const asked = [layout.key(start)];
          search(layout, { start, goal, isBlocked: (to) => asked.push(layout.key(to)) > 0 && roll(4, a, to) === 0 });
          expect(new Set(asked).size).toBe(asked.length);
        }
      }),
    );
  });

  it('finds no way to a blocked goal, and leaves a blocked start', () => {
    for (const layout of [open, handWritten(open)]) {
      expect(shortestPath(layout, { ...corners, isBlocked: (cell) => `${cell}` === '2,2' })).toBeNull();
      expect(shortestPath(layout, { ...corners, isBlocked: (cell) => `${cell}` === '0,0' })).toHaveLength(4);
    }
  });

  it('gives up on a walled-in goal without exploring the map', () => {
    const layout = squareLayout({ width: 200, height: 200, isWall: ([x, y]) => x + y === 396 });
    let asked = 0;
    expect(shortestPath(layout, { start: [0, 0], goal: [199, 199], isBlocked: () => ++asked < 0 })).toBeNull();
    expect(asked).toBeLessThan(20);
  });

  it('breaks ties as a search from the start alone does', () => {
    fc.assert(
      fc.property(fields, fc.nat(), fc.nat(), ({ layout, coords }, a, b) => {
        const [start, goal] = [pick(coords, a), pick(coords, b)];
        const isBlocked = (cell) => roll(11, a, cell) === 0;
        expect(shortestPath(layout, { start, goal, isBlocked })).toEqual(
          nearestReachablePath(layout, { start, qualifies: (cell) => `${cell}` === `${goal}`, isBlocked }),
        );
      }),
    );
  });

  it('may be started from a callback, and survives one that throws', () => {
    const expected = shortestPath(open, corners);
    const isBlocked = (start) => cheapestPath(open, { start, goal: [0, 0], cost: () => 1 }) === null;
    expect(shortestPath(open, { ...corners, isBlocked })).toEqual(expected);
    expect(() => shortestPath(open, { ...corners, isBlocked: () => JSON.parse('') })).toThrow(SyntaxError);
    expect(shortestPath(open, corners)).toEqual(expected);
  });

  it('is not misled by the marks of a search long past', () => {
    const [row, pair] = [drawn(['.....']), drawn(['..'])];
    shortestPath(row, { start: [0, 0], goal: [4, 0] });
    // Stamps come round again after this many searches.
    for (let i = 0; i < 21_843; i++) shortestPath(pair, { start: [0, 0], goal: [1, 0] });
    expect(shortestPath(row, { start: [0, 0], goal: [4, 0] })).toHaveLength(4);
  });

  it('skips neighbours that a hand-written layout does not contain', () => {
    expect(shortestPath({ ...endless, contains: (n) => n >= 0 && n < 9 && n !== 4 }, { start: 0, goal: 6 })).toBeNull();
  });

  it('searches an endless layout, up to a stated limit', () => {
    expect(shortestPath(endless, { start: 0, goal: -5000 })).toHaveLength(5000);
    expect(() => shortestPath(endless, { start: 0, goal: 0.5 })).toThrow(/2000000 coordinates/);
  });
});

describe('nearestReachablePath', () => {
  it('stops at the first cell that qualifies and is not blocked', () => {
    const search = (options) => nearestReachablePath(open, { start: [0, 0], ...options });
    expect(search({ qualifies: ([x]) => x === 0 })).toEqual([]);
    expect(search({ qualifies: ([x]) => x === 1, isBlocked: (cell) => `${cell}` === '1,0' }).join(' ')).toBe('0,1 1,1');
    expect(search({ qualifies: () => false })).toBeNull();
  });
});

describe('cheapestPath', () => {
  it('goes round dear ground', () => {
    const cost = (_, [x, y]) => (x === 1 && y < 2 ? 10 : 1);
    const { path, cost: spent } = cheapestPath(open, { start: [0, 0], goal: [2, 0], cost });
    expect([path.join(' '), spent]).toEqual(['0,1 0,2 1,2 2,2 2,1 2,0', 6]);
  });

  it('aims at the goal only when given minCost', () => {
    const layout = squareLayout({ width: 60, height: 60 });
    const stepsPriced = (minCost) => {
      let count = 0;
      const cost = () => Math.sign(++count);
      cheapestPath(layout, { start: [30, 30], goal: [55, 30], cost, minCost });
      return count;
    };
    expect(stepsPriced(1) * 10).toBeLessThan(stepsPriced(undefined));
  });

  it.each([-1, NaN, undefined, '2', 0.5])('throws on a cost of %s when minCost is 1', (price) => {
    expect(() => cheapestPath(open, { ...corners, cost: () => price, minCost: 1 })).toThrow(/cost gave/);
  });
});

describe('reachable', () => {
  it('lists what is in range, cheapest first, as a plain Dijkstra finds it', () => {
    fc.assert(
      fc.property(boards, fc.nat(), fc.nat(6), fc.boolean(), ({ layout, coords }, n, range, isWeighted) => {
        const start = pick(coords, n);
        const cost = isWeighted ? (from, to) => [0, 1, 2.5, Infinity][roll(4, n, from, to)] : undefined;
        const isBlocked = (coord) => roll(7, n, coord) === 0;
        const found = reachable(layout, { start, range, cost, isBlocked });
        const expected = [...leastCosts(layout, start, cost ?? (() => 1), isBlocked)].filter(
          ([, spent]) => spent <= range,
        );
        expect(new Map(found.map((reach) => [layout.key(reach.coord), reach.cost]))).toEqual(new Map(expected));
        expect(found.map((reach) => reach.cost)).toEqual(expected.map(([, spent]) => spent));
      }),
    );
  });
});

it('gives identical paths on library and hand-written layouts', () => {
  fc.assert(
    fc.property(boards, fc.nat(), fc.nat(), ({ layout, coords }, a, b) => {
      const [start, goal] = [pick(coords, a), pick(coords, b)];
      const isBlocked = (coord) => roll(9, a, coord) === 0;
      const cost = (from, to) => 1 + roll(2, b, from, to);
      const searches = (board) => [
        shortestPath(board, { start, goal, isBlocked }),
        nearestReachablePath(board, { start, qualifies: (coord) => roll(6, b, coord) === 0 }),
        cheapestPath(board, { start, goal, cost, minCost: 1, isBlocked }),
        reachable(board, { start, range: 3, cost }),
      ];
      expect(searches(handWritten(layout))).toEqual(searches(layout));
    }),
  );
});

it.each([
  [() => shortestPath(open, { ...corners, blocked: () => true }), /no option "blocked"/],
  [() => shortestPath(open, { start: [0, 0] }), /"goal"/],
  [() => shortestPath(open, { start: [0.5, 0], goal: [1, 1] }), /two integers/],
  [() => shortestPath({}, corners), /no method/],
  [() => cheapestPath(open, { ...corners, cost: 1 }), /"cost"/],
  [() => cheapestPath(open, { ...corners, minCost: 2 }), /Give "cost" too/],
  [
    () => worldLayout({ ...Array(1025).fill(squareLayout({ width: 1024, height: 1024 })) }),
    /may have 1073741824 cells/,
  ],
  [() => reachable(open, { start: [0, 0], range: NaN }), /"range"/],
])('names an author’s mistake: %#', (search, message) => {
  expect(search).toThrow(message);
});
