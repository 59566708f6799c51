import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, board, locationKey, squareLayout } from 'waygate';
import { table } from '../../support/table';

const a = (x, y = 0) => at('a', [x, y]);
const range = (length) => Array.from({ length }, (_, i) => i);

/** Each of the `latches` is a plate and its doorway. */
function hall(layout, latches, portals: any[] = []) {
  const gateOf = ([plate, doorway], i) => [`g${i}`, { mode: 'latching', plates: [plate], doorway: [doorway] }];
  return table({
    containers: { a: board(squareLayout(layout)) },
    gates: Object.fromEntries(latches.map(gateOf)),
    portals,
    setup: (tx) => tx.spawn({ id: 'u', owner: 'north' }, a(0)),
  });
}

const routeTo = (t, goal) => t.game.route(t.state, 'u', goal);

function reach(t, steps) {
  let places;
  t.attempt((tx) => {
    places = tx.seen.reach('u', steps);
  });
  return places;
}

describe('among many plates', () => {
  // Forty plates in the third and fourth rows. The door of each is in the last two, behind a row of open floor.
  const vaults = range(40).map((i) => [a(i % 20, 2 + Math.floor(i / 20)), a(i % 20, 5 + Math.floor(i / 20))]);
  const room = () => hall({ width: 20, height: 7 }, vaults);

  test('a route heeds only the gates in its way', () => {
    const t = room();
    expect(routeTo(t, a(19, 4))).toHaveLength(23);
    expect(routeTo(t, a(19, 6))).toHaveLength(25);
    t.play((tx) => expect(tx.walk('u', a(19, 6))).toEqual({ arrived: true }));
  });

  test('reach stays within the limit over a short range', () => {
    expect(reach(room(), 7)).toHaveLength(34);
  });

  test('a route leaves shut the gate of a portal that would take the piece away', () => {
    const latches = range(10).map((i) => [a(i + 1, i === 0 ? 0 : 1), a(i, 2)]);
    const trap = { id: 'trap', from: a(12), to: a(0), gate: 'g0' };
    const t = hall({ width: 14, height: 3, isWall: ([x, y]) => x === 12 && y > 0 }, latches, [trap]);
    const route = routeTo(t, a(13));
    expect(route).toHaveLength(15);
    expect(route.map(({ to }) => to)).not.toContainEqual(a(1));
  });

  test('a route leaves shut the door at the exit of such a portal', () => {
    const latches = range(10).map((i) => [a(i + 1, i === 0 ? 0 : 1), a(i, 2)]);
    const trap = { id: 'trap', from: a(12), to: a(0, 2) };
    const t = hall({ width: 14, height: 3, isWall: ([x, y]) => x === 12 && y > 0 }, latches, [trap]);
    expect(routeTo(t, a(13))).toHaveLength(15);
  });

  test('a route that hangs on too many settings throws, whatever was asked before', () => {
    const latches = range(20).map((i) => [a(i, 1), a(21 + i)]);
    const t = hall({ width: 42, height: 2, isWall: ([x, y]) => y === 1 && x > 20 }, latches);
    const walkTo = (goal) => t.attempt((tx) => tx.walk('u', goal)).ok;
    for (const _ of range(2)) {
      expect(() => walkTo(a(41))).toThrow('more than 256 settings of the gates');
      expect([walkTo(a(23)), walkTo(a(20, 1))]).toEqual([true, true]);
    }
  });
});

test('routes and reach agree with a search of every cell in every setting', () => {
  const layout = { width: 5, height: 4 };
  const square = squareLayout(layout);
  const cells = range(20).map((i) => a(i % 5, Math.floor(i / 5)));
  const cell = fc.constantFrom(...cells.slice(1));

  function fewestSteps(latches) {
    const gatesAt = (place, part) =>
      latches.reduce((mask, latch, i) => (locationKey(latch[part]) === locationKey(place) ? mask | (1 << i) : mask), 0);
    const fewest = new Map();
    const queue = new Map([['start', { place: a(0), open: 0, steps: 0 }]]);
    for (const { place, open, steps } of queue.values()) {
      if (!fewest.has(locationKey(place))) fewest.set(locationKey(place), steps);
      for (const next of square.neighbors(place.coord).map((coord) => at('a', coord))) {
        const after = { place: next, open: open | gatesAt(next, 0), steps: steps + 1 };
        const key = `${locationKey(next)} ${after.open}`;
        if ((gatesAt(next, 1) & ~open) === 0 && !queue.has(key)) queue.set(key, after);
      }
    }
    return fewest;
  }

  const scene = fc.array(fc.tuple(cell, cell), { minLength: 5, maxLength: 7 });
  fc.assert(
    fc.property(scene, fc.nat(9), cell, (latches, steps, goal) => {
      const t = hall(layout, latches);
      const fewest = fewestSteps(latches);
      const near = [...fewest].filter(([, cost]) => cost > 0 && cost <= steps).map(([key]) => key);
      expect(reach(t, steps).map(locationKey)).toEqual(near);
      const route = routeTo(t, goal);
      expect(route?.length).toBe(fewest.get(locationKey(goal)));
      for (const step of route ?? []) t.play((tx) => tx.follow('u', step));
    }),
    { numRuns: 60 },
  );
});
