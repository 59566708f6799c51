import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, graphLayout, hasLineOfSight, hexLayout, squareLayout, visibleFrom, worldLayout } from 'waygate';
import { numberingOf } from '../../src/space/numbering';
import { boards, drawn, fields, handWritten, pick, roll } from './fixture';

const cells = fc.tuple(fc.integer({ min: -12, max: 12 }), fc.integer({ min: -12, max: 12 }));
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

describe.each([
  ['square', squareLayout({ width: 1, height: 1, diagonals: true })],
  ['hex', hexLayout({ radius: 0 })],
])('a %s line', (_, layout) => {
  it('runs from end to end in single steps', () => {
    fc.assert(
      fc.property(cells, cells, (from, to) => {
        const line = layout.line(from, to);
        expect([line[0], line.at(-1), line.length]).toEqual([from, to, layout.distance(from, to) + 1]);
        for (let i = 1; i < line.length; i++) expect(layout.distance(line[i - 1], line[i])).toBe(1);
      }),
    );
  });

  it('is the same from either end and wherever it is translated', () => {
    fc.assert(
      fc.property(cells, cells, fc.tuple(fc.integer(), fc.integer()), (from, to, shift) => {
        const line = layout.line(from, to);
        expect(layout.line(to, from).reverse()).toEqual(line);
        expect(layout.line(plus(from, shift), plus(to, shift))).toEqual(line.map((cell) => plus(cell, shift)));
      }),
    );
  });
});

describe('sight', () => {
  it('is blocked by walls and opaque cells between the ends, but not at them', () => {
    const layout = drawn(['..#.', '....']);
    const isOpaque = ([x]) => x === 1;
    expect(hasLineOfSight(layout, { from: [0, 0], to: [3, 0] })).toBe(false);
    expect(hasLineOfSight(layout, { from: [0, 0], to: [2, 0] })).toBe(true);
    expect(hasLineOfSight(layout, { from: [0, 1], to: [3, 1] })).toBe(true);
    expect(visibleFrom(layout, { from: [0, 1], range: 9, isOpaque }).join(' ')).toBe('0,0 1,0 0,1 1,1');
  });

  it('is symmetric, and visibleFrom lists exactly what is in range and in sight', () => {
    const ranges = fc.constantFrom(0, 1, 2, 2.5, 4, 1e9);
    fc.assert(
      fc.property(boards, fc.nat(), ranges, fc.boolean(), ({ layout, coords }, n, range, isSmoky) => {
        const from = pick(coords, n);
        const isOpaque = isSmoky ? (coord) => roll(4, n, coord) === 0 : undefined;
        const sees = (a, b) => hasLineOfSight(layout, { from: a, to: b, isOpaque });
        for (const to of coords) expect(sees(from, to)).toBe(sees(to, from));
        const expected = coords.filter((to) => layout.distance(from, to) <= range && sees(from, to));
        expect(visibleFrom(layout, { from, range, isOpaque }).map(layout.key).sort()).toEqual(
          expected.map(layout.key).sort(),
        );
      }),
    );
  });

  it('works on hand-written layouts and in worlds', () => {
    const layout = drawn(['....', '.#..', '....']);
    const seen = visibleFrom(layout, { from: [0, 1], range: 3 });
    expect(visibleFrom(handWritten(layout), { from: [0, 1], range: 3 }).sort()).toEqual([...seen].sort());
    const world = worldLayout({ a: layout, b: layout });
    expect(visibleFrom(world, { from: at('b', [0, 1]), range: 3 })).toEqual(seen.map((cell) => at('b', cell)));
    expect(hasLineOfSight(world, { from: at('a', [0, 0]), to: at('b', [0, 0]) })).toBe(false);
  });

  it('looks only at cells that exist, however far apart', () => {
    const layout = hexLayout({
      cells: [
        [0, 0],
        [1, 0],
        [1e9, 1e9],
      ],
    });
    expect(visibleFrom(layout, { from: [0, 0], range: Infinity }).join(' ')).toBe('0,0 1,0');
  });

  it('sees nothing from a wall, and throws on bad options', () => {
    expect(visibleFrom(drawn(['#.']), { from: [0, 0], range: 1 })).toEqual([]);
    expect(() => visibleFrom(drawn(['.']), { from: [0, 0], range: -1 })).toThrow(/range/);
    expect(() => visibleFrom(drawn(['.']), { from: 'a', range: 1 })).toThrow(/two integers/);
  });
});

const text = (coords) => coords.map(String).sort();
const shade = (seed, sides) => (coord) => roll(101, seed, coord, coord) % sides === 0;

describe('sight on a grid', () => {
  const hexFields = fc.tuple(fc.nat(), fc.constantFrom(3, 8, 30)).map(([seed, sides]) => {
    const area = visibleFrom(hexLayout({ radius: 8 }), { from: [0, 0], range: 8 });
    const coords = area.filter((cell) => !shade(seed, sides)(cell));
    return { layout: hexLayout({ cells: coords }), coords };
  });

  it('is the same from either end, in both calls and on a copy, on large boards', () => {
    const ranges = fc.constantFrom(3, 7, Infinity);
    fc.assert(
      fc.property(
        fc.oneof(fields, hexFields),
        fc.nat(),
        ranges,
        fc.boolean(),
        ({ layout, coords }, n, range, smoke) => {
          const from = pick(coords, n);
          const isOpaque = smoke ? shade(n, 7) : undefined;
          const near = coords.filter((to) => layout.distance(from, to) <= range);
          const seen = visibleFrom(layout, { from, range, isOpaque });
          expect(seen).toEqual(near.filter((to) => hasLineOfSight(layout, { from, to, isOpaque })));
          expect(seen).toEqual(near.filter((to) => hasLineOfSight(layout, { from: to, to: from, isOpaque })));
          expect(text(visibleFrom(handWritten(layout), { from, range, isOpaque }))).toEqual(text(seen));
        },
      ),
      { numRuns: 200 },
    );
  });

  const square = squareLayout({ width: 13, height: 13 });
  const hex = hexLayout({ radius: 7 });
  it.each([
    ['a mirrored square', square, [6, 6], ([x, y]) => [12 - x, y]],
    ['a turned square', square, [6, 6], ([x, y]) => [12 - y, x]],
    ['a mirrored hex', hex, [0, 0], ([q, r]) => [r, q]],
    ['a turned hex', hex, [0, 0], ([q, r]) => [0 - r, q + r]],
  ])('is the same on %s map', (_, layout, centre, map) => {
    const all = visibleFrom(layout, { from: centre, range: 99 });
    fc.assert(
      fc.property(fc.nat(), fc.boolean(), (n, walls) => {
        const from = pick(all, n);
        const isOpaque = shade(n, 6);
        const before = visibleFrom(layout, { from, range: 9, walls, isOpaque: (cell) => isOpaque(map(cell)) });
        expect(text(visibleFrom(layout, { from: map(from), range: 9, walls, isOpaque }))).toEqual(
          text(before.map(map)),
        );
      }),
    );
  });

  it('passes a wall on either side of a line that runs between two cells', () => {
    expect(hasLineOfSight(drawn(['.#.', '...']), { from: [0, 0], to: [2, 1] })).toBe(true);
    expect(hasLineOfSight(drawn(['...', '.#.']), { from: [0, 1], to: [2, 0] })).toBe(true);
    expect(hasLineOfSight(drawn(['.#.', '.#.']), { from: [0, 0], to: [2, 1] })).toBe(false);
  });

  /** With none of the library's methods. Its line rounds ties away from the viewer. */
  const ownSquares = (layout) => ({
    neighbors: ([x, y]) => [
      [x, y - 1],
      [x + 1, y],
      [x, y + 1],
      [x - 1, y],
    ],
    contains: (cell) => layout.contains(cell),
    key: String,
    distance: (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]),
    line(a, b) {
      const n = Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), 1);
      const along = (i, k) => a[k] + Math.sign(b[k] - a[k]) * Math.round((Math.abs(b[k] - a[k]) * i) / n);
      return Array.from({ length: n + 1 }, (_, i) => [along(i, 0), along(i, 1)]);
    },
  });

  it('does not pass between two walls that touch at a corner', () => {
    const isWall = ([x, y]) => x + y === 4;
    const walled = squareLayout({ width: 6, height: 6, diagonals: true, cutCorners: true, isWall });
    const open = squareLayout({ width: 6, height: 6 });
    const all = visibleFrom(open, { from: [0, 0], range: 10 });
    const side = (far) => all.filter(([x, y]) => (far ? x + y > 4 : x + y < 4));
    for (const [layout, isOpaque] of [[walled], [open, isWall], [ownSquares(walled)]]) {
      for (const from of side(false)) {
        expect(visibleFrom(layout, { from, range: 10, isOpaque, walls: true }).filter(([x, y]) => x + y > 4)).toEqual(
          [],
        );
        expect(side(true).filter((to) => hasLineOfSight(layout, { from, to, isOpaque }))).toEqual([]);
      }
    }
  });

  it('is the same on hand-written squares whose line differs from its two ends', () => {
    fc.assert(
      fc.property(fc.nat(), (n) => {
        const layout = squareLayout({
          width: 9,
          height: 9,
          isWall: (cell) => `${cell}` !== '3,4' && shade(n, 5)(cell),
        });
        const look = { from: [3, 4], range: 7 };
        expect(text(visibleFrom(ownSquares(layout), look))).toEqual(text(visibleFrom(layout, look)));
      }),
    );
  });

  it('does not take hand-written hexes for squares', () => {
    const pair = hexLayout({
      cells: [
        [0, 1],
        [1, 0],
      ],
    });
    const own = { ...pair, line: (a, b) => pair.line(a, b) };
    expect(hasLineOfSight(own, { from: [0, 1], to: [1, 0] })).toBe(true);
  });

  it.each(['odd-rows', 'even-rows', 'odd-columns', 'even-columns'])(
    'has no blind pair in a rectangle of %s',
    (offset) => {
      for (const [width, height] of [
        [7, 7],
        [1, 6],
        [6, 1],
        [4, 9],
      ]) {
        const layout = hexLayout({ width, height, offset });
        const all = visibleFrom(layout, { from: [0, 0], range: 99, walls: true });
        expect(all).toHaveLength(width * height);
        for (const from of all) expect(visibleFrom(layout, { from, range: 99 })).toEqual(all);
      }
    },
  );

  it('lists the walls that are in view when asked, and none behind them', () => {
    const corridor = drawn(['######', '######', '....#.', '######']);
    expect(visibleFrom(corridor, { from: [0, 2], range: 9, walls: true }).join(' ')).toBe(
      '0,1 1,1 2,1 3,1 0,2 1,2 2,2 3,2 4,2 0,3 1,3 2,3 3,3',
    );
    expect(visibleFrom(ownSquares(corridor), { from: [1, 2], range: 1, walls: true }).join(' ')).toBe(
      '1,2 2,2 0,2 1,1 1,3',
    );
    const ring = hexLayout({ radius: 2, isWall: (cell) => `${cell}` === '1,0' || `${cell}` === '2,0' });
    const seen = visibleFrom(ring, { from: [0, 0], range: 9, walls: true });
    expect(seen.filter((cell) => !ring.contains(cell))).toEqual([[1, 0]]);
    expect(visibleFrom(hexLayout({ cells: [[0, 0]] }), { from: [0, 0], range: 9, walls: true })).toHaveLength(7);
  });

  it('sees down long crossing corridors, in reading order', () => {
    const cross = squareLayout({ width: 601, height: 601, isWall: ([x, y]) => x !== 300 && y !== 300 });
    const seen = visibleFrom(cross, { from: [300, 300], range: Infinity });
    expect([seen.length, seen[0], seen[300], seen.at(-1)]).toEqual([1201, [300, 0], [0, 300], [300, 600]]);
  });

  it('agrees with single lines far from the viewer too', () => {
    const isWall = (cell) => `${cell}` !== '0,0' && roll(9973, cell, cell) % 331 === 0;
    for (const layout of [squareLayout({ width: 140, height: 130, isWall }), hexLayout({ radius: 120, isWall })]) {
      const { size, copyOf } = numberingOf(layout);
      const all = Array.from({ length: size }, (_, id) => copyOf(id)).filter(layout.contains);
      for (const from of [[0, 0], all.at(-1)]) {
        const expected = all.filter((to) => hasLineOfSight(layout, { from, to }));
        expect(visibleFrom(layout, { from, range: Infinity }).join(' ')).toBe(expected.join(' '));
      }
    }
  });

  it('lists the same walls with and without a callback, and the same cells beside them', () => {
    fc.assert(
      fc.property(fc.oneof(fields, hexFields), fc.nat(), ({ layout, coords }, n) => {
        const look = { from: pick(coords, n), range: 40 };
        const seen = visibleFrom(layout, { ...look, walls: true });
        expect(visibleFrom(layout, { ...look, walls: true, isOpaque: () => false })).toEqual(seen);
        expect(seen.filter(layout.contains)).toEqual(visibleFrom(layout, look));
      }),
    );
  });

  it('gives the same cells by id', () => {
    fc.assert(
      fc.property(fc.oneof(boards, fields), fc.nat(), ({ layout, coords }, n) => {
        const { idOf, copyOf, visitSeen } = numberingOf(layout);
        const [from, isOpaque] = [pick(coords, n), shade(n, 5)];
        const seen = [];
        visitSeen(idOf(from), { range: 6, isOpaque: (id) => isOpaque(copyOf(id)) }, (id) => seen.push(copyOf(id)));
        expect(seen).toEqual(visibleFrom(layout, { from, range: 6, isOpaque }));
      }),
    );
  });

  it('survives a callback that looks too, or throws', () => {
    const layout = drawn(['.....', '.#.#.', '.....', '.#...']);
    const look = (isOpaque) => visibleFrom(layout, { from: [0, 0], range: 9, isOpaque });
    const plain = look();
    expect(look((from) => visibleFrom(layout, { from, range: 9 }).length === 0)).toEqual(plain);
    expect(() => look(([x, y]) => x + y > 3 && JSON.parse(''))).toThrow(SyntaxError);
    expect(look()).toEqual(plain);
  });
});

it('sees across a graph by any shortest way, whatever the order of its nodes', () => {
  const edges = ['ab', 'ac', 'bd', 'cd', 'be', 'df', 'fe'].map((pair) => [...pair]);
  for (const nodes of ['abcdef', 'fedcba', 'acbdef']) {
    const layout = graphLayout({ nodes: [...nodes], edges });
    const without = (dark) =>
      text(visibleFrom(layout, { from: 'a', range: 9, isOpaque: (node) => node === dark })).join('');
    expect([without('b'), without('c')]).toEqual(['abcdf', 'abcdef']);
  }
});

it('hexes whose coordinates need more than 32 bits are seen where they are', () => {
  const cells = [0, 1, 2].map((i): [number, number] => [2 ** 40 + i, -(2 ** 41)]);
  expect(visibleFrom(hexLayout({ cells }), { from: cells[0], range: 2 })).toEqual(cells);
});
