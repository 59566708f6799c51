import fc from 'fast-check';
import { applyPatches as applyWithImmer, enablePatches } from 'immer';
import { expect, test } from 'vitest';
import { applyDelta, liveView } from 'waygate';
import { frozenJson } from '../../src/base/json';
import { applyPatches, patchesBetween } from '../../src/base/patches';
import { diffJson } from '../../src/view/json-patch';

enablePatches();

// Few distinct items, each long enough to be worth keeping, so that lists have much in common.
const word = fc.constantFrom(...['a', 'b', 'c', 'd'].map((letter) => letter.repeat(150)));
const key = fc.constantFrom('a', 'b', 'z', '7', '10', 'a/~', '__proto__', 'constructor');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.array(word, { maxLength: 30, size: 'max' }),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));
const root = fc
  .record({ list: fc.array(word, { maxLength: 30, size: 'max' }), value })
  .map((fields) => frozenJson(fields, 'root'));
const text = JSON.stringify;

test('patches lead there and back, to the same order of keys, and Immer can apply them', () => {
  fc.assert(
    fc.property(root, root, (before, after) => {
      const { patches, inversePatches } = patchesBetween(before, after);
      expect(text(applyPatches(before, patches))).toBe(text(after));
      expect(text(applyPatches(after, inversePatches))).toBe(text(before));
      expect(text(frozenJson(applyWithImmer(before, patches), 'result'))).toBe(text(after));
    }),
    { numRuns: 500 },
  );
});

test('a delta leads there by copying or in place, and one that does not fit changes nothing', () => {
  fc.assert(
    fc.property(root, root, (before, after) => {
      const patches = [];
      diffJson(before, after, '', patches);
      const sorted = (view) => text(frozenJson(view, 'view'));
      expect(sorted(applyDelta(before, { patches }))).toBe(text(after));
      const live = liveView(before);
      expect(() => live.apply({ patches: [...patches, { op: 'remove', path: '/none' }] })).toThrow('does not fit');
      expect(sorted(live.view)).toBe(text(before));
      live.apply({ patches });
      expect(sorted(live.view)).toBe(text(after));
    }),
    { numRuns: 300 },
  );
});

test('a few insertions and removals anywhere in a long list take no more patches than that', () => {
  const long = Array.from({ length: 500 }, (_, i) => ({ i }));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(480), fc.boolean()), { maxLength: 12 }), (changes) => {
      const list = [...long];
      for (const [n, [index, adds]] of changes.entries())
        list.splice(index, adds ? 0 : 1, ...(adds ? [{ i: -n - 1 }] : []));
      const { patches } = patchesBetween(long, list);
      expect(patches.length).toBeLessThanOrEqual(changes.length);
      expect(text(patches).length).toBeLessThan(60 * changes.length + 3);
    }),
  );
});

test('cells of a grid with equal rows change one by one, and a reversed list is replaced whole', () => {
  const grid = Array.from({ length: 40 }, () => Array(40).fill(0));
  const marked = grid.map((row, y) => (y === 3 || y === 30 ? row.with(y, 1) : row));
  expect(patchesBetween(grid, marked).patches.map(({ path }) => path.join())).toEqual(['3,3', '30,30']);
  const numbers = [...Array(5000).keys()];
  expect(patchesBetween(numbers, numbers.toReversed()).patches).toMatchObject([{ op: 'replace', path: [] }]);
});

test('a live view edits its own copy of a record, and never what it was given', () => {
  const view = { pieces: { a: 1 } };
  const added = { x: 1 };
  const live = liveView<any>(view);
  live.apply({ patches: [{ op: 'add', path: '/pieces/b', value: added }] });
  const { pieces } = live.view;
  live.apply({ patches: [{ op: 'replace', path: '/pieces/b/x', value: 2 }] });
  expect(live.view.pieces).toBe(pieces);
  expect([pieces, view, added]).toEqual([{ a: 1, b: { x: 2 } }, { pieces: { a: 1 } }, { x: 1 }]);
});
