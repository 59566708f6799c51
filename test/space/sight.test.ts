import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, hasLineOfSight, hexLayout, squareLayout, visibleFrom, worldLayout } from 'waygate';
import { boards, drawn, handWritten, pick, roll } from './fixture';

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
