import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, bag, deck, hand, pile, queue, slots } from 'waygate';
import { spawnAll, table } from '../support/table';

const cards = (seed?) =>
  table(
    {
      containers: {
        deck: deck(),
        hand: hand('north', { capacity: 3 }),
        pile: pile(),
        bag: bag(),
        line: queue(),
        row: slots(['x', 'y', 'z']),
      },
      setup: (tx) => spawnAll(tx, [...'abcde'], 'deck'),
    },
    seed,
  );

describe('zone transfers', () => {
  test('a zone is entered and drawn from at its top', () => {
    const t = cards();
    t.play((tx) => expect(tx.draw('deck', 'hand', 2)).toEqual(['e', 'd']));
    expect([t.contents('deck'), t.contents('hand')]).toEqual([[...'abc'], [...'ed']]);
    expect(t.where('d')).toEqual(at('hand', 1));
  });

  test('a queue is first in, first out', () => {
    const t = cards();
    t.play((tx) => tx.draw('deck', 'line', 3));
    t.play((tx) => expect(tx.draw('line', 'pile', 2)).toEqual(['e', 'd']));
  });

  test('a bag is drawn from by the seed', () => {
    const drawn = (seed) => {
      const t = cards(seed);
      t.play((tx) => tx.draw('deck', 'bag', 5));
      expect(t.play((tx) => tx.draw('bag', 'pile', 5)).drewRandom).toBe(true);
      return t.contents('pile').join('');
    };
    expect(drawn('one')).toBe(drawn('one'));
    expect(new Set([...'12345678'].map(drawn)).size).toBeGreaterThan(5);
  });

  test('tutor, discard and insert at a position', () => {
    const t = cards();
    t.play((tx) => {
      tx.move('c', 'hand');
      tx.move('e', at('deck', 0));
      tx.move('a', at('deck', 3));
    });
    expect([t.contents('deck'), t.contents('hand')]).toEqual([[...'ebda'], ['c']]);
    expect(t.refusal((tx) => tx.move('a', at('deck', 4)))).toBe('invalid_location');
  });

  test('reorder takes each entity once, and shuffle keeps them all', () => {
    const t = cards();
    t.play((tx) => tx.reorder('deck', [...'caebd']));
    expect(t.contents('deck')).toEqual([...'caebd']);
    for (const ids of [[...'caeb'], [...'caebb'], 'caebd'])
      expect(t.refusal((tx) => tx.reorder('deck', ids))).toBe('invalid_order');
    const orders = [1, 2, 3].map(() => t.play((tx) => tx.shuffle('deck')) && t.contents('deck').join());
    expect(new Set(orders).size).toBe(3);
    expect(t.contents('deck').sort()).toEqual([...'abcde']);
  });

  test('a full or short zone refuses the whole draw', () => {
    const t = cards();
    expect(t.refusal((tx) => tx.draw('deck', 'hand', 4))).toBe('destination_blocked');
    expect(t.refusal((tx) => tx.draw('deck', 'pile', 6))).toBe('not_enough');
    for (const count of [-1, 1.5, '2', null])
      expect(t.refusal((tx) => tx.draw('deck', 'pile', count))).toBe('invalid_count');
  });

  test('an entity moves within a full zone', () => {
    const t = cards();
    t.play((tx) => tx.draw('deck', 'hand', 3));
    t.play((tx) => tx.move('e', 'hand'));
    expect(t.contents('hand')).toEqual([...'dce']);
  });

  test('slots are named, or filled from the first free one', () => {
    const t = cards();
    t.play((tx) => {
      tx.move('a', at('row', 'y'));
      tx.draw('deck', 'row', 2);
    });
    expect([...'eda'].map((id) => t.where(id).coord)).toEqual([...'xzy']);
    expect(t.refusal((tx) => tx.move('e', at('row', 'y')))).toBe('destination_blocked');
    expect(t.refusal((tx) => tx.move('e', at('row', 'w')))).toBe('invalid_location');
    expect(t.refusal((tx) => tx.move('b', 'row'))).toBe('destination_blocked');
  });
});

test('a list agrees with a plain array under any mix of spawns, moves and removals', () => {
  const edit = fc.tuple(fc.constantFrom('spawn', 'move', 'remove'), fc.nat(), fc.nat());
  fc.assert(
    fc.property(fc.array(fc.array(edit, { maxLength: 6 }), { maxLength: 8 }), (actions) => {
      const t = table({ containers: { pile: pile() } });
      const model: string[] = [];
      let made = 0;
      for (const edits of actions) {
        t.play((tx) => {
          for (const [kind, from, to] of edits) {
            const id = kind === 'spawn' ? `c${made++}` : model.splice(from % model.length, 1)[0];
            if (id === undefined) continue;
            const position = to % (model.length + 1);
            if (kind === 'remove') tx.remove(id);
            else tx[kind](kind === 'spawn' ? { id } : id, at('pile', position));
            if (kind !== 'remove') model.splice(position, 0, id);
          }
        });
        expect(t.contents('pile')).toEqual(model);
        expect(model.map((id) => t.where(id).coord)).toEqual([...model.keys()]);
      }
    }),
    { numRuns: 60 },
  );
});

test('a shuffle of many cards replaces whole pages, and its patches still hold', () => {
  const ids = Array.from({ length: 300 }, (_, i) => `c${i}`);
  const t = table({ containers: { deck: deck() }, setup: (tx) => spawnAll(tx, ids, 'deck') });
  expect(t.play((tx) => tx.shuffle('deck')).patches.length).toBeLessThan(60);
  expect(t.contents('deck').sort()).toEqual(ids.sort());
});

test('a change anywhere in a 10,000-card zone gives a few small patches', () => {
  const ids = Array.from({ length: 10_000 }, (_, i) => `c${i}`);
  const t = table({
    containers: { deck: deck(), line: queue() },
    setup(tx) {
      spawnAll(tx, ids, 'line');
      tx.draw('line', 'deck');
    },
  });
  const rules = [
    (tx) => tx.draw('line', 'deck'),
    (tx) => tx.move('c5000', 'deck'),
    (tx) => tx.move('c9999', at('line', 0)),
    (tx) => tx.spawn({ id: 'new' }, at('line', 4000)),
    (tx) => tx.remove('c7000'),
  ];
  for (const rule of rules) {
    const { patches } = t.attempt(rule);
    expect(patches.length).toBeLessThanOrEqual(10);
    expect(JSON.stringify(patches).length).toBeLessThan(2000);
  }
  const reloaded = JSON.parse(JSON.stringify(t.state));
  expect(ids.every((id) => t.game.entity(reloaded, id).id === id)).toBe(true);
});
