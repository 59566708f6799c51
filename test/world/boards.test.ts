import { describe, expect, test } from 'vitest';
import { at, board, graphLayout, hexLayout, pile, slots, squareLayout } from 'waygate';
import { BIG, spawnAll, table } from '../support/table';

const square = squareLayout({ width: 4, height: 4, isWall: ([x, y]) => x === 3 && y === 0 });

describe.each([
  ['a library layout', square],
  ['a hand-written layout', { ...square }],
])('on %s', (_, layout) => {
  const field = (options?) =>
    table({
      containers: { field: board(layout, options), pile: pile() },
      setup(tx) {
        tx.spawn({ id: 'giant', footprint: BIG }, at('field', [0, 0]));
        tx.spawn({ id: 'scout' }, at('field', [3, 3]));
      },
    });
  const on = (x, y) => at('field', [x, y]);

  test('a footprint takes all of its cells, and may overlap where it was', () => {
    const t = field();
    expect(t.refusal((tx) => tx.move('scout', on(1, 1)))).toBe('destination_blocked');
    t.play((tx) => tx.move('giant', on(1, 1)));
    expect([on(0, 0), on(2, 2)].map((cell) => t.read().occupants(cell))).toEqual([[], ['giant']]);
    expect(t.contents('field')).toEqual(['giant', 'scout']);
  });

  test('walls and edges refuse an anchor or any part of a footprint', () => {
    const t = field();
    expect(t.refusal((tx) => tx.move('scout', on(3, 0)))).toBe('invalid_location');
    expect(t.refusal((tx) => tx.move('giant', on(2, 0)))).toBe('invalid_destination');
    expect(t.refusal((tx) => tx.move('giant', on(0, 3)))).toBe('invalid_destination');
    expect(t.refusal((tx) => tx.move('scout', 'field'))).toBe('invalid_location');
  });

  test('a cell holds its capacity, and any number of pieces that take no room', () => {
    const t = field({ capacity: 2 });
    t.play((tx) => {
      tx.spawn({ id: 'second' }, on(3, 3));
      spawnAll(tx, ['flag', 'smoke'], on(3, 3), { footprint: [] });
    });
    expect(t.read().occupants(on(3, 3))).toEqual(['flag', 'scout', 'second', 'smoke']);
    expect(t.refusal((tx) => tx.spawn({ id: 'third' }, on(3, 3)))).toBe('destination_blocked');
  });

  test('an update may grow a footprint only into free cells', () => {
    const t = field();
    const grow = (footprint) => (tx) => tx.update('scout', (scout) => Object.assign(scout, { footprint }));
    expect(
      t.refusal(
        grow([
          [0, 0],
          [-2, -2],
        ]),
      ),
    ).toBe('destination_blocked');
    expect(t.refusal(grow([[1, 0]]))).toBe('invalid_entity');
    t.play(
      grow([
        [0, 0],
        [-1, 0],
      ]),
    );
    expect(t.read().occupants(on(2, 3))).toEqual(['scout']);
  });

  test('a rider travels with its mount, and gets off by moving alone', () => {
    const t = field();
    t.play((tx) => tx.mount('scout', 'giant'));
    t.play((tx) => tx.move('giant', on(1, 2)));
    expect([t.where('scout'), t.read().mountOf('scout')]).toEqual([on(1, 2), 'giant']);
    expect(t.refusal((tx) => tx.mount('giant', 'scout'))).toBe('invalid_mount');
    expect(t.refusal((tx) => tx.move('scout', on(2, 2)))).toBe('destination_blocked');
    t.play((tx) => tx.move('scout', on(0, 2)));
    expect(t.read().mountOf('scout')).toBeUndefined();
  });

  test('a rider follows its mount into a zone, or drops where a removed mount stood', () => {
    const t = field();
    t.play((tx) => tx.mount('scout', 'giant'));
    expect(t.game.contents(t.attempt((tx) => tx.move('giant', 'pile')).state, 'pile')).toEqual(['giant', 'scout']);
    t.play((tx) => tx.remove('giant'));
    expect([t.where('scout'), t.read().mountOf('scout')]).toEqual([on(0, 0), undefined]);
    expect(t.refusal((tx) => tx.spawn({ id: 'other' }, on(0, 0)))).toBe('destination_blocked');
  });
});

test('equal coordinates on two boards are different cells', () => {
  const t = table({ containers: { a: board(hexLayout({ radius: 1 })), b: board(hexLayout({ radius: 1 })) } });
  t.play((tx) => {
    tx.spawn({ id: 'one' }, at('a', [-0, -1]));
    tx.spawn({ id: 'two' }, at('b', [0, -1]));
  });
  expect([t.where('one'), t.contents('b')]).toStrictEqual([at('a', [0, -1]), ['two']]);
});

test.each(['__proto__', 'constructor', 'prototype', '', 'a/b~c', '0', 'length'])(
  '%j works as an id, container, slot and node',
  (name) => {
    const t = table({
      containers: { [name]: slots([name]), map: board(graphLayout({ nodes: [name, 'b'], edges: [[name, 'b']] })) },
      portals: [{ id: name, from: at('map', name), to: at(name, name) }],
      setup: (tx) => tx.spawn({ id: name, [`${name}_`]: { [name]: 1 } }, at('map', 'b')),
    });
    t.play((tx) => tx.move(name, at('map', name)));
    expect(t.where(name)).toEqual(at(name, name));
    t.play((tx) => tx.remove(name));
    expect(t.entity(name)).toBeUndefined();
  },
);
