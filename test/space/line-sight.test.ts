import fc from 'fast-check';
import { expect, it } from 'vitest';
import { graphLayout, hexLayout } from 'waygate';
import { lineSightFrom } from '../../src/space/line-sight';
import { drawn, fields, handWritten, hexBoards, pick } from './fixture';

it('lists, in reading order, the cells that a line reaches past no wall', () => {
  fc.assert(
    fc.property(fc.oneof(fields, hexBoards), fc.nat(), fc.nat(9), ({ layout, coords }, n, range) => {
      const from = pick(coords, n);
      const isSeen = (to) => layout.distance(from, to) <= range && layout.line(from, to).every(layout.contains);
      expect(lineSightFrom(layout, from, range)).toEqual(coords.filter(isSeen));
    }),
  );
});

it('keeps the answers and orders that stored games rest on', () => {
  const pinched = drawn(['.#', '#.'], { diagonals: true, cutCorners: true });
  expect(lineSightFrom(pinched, [1, 1], 1).join(' ')).toBe('0,0 1,1');
  expect(lineSightFrom(handWritten(pinched), [1, 1], 1).join(' ')).toBe('1,1 0,0');
  const graph = graphLayout({ nodes: [...'abcd'], edges: [[...'cd'], [...'cb']], oneWay: [[...'ab']] });
  expect(lineSightFrom(graph, 'c', 2).join('')).toBe('cdba');
  expect(
    lineSightFrom(
      hexLayout({
        cells: [
          [0, 0],
          [1e9, 0],
        ],
      }),
      [0, 0],
      2e9,
    ),
  ).toEqual([[0, 0]]);
});
