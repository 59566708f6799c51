import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bag, deck, hand, pile, queue } from 'waygate';
import { spawnAll, table } from '../../support/table';
import { eventsOf } from './fixture';

const ids = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}${i}`);
const cards = (left, used, containers = {}, seed = 'test') =>
  table(
    {
      containers: { deck: deck(), discard: pile(), hand: hand('north'), ...containers },
      setup(tx) {
        spawnAll(tx, ids('d', left), 'deck');
        spawnAll(tx, ids('u', used), 'discard');
      },
    },
    seed,
  );
const drawing =
  (count, to = 'hand') =>
  (tx) =>
    tx.draw('deck', to, count, { refill: 'discard' });

describe('a draw with a refill', () => {
  test('takes what is left first, refills only when it must, and loses no card', () => {
    fc.assert(
      fc.property(fc.nat(4), fc.nat(4), fc.nat(9), fc.constantFrom(deck, queue, bag), (left, used, count, kind) => {
        const t = cards(left, used, { deck: kind() });
        if (count > left + used) {
          expect(t.attempt(drawing(count))).toMatchObject({ ok: false, code: 'not_enough' });
          return;
        }
        const step = t.play(drawing(count));
        const isRefilled = count > left;
        expect(t.contents('hand').map((id) => id[0])).toEqual(ids('', count).map((_, i) => (i < left ? 'd' : 'u')));
        expect(t.contents('discard')).toEqual(isRefilled ? [] : ids('u', used));
        expect(t.contents('deck')).toHaveLength(left + (isRefilled ? used : 0) - count);
        expect(eventsOf(step, 'shuffled')).toHaveLength(isRefilled ? 1 : 0);
      }),
      { numRuns: 100 },
    );
  });

  test('shuffles, and tells another seat the same whatever comes of it', () => {
    const runs = ids('seed', 8).map((seed) => {
      const t = cards(0, 6, {}, seed);
      const step = t.play(drawing(2));
      return { hand: t.contents('hand').join(), told: JSON.stringify(t.game.delta(step, 'south')) };
    });
    expect(new Set(runs.map(({ hand }) => hand)).size).toBeGreaterThan(4);
    expect(new Set(runs.map(({ told }) => told)).size).toBe(1);
  });

  test('does not tell the hidden order of the refill', () => {
    const firsts = ids('seed', 12).map((seed) => {
      const t = cards(0, 4, { discard: deck() }, seed);
      t.play((tx) => tx.reveal(ids('u', 4)));
      return t.game.delta(t.play(drawing(1)), 'south').events[0].id;
    });
    expect(new Set(firsts).size).toBeGreaterThan(2);
  });

  test('may draw into the refill itself', () => {
    const t = cards(0, 3, { discard: pile({ capacity: 3 }) });
    t.play(drawing(2, 'discard'));
    expect([t.contents('deck').length, t.contents('discard').length]).toEqual([1, 2]);
  });

  test('is refused freely where the counts rule it out', () => {
    const blocked = { ok: false, code: 'destination_blocked' };
    expect(cards(2, 3, { deck: deck({ capacity: 2 }) }).attempt(drawing(3))).toMatchObject(blocked);
    expect(cards(2, 3, { hand: hand('north', { capacity: 2 }) }).attempt(drawing(3))).toMatchObject(blocked);
    const t = cards(1, 1);
    expect(t.refusal((tx) => tx.draw('deck', 'hand', 1, { refill: 'heap' }))).toBe('unknown_container');
    expect(() => t.attempt((tx) => tx.draw('deck', 'hand', 1, { refill: 'deck' }))).toThrow(/from itself/);
    expect(() => t.attempt((tx) => tx.draw('deck', 'hand', 1, { from: 'discard' }))).toThrow(/refill/);
  });
});
