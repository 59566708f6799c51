import fc from 'fast-check';
import { graphLayout, hexLayout, squareLayout } from 'waygate';

/** A square board from rows of text, where `#` is a wall. */
export function drawn(rows, options = {}) {
  return squareLayout({
    width: rows[0].length,
    height: rows.length,
    isWall: ([x, y]) => rows[y][x] === '#',
    ...options,
  });
}

/** The same methods on another object, which the library cannot tell from a hand-written layout. */
export const handWritten = (layout) => ({ ...layout });

const box = (width, height) => Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
const side = fc.integer({ min: 1, max: 6 });
const walls = fc.uniqueArray(fc.integer({ min: 1, max: 35 }), { maxLength: 10 });
const moves = fc.constantFrom({}, { diagonals: true }, { diagonals: true, cutCorners: true });

export const squareBoards = fc.tuple(side, side, walls, moves).map(([width, height, ids, options]) => {
  const isWall = ([x, y]) => ids.includes(y * width + x);
  const coords = box(width, height).filter((cell) => !isWall(cell));
  return { layout: squareLayout({ width, height, isWall, ...options }), coords };
});

/** Square boards large enough for long paths, from empty to crowded. Some are long and thin. */
export const fields = fc
  .tuple(
    fc.constantFrom([1, 9], [2, 150], [150, 4], [13, 11], [24, 24]),
    fc.constantFrom(0, 1, 5, 15, 35),
    moves,
    fc.nat(),
  )
  .map(([[width, height], percent, options, seed]) => {
    const dice = fc.sample(fc.noBias(fc.nat(99)), { seed, numRuns: width * height });
    const isWall = ([x, y]) => x + y > 0 && dice[y * width + x] < percent;
    const coords = box(width, height).filter((cell) => !isWall(cell));
    return { layout: squareLayout({ width, height, isWall, ...options }), coords };
  });

export const hexBoards = fc.tuple(side, side, walls).map(([width, height, ids]) => {
  const coords = box(width, height)
    .filter((_, id) => !ids.includes(id))
    .map(([q, r]) => [q - 2, r - 3]);
  return { layout: hexLayout({ cells: coords }), coords };
});

const NODES = ['', '__proto__', 'constructor', 'a', 'b', 'c', 'd', 'e'];
const links = fc.array(fc.shuffledSubarray(NODES, { minLength: 2, maxLength: 2 }), { maxLength: 9 });

export const graphBoards = fc
  .tuple(links, links)
  .map(([edges, oneWay]) => ({ layout: graphLayout({ nodes: NODES, edges, oneWay }), coords: NODES }));

/** A library layout of any kind, and every coordinate in it. */
export const boards = fc.oneof(squareBoards, hexBoards, graphBoards);

export const pick = (items, n) => items[n % items.length];

/** A number from 0 to `sides - 1` that depends only on the values. */
export function roll(sides, ...values) {
  let hash = 7;
  for (const char of JSON.stringify(values)) hash = (hash * 31 + char.charCodeAt(0)) % 1_000_003;
  return hash % sides;
}

/** A textbook Dijkstra over `neighbors`: the least cost of each key that can be reached. */
export function leastCosts(layout, start, cost, isBlocked = () => false) {
  const settled = new Map();
  const open = [{ coord: start, spent: 0 }];
  while (open.length > 0) {
    const { coord, spent } = open.sort((a, b) => a.spent - b.spent).shift();
    if (settled.has(layout.key(coord)) || spent === Infinity) continue;
    settled.set(layout.key(coord), spent);
    for (const to of layout.neighbors(coord))
      if (!isBlocked(to)) open.push({ coord: to, spent: spent + cost(coord, to) });
  }
  return settled;
}

/** What a path costs, or NaN if one of its steps is not to a neighbour. */
export function costOf(layout, start, path, cost) {
  return path.reduce((sum, to, i) => {
    const from = i === 0 ? start : path[i - 1];
    return layout.neighbors(from).some((next) => layout.key(next) === layout.key(to)) ? sum + cost(from, to) : NaN;
  }, 0);
}
