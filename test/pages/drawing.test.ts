import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inCauseOrder } from '../../src/pages/replay/causes';
import { arrange } from '../../src/pages/stage/arrangement';
import { Cast } from '../../src/pages/stage/cast';
import { layOutGraph } from '../../src/pages/stage/graph-layout';
import { storyOf } from '../../src/pages/stage/story';
import { monogram, shown, words } from '../../src/pages/stage/text';
import { keep } from './games';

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
  expect(['northHand', 'deploy-raider', 'HP', '<b>', 'a b'].map(words)).toEqual([
    'North hand',
    'Deploy raider',
    'HP',
    '<b>',
    'a b',
  ]);
  expect(['knight', 'ruby-12', '', '7', '🐉'].map(monogram)).toEqual(['Kn', 'R12', '•', '7', '🐉']);
  expect([shown(''), shown('a\u202eb'), shown('🐉🐉🐉🐉', 3)]).toEqual(['""', 'a\\u202eb', '🐉🐉…']);
});

const castWith = (presentation) => new Cast({ ...keep.outline(), presentation });

test('an entity is named from its name, its id or its kind', () => {
  const entities = [
    { id: 'north-knight-2', owner: 'north' },
    { id: 'northern', owner: 'north' },
    { id: 'x', name: 'Imp' },
    { id: 'a81f', kind: 'fireBolt' },
    { id: 'north-wolf-2', owner: 'north', kind: 'wolf' },
    { id: 'north-3', owner: 'north' },
  ];
  const names = entities.map((entity) => castWith({}).guise(entity).name);
  expect(names).toEqual(['Knight 2', 'Northern', 'Imp', 'Fire bolt', 'Wolf', 'North piece']);
});

test("an author's presentation is found by id, flag, name, kind and owner, in that order", () => {
  const cast = castWith({
    labels: { gem: 'Jewel', age: '' },
    glyphs: { king: '♛', gem: '💎', north: 'N' },
    colors: { ruby: 'red', north: '#123' },
  });
  expect(cast.guise({ id: 'ruby-1', kind: 'gem', worth: 2, age: 9 })).toMatchObject({
    name: 'Jewel',
    glyph: '💎',
    color: 'red',
    stats: [['worth', 2]],
  });
  expect(cast.guise({ id: 'n1', owner: 'north', king: true })).toMatchObject({ glyph: '♛', color: '#123' });
  expect(cast.guise({ id: 'n1', owner: 'north', king: false }).glyph).toBe('N');
});

test('a journey, and a run of unknown cards, are one sentence each', () => {
  const cell = (container, coord) => ({ container, coord });
  const draw = { type: 'drawn', id: null, from: { container: 'deck' }, to: { container: 'southHand' }, edgeId: null };
  const events = [
    { type: 'moved', id: 'knight', from: cell('field', [1, 0]), to: cell('field', [2, 0]), edgeId: null },
    { type: 'transit', id: 'knight', from: cell('field', [2, 0]), to: cell('cave', [0, 0]), edgeId: 'stairs' },
    draw,
    draw,
    { type: 'gate', gate: 'door', open: true },
  ];
  expect(storyOf(events, castWith({})).map(({ subject, rest }) => `${subject} ${rest}`)).toEqual([
    'Knight moves from Field 1,0 to Cave 0,0, by Stairs',
    '2 cards are drawn from Deck to South’s hand',
    'Door opens',
  ]);
});

test('boards are each placed once, and no row is wider than the room', () => {
  const size = fc.record({ columns: fc.integer({ min: 1, max: 16 }), rows: fc.integer({ min: 1, max: 16 }) });
  const pixels = fc.integer({ min: 200, max: 2000 });
  fc.assert(
    fc.property(fc.array(size, { minLength: 1, maxLength: 6 }), pixels, pixels, (sizes, width, height) => {
      const { rows, cells } = arrange(sizes, width, height);
      expect(rows.flat().sort()).toEqual(range(sizes.length));
      for (const row of rows) expect(row.reduce((sum, i) => sum + sizes[i].columns * cells[i], 0)).toBeLessThan(width);
    }),
  );
});

test.each(['showcase', 'duel', 'dungeon'])('the %s example needs no emoji font', async (name) => {
  const { presentation } = await import(`../../examples/${name}/presentation.ts`);
  for (const glyph of Object.values(presentation.glyphs)) expect(glyph).toMatch(/^[\u2190-\u27bf]$/);
});
