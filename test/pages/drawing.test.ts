import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutGraph } from '../../src/pages/stage/graph-layout';
import { inCauseOrder } from '../../src/pages/stage/story';
import { monogram, nameOf, shown } from '../../src/pages/stage/text';

const range = (count) => Array.from({ length: count }, (_, i) => i);
const lattice = (side) =>
  range(side * side)
    .flatMap((i) => [i % side > 0 && [i, i - 1], i >= side && [i, i - side]])
    .filter(Boolean);
const gap = (points, a, b) => Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]);

test.each([
  ['a path', 8, range(7).map((i) => [i, i + 1])],
  ['a ring', 12, range(12).map((i) => [i, (i + 1) % 12])],
  ['a star', 7, range(6).map((i) => [0, i + 1])],
  ['a tree', 15, range(14).map((i) => [i + 1, i >> 1])],
  [
    'islands',
    7,
    [
      [0, 1],
      [1, 2],
      [3, 4],
    ],
  ],
  ['a lattice', 25, lattice(5)],
  ['a large lattice', 400, lattice(20)],
])('%s is laid out with short links and no node on another', (_name, count, links) => {
  const points = layOutGraph(count, links);
  const closest = range(count)
    .flatMap((a) => range(a).map((b) => gap(points, a, b)))
    .reduce((a, b) => Math.min(a, b));
  expect(closest).toBeGreaterThan(0.55);
  expect(Math.max(...links.map(([a, b]) => gap(points, a, b)))).toBeLessThan(1.7);
});

test('any graph gets finite positions', () => {
  const node = fc.nat(11);
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 40 }), (links) => {
      expect(layOutGraph(12, links).flat().filter(Number.isFinite)).toHaveLength(24);
    }),
  );
});

test('each event is followed by those it caused, however long the chain', () => {
  const events = (causes) => causes.map((cause, id) => ({ cause, event: id }));
  expect(inCauseOrder(events([null, null, 0, 1, 0, 2])).map(({ event }) => event)).toEqual([0, 2, 5, 4, 1, 3]);
  expect(inCauseOrder(events([null, ...range(50_000)]))).toHaveLength(50_001);
});

test('labels are short, and never blank', () => {
  expect(
    [
      { id: 'north-knight', owner: 'north' },
      { id: 'northern', owner: 'north' },
      { id: 'x', name: 'Imp' },
    ].map(nameOf),
  ).toEqual(['knight', 'northern', 'Imp']);
  expect(['knight', 'ruby-12', '', '7', '🐉'].map(monogram)).toEqual(['Kn', 'R12', '•', '7', '🐉']);
  expect([shown(''), shown('a\u202eb'), shown('🐉🐉🐉🐉', 3)]).toEqual(['""', 'a\\u202eb', '🐉🐉…']);
});
