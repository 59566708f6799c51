import { expect, test } from 'vitest';
import { applyDelta } from 'waygate';

const apply = (view, ...patches) => applyDelta(view, { patches });

test('leaves the old view as it was, and shares what did not change', () => {
  const view = { a: { list: [1, 2] }, b: {} };
  const next = apply(view, { op: 'add', path: '/a/list/0', value: 0 }, { op: 'remove', path: '/a/list/2' });
  expect([view.a.list, next.a.list]).toEqual([
    [1, 2],
    [0, 1],
  ]);
  expect(next.b).toBe(view.b);
});

test('takes __proto__ as a name like any other', () => {
  const next = apply(
    { pieces: {} },
    { op: 'add', path: '/pieces/__proto__', value: { at: 1 } },
    { op: 'replace', path: '/pieces/__proto__/at', value: 2 },
  );
  expect(JSON.stringify(next)).toBe('{"pieces":{"__proto__":{"at":2}}}');
});

test.each([
  { op: 'add', path: '/__proto__/polluted', value: 1 },
  { op: 'add', path: '/constructor/prototype/polluted', value: 1 },
  { op: 'replace', path: '/missing', value: 1 },
  { op: 'remove', path: '/list/1' },
  { op: 'add', path: '/list/length', value: 0 },
  { op: 'move', path: '/list', from: '/x' },
  null,
])('throws on %j, which does not fit', (patch) => {
  expect(() => apply({ list: [1] }, patch)).toThrow(/does not fit this view/);
});
