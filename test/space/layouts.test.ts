import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, graphLayout, hexLayout, squareLayout, worldLayout } from 'waygate';
import { numberingOf } from '../../src/space/numbering';
import { boards, drawn, handWritten } from './fixture';

const text = (cells) => cells.join(' ');

describe('squareLayout', () => {
  it('lists neighbours up, right, down, left, then the diagonals', () => {
    expect(text(drawn(['...', '...', '...']).neighbors([1, 1]))).toBe('1,0 2,1 1,2 0,1');
    const diagonal = drawn(['...', '...', '...'], { diagonals: true });
    expect(text(diagonal.neighbors([1, 1]))).toBe('1,0 2,1 1,2 0,1 2,0 2,2 0,2 0,0');
    expect(text(diagonal.neighbors([2, 0]))).toBe('2,1 1,0 1,1');
  });

  it('puts a diagonal neighbour at distance 1 only with diagonals', () => {
    expect(drawn(['..', '..'], { diagonals: true }).distance([0, 0], [1, 1])).toBe(1);
    expect(drawn(['..', '..']).distance([0, 0], [1, 1])).toBe(2);
  });

  it('cuts the corner of a wall only when asked', () => {
    const rows = ['.#.', '...', '...'];
    expect(text(drawn(rows, { diagonals: true }).neighbors([1, 1]))).toBe('2,1 1,2 0,1 2,2 0,2');
    expect(text(drawn(rows, { diagonals: true, cutCorners: true }).neighbors([1, 1]))).toBe(
      '2,1 1,2 0,1 2,0 2,2 0,2 0,0',
    );
  });

  it('reads isWall once for each cell', () => {
    let reads = 0;
    const layout = squareLayout({ width: 3, height: 2, isWall: () => ++reads === 2 });
    expect([layout.contains([1, 0]), text(layout.neighbors([0, 0])), reads]).toEqual([false, '0,1', 6]);
  });
});

describe('hexLayout', () => {
  it('makes a hexagon around the origin', () => {
    const layout = hexLayout({ radius: 2 });
    expect(numberingOf(layout).size).toBe(19);
    expect(text(layout.neighbors([0, 0]))).toBe('1,0 1,-1 0,-1 -1,0 -1,1 0,1');
    expect([layout.contains([2, -2]), layout.contains([2, 1]), layout.distance([-2, 0], [1, 1])]).toEqual([
      true,
      false,
      4,
    ]);
  });
});

describe('graphLayout', () => {
  it('walks edges both ways and oneWay edges forwards', () => {
    const layout = graphLayout({
      nodes: ['a', 'b', 'c', 'far'],
      edges: [
        ['a', 'b'],
        ['b', 'a'],
      ],
      oneWay: [['b', 'c']],
    });
    expect(['a', 'b', 'c'].map(layout.neighbors)).toEqual([['b'], ['a', 'c'], []]);
    expect([layout.distance('c', 'a'), layout.line('c', 'a')]).toEqual([2, ['c', 'b', 'a']]);
    expect([layout.distance('a', 'far'), layout.line('a', 'far')]).toEqual([Infinity, []]);
  });
});

describe('worldLayout', () => {
  it('keeps equal coordinates of different containers apart', () => {
    const world = worldLayout({ a: drawn(['..']), ['__proto__']: handWritten(drawn(['..'])) });
    const [here, there] = [at('a', [0, 0]), at('__proto__', [0, 0])];
    expect(world.key(here)).not.toBe(world.key(there));
    expect(world.neighbors(there)).toEqual([at('__proto__', [1, 0])]);
    expect([world.distance(here, there), world.line(here, there)]).toEqual([Infinity, []]);
    expect([here, at('b', [0, 0]), at('a', 'x'), null].map(world.contains)).toEqual([true, false, false, false]);
  });
});

describe('numbering', () => {
  it('gives each coordinate an id that leads back to it, and anything else -1', () => {
    fc.assert(
      fc.property(boards, ({ layout, coords }) => {
        const { idOf, coordOf } = numberingOf(layout);
        expect(coords.map((coord) => coordOf(idOf(coord)))).toEqual(coords);
        expect(Object.isFrozen(coordOf(0))).toBe(true);
        for (const bad of [null, undefined, 0, 'x', [0], [0.5, 0], ['0', '0'], [0, 0, 0], [99, 0], [2 ** 32, 0], {}]) {
          expect([idOf(bad), layout.contains(bad)]).toEqual([-1, false]);
        }
      }),
    );
  });

  it('numbers cells in reading order, and describes the board', () => {
    const square = numberingOf(drawn(['.#.', '...']));
    expect([square.idOf([1, 1]), square.idOf([1, 0])]).toEqual([4, -1]);
    expect(square.shape()).toEqual({ kind: 'square', width: 3, height: 2, walls: [[1, 0]] });
    expect(
      text(
        numberingOf(
          hexLayout({
            cells: [
              [0, 1],
              [5, 0],
              [-1, 0],
            ],
          }),
        ).shape().cells,
      ),
    ).toBe('-1,0 5,0 0,1');
  });

  it('has none for a copy of a layout', () => {
    expect(numberingOf(handWritten(drawn(['.'])))).toBeUndefined();
  });
});

it.each([
  [() => squareLayout({ width: 2, height: 2, diagonal: true }), /no option "diagonal"/],
  [() => squareLayout({ width: 0, height: 2 }), /width/],
  [() => squareLayout({ width: 1e6, height: 1e6 }), /may have/],
  [() => squareLayout({ width: 2, height: 2, cutCorners: true }), /Add diagonals/],
  [() => hexLayout({}), /either/],
  [() => hexLayout({ radius: 1, height: 2 }), /either/],
  [() => hexLayout({ width: 2 }), /height/],
  [() => hexLayout({ width: 2, height: 2, offset: 'rows' }), /odd-rows/],
  [() => hexLayout({ width: 1e6, height: 1e6 }), /may have/],
  [() => hexLayout({ radius: 1, isWall: () => true }), /no cells/],
  [() => hexLayout({ radius: 1e6 }), /may be/],
  [
    () =>
      hexLayout({
        cells: [
          [0, 0],
          [-0, 0],
        ],
      }),
    /twice/,
  ],
  [() => graphLayout({ nodes: ['a', 'a'], edges: [] }), /twice/],
  [() => graphLayout({ nodes: ['a'], edges: [['a', 'b']] }), /edges\[0\]/],
  [() => worldLayout({ cave: {} }), /"cave".*no method/],
  [() => drawn(['.']).line([0, 0], [1e9, 0]), /closer/],
])('names an author’s mistake: %#', (make, message) => {
  expect(make).toThrow(message);
});

it.each([
  ['odd-rows', '0,0 1,0 0,1 1,1 -1,2 0,2', undefined],
  ['even-rows', '0,0 1,0 -1,1 0,1 -1,2 0,2', undefined],
  ['odd-columns', '0,0 1,0 0,1 1,1 0,2 1,2', true],
  ['even-columns', '1,-1 0,0 1,0 0,1 1,1 0,2', true],
])('lays out a hex rectangle in %s', (offset, cells, flatTop) => {
  const shape = numberingOf(hexLayout({ width: 2, height: 3, offset })).shape();
  expect([shape.cells.join(' '), shape.flatTop]).toEqual([cells, flatTop]);
});
