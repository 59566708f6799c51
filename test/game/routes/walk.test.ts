import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, board, cheapestPath, defineGame, hand, locationKey, reachable, squareLayout } from 'waygate';
import { BIG, table } from '../../support/table';

const a = (x, y = 0) => at('a', [x, y]);
const WALL = { wall: true };

function field(layout, more: any = {}, options = {}) {
  return table({
    ...more,
    containers: { a: board(squareLayout(layout), options), hand: hand('north') },
    setup(tx) {
      more.setup?.(tx);
      if (!tx.entity('u')) tx.spawn({ id: 'u', owner: 'north' }, a(0));
    },
  });
}

function ask(t, question) {
  let answer;
  t.attempt((tx) => {
    answer = question(tx);
  });
  return answer;
}
const reach = (t, range) => ask(t, (tx) => tx.seen.reach('u', range));
const routeTo = (t, goal) => t.game.route(t.state, 'u', goal);
const ROW = { width: 7, height: 1 };

describe('a large piece', () => {
  test('cannot squeeze diagonally between two walls', () => {
    const corners = ([x, y]) => Math.abs(x - y) === 2;
    const spawn = (tx) => tx.spawn({ id: 'u', owner: 'north', footprint: BIG }, a(0));
    const build = (tx) => [spawn(tx), tx.setTerrain(a(2, 0), WALL), tx.setTerrain(a(0, 2), WALL)];
    const layout = { width: 3, height: 3, diagonals: true };
    for (const t of [field({ ...layout, isWall: corners }, { setup: spawn }), field(layout, { setup: build })]) {
      expect(routeTo(t, a(1, 1))).toBeNull();
      expect(t.refusal((tx) => tx.follow('u', { kind: 'walk', to: a(1, 1) }))).toBe('illegal_step');
    }
    expect(routeTo(field(layout, { setup: spawn }), a(1, 1))).toHaveLength(1);
  });

  test('is as near to a piece on its east as to one on its west', () => {
    const setup = (tx) => [tx.spawn({ id: 'big', footprint: BIG }, a(1)), tx.spawn({ id: 'east' }, a(3, 1))];
    const t = field({ width: 4, height: 2 }, { setup });
    expect([t.read().distance('u', 'big'), t.read().distance('big', 'east')]).toEqual([1, 1]);
    expect(t.game.read(t.game.start({ seed: 's', edition: 1 })).distance('big', 'east')).toBe(3);
  });
});

describe('a route', () => {
  test('steps onto a two-way portal whose far end is the goal', () => {
    const portals = [{ id: 'p', from: a(1), to: a(3), bidirectional: true }];
    const t = field({ width: 5, height: 1 }, { portals, setup: (tx) => tx.spawn({ id: 'u' }, a(2)) });
    expect(routeTo(t, a(3))).toEqual([{ kind: 'walk', to: a(1), edgeId: 'p', restsAt: a(3) }]);
    expect(t.game.route(t.game.start({ seed: 's', edition: 1 }), 'u', a(3))).toHaveLength(2);
  });

  const flags = (count, allows?) =>
    field(
      { width: 12, height: 2, isWall: ([x]) => x === 10 },
      {
        portals: [
          ...Array.from({ length: count }, (_, i) => ({
            id: `f${i}`,
            from: a(i, 1),
            to: a(i),
            becomes: { [`f${i}`]: true },
          })),
          { id: 'exit', from: a(9), to: a(11), trigger: 'request', allows: allows ?? (() => false) },
        ],
      },
    );

  test('tells forms apart only by the fields that a portal reads', () => {
    let asked = 0;
    const never = (entity) => ++asked < 0 && entity.f0;
    expect(routeTo(flags(10, never), a(11))).toBeNull();
    expect(asked).toBe(1);
    const edges = routeTo(
      flags(10, ({ f2, f7 }) => f2 === true && f7 === true),
      a(11),
    ).flatMap(({ edgeId }) => edgeId ?? []);
    expect(edges).toEqual(['f2', 'f7', 'exit']);
    const indirect = ({ id }, world) => Object.keys(world.entity(id)).length === 5;
    expect(routeTo(flags(3, indirect), a(11))).toHaveLength(10 + 3);
  });

  test('stops clearly where portals tell too many forms apart', () => {
    const t = flags(10, (entity) => Object.keys(entity).length > 99);
    expect(() => routeTo(t, a(11))).toThrow('more than 256 forms');
  });

  test('presses every plate that a row of doors needs', () => {
    const door = (i) => [`g${i}`, { mode: 'latching', plates: [a(i, 1)], doorway: [a(10 + i)] }];
    const gates = Object.fromEntries(Array.from({ length: 8 }, (_, i) => door(i + 1)));
    const t = field({ width: 20, height: 2, isWall: ([x, y]) => y === 1 && x > 9 }, { gates });
    expect(routeTo(t, a(19))).toHaveLength(21);
  });
});

describe('reach', () => {
  test('lists each resting place once, cheapest first, through portals and over terrain', () => {
    const portals = [
      { id: 'hole', from: a(2), to: a(5) },
      { id: 'recall', from: a(1), to: 'hand', trigger: 'request' },
    ];
    const t = field(ROW, { portals, setup: (tx) => tx.setTerrain(a(4), { cost: 2 }) });
    expect([reach(t, 0), reach(t, 3)]).toEqual([[], [a(1), a(5), at('hand', 0), a(6)]]);
    expect(reach(t, 4).at(-1)).toEqual(a(4));
    expect(ask(t, (tx) => tx.seen.reach('ghost', 3))).toEqual([]);
    expect(() => reach(t, undefined)).toThrow('a range of 0 or more');
  });

  test('counts fifteen steps of 0.2 in a range of 3', () => {
    expect(reach(field({ width: 20, height: 1 }, {}, { terrain: { cost: 0.2 } }), 3)).toHaveLength(15);
  });

  test('follows the writes of the step so far', () => {
    const t = field(ROW);
    t.play((tx) => {
      const lengths = [() => {}, () => tx.spawn({ id: 'rock' }, a(4)), () => tx.setTerrain(a(2), WALL)].map((write) => {
        write();
        return tx.seen.reach('u', 9).length;
      });
      expect(lengths).toEqual([6, 3, 1]);
    });
  });

  test('tries a portal that starts anywhere once, unless the cell could matter', () => {
    let asked = 0;
    const recall = (allows) => field(ROW, { portals: [{ id: 'recall', from: 'a', to: 'hand', allows }] });
    expect(
      reach(
        recall(() => ++asked < 0),
        9,
      ),
    ).toHaveLength(6);
    expect(asked).toBe(1);
    const onTheFourth = [
      ({ id }, world) => world.locationOf(id).coord[0] === 3,
      (_, world) => world.occupants(a(3)).length > 0,
      (_, world) => world.state.spots[0][0].coord[0] === 3,
    ];
    for (const allows of onTheFourth) expect(routeTo(recall(allows), 'hand')).toHaveLength(4);
  });

  test('is searched once for a whole list of moves', () => {
    let asked = 0;
    const game: any = defineGame({
      id: 'march',
      version: 1,
      seats: ['north'],
      containers: { a: board(squareLayout({ width: 5, height: 5 })) },
      resources: { pace: { start: 1 } },
      portals: [{ id: 'shut', from: a(0), to: a(4), trigger: 'request', open: () => ++asked < 0 }],
      setup: (tx) => tx.spawn({ id: 'u', owner: 'north' }, a(0)),
      actions: (action) => ({
        march: action
          .choose('to', (seen) => seen.reach('u', 4))
          .run((tx, { to }) => {
            tx.pay({ pace: 1 });
            tx.walk('u', to);
          }),
      }),
    });
    expect([...game.moves(game.init(), 'north')]).toHaveLength(14);
    // Once for the options, and once with the pace paid.
    expect(asked).toBe(2);
  });
});

describe('a walk', () => {
  const walkTo = (t, goal) => {
    let result;
    t.play((tx) => {
      result = tx.walk('u', goal);
    });
    return [result.arrived, t.where('u')];
  };
  const fog = { fog: { sight: 1 } };

  test.each([
    ['a piece', { setup: (tx) => tx.spawn({ id: 'foe', owner: 'south' }, a(4)) }, a(3)],
    ['a wall', { setup: (tx) => tx.setTerrain(a(4), WALL) }, a(3)],
    ['a door', { gates: { door: { mode: 'latching', doorway: [a(4)] } } }, a(3)],
    ['a portal', { setup: (tx) => tx.openPortal({ id: 'pit', from: a(4), to: a(2) }) }, a(2)],
    ['a trap', { arrivals: [{ id: 'trap', at: a(4), run: (tx, { id }) => tx.remove(id) }] }, undefined],
  ])('stops at %s that was hidden, and does not fizzle', (_, more, end) => {
    const t = field(ROW, more, fog);
    expect(reach(t, 6)).toHaveLength(6);
    expect(walkTo(t, a(6))).toEqual([false, end]);
  });

  test('with no known route is refused freely, even where there is a way', () => {
    const t = field(ROW, { setup: (tx) => tx.setTerrain(a(3), WALL) }, fog);
    walkTo(t, a(6));
    walkTo(t, a(0));
    t.play((tx) => tx.setTerrain(a(3), null), 'south');
    for (const goal of [a(6), a(99)])
      expect(t.attempt((tx) => tx.walk('u', goal))).toMatchObject({ ok: false, code: 'no_route' });
    expect(t.attempt((tx) => tx.walk('u', a(1)), 'south')).toMatchObject({ ok: false, code: 'unknown_entity' });
  });

  test('sets off what lies on the way, pays tolls, and may end in a zone or where it began', () => {
    const t = field(ROW, {
      resources: { gold: { start: 0 } },
      arrivals: [{ id: 'coin', at: a(1), run: (tx) => tx.gain({ gold: 2 }) }],
      portals: [{ id: 'recall', from: a(3), to: 'hand', trigger: 'request', toll: { gold: 1 } }],
    });
    expect([walkTo(t, a(0)), walkTo(t, a(2)), walkTo(t, 'hand')]).toEqual([
      [true, a(0)],
      [true, a(2)],
      [true, at('hand', 0)],
    ]);
    expect(t.read().balance('gold', 'north')).toBe(1);
  });
});

describe('on random terrain', () => {
  const [width, height] = [6, 5];
  const scene = fc.record({
    costs: fc.array(fc.constantFrom(1, 1, 1, 0.5, 2, 3, Infinity), { minLength: 30, maxLength: 30 }),
    diagonals: fc.boolean(),
    range: fc.integer({ min: 1, max: 7 }),
    hole: fc.tuple(fc.integer({ min: 1, max: 29 }), fc.nat(29)),
  });
  const cellOf = (i) => a(i % width, Math.floor(i / width));
  const build = ({ costs, diagonals }, portals: any[] = []) => {
    const lay = (tx, cost, i) => i > 0 && tx.setTerrain(cellOf(i), cost === Infinity ? WALL : { cost });
    return field({ width, height, diagonals }, { portals, setup: (tx) => costs.map((cost, i) => lay(tx, cost, i)) });
  };
  const priceOf = (costs, [x, y]: any) => (x + y === 0 ? 1 : costs[y * width + x]);
  const spent = (costs, route) => route.reduce((sum, { to }) => sum + priceOf(costs, to.coord), 0);

  test('reach and routes agree with the searches on a layout that has those walls', () => {
    fc.assert(
      fc.property(scene, (given) => {
        const { costs, diagonals, range } = given;
        const t = build(given);
        const layout = squareLayout({ width, height, diagonals, isWall: (cell) => priceOf(costs, cell) === Infinity });
        const search = { start: [0, 0] as const, cost: (_, to) => priceOf(costs, to) };
        const expected = reachable(layout, { ...search, range }).map(({ coord }) => at('a', coord));
        expect(reach(t, range).map(locationKey).sort()).toEqual(expected.slice(1).map(locationKey).sort());
        const route = routeTo(t, a(5, 4));
        expect(route && spent(costs, route)).toBe(cheapestPath(layout, { ...search, goal: [5, 4] })?.cost ?? null);
      }),
    );
  });

  test('whatever reach offers is walked within the range, by the route that a fresh search gives', () => {
    fc.assert(
      fc.property(scene, (given) => {
        const t = build(given, [{ id: 'hole', from: cellOf(given.hole[0]), to: cellOf(given.hole[1]) }]);
        for (const goal of reach(t, given.range)) {
          const route = routeTo(t, goal);
          expect(spent(given.costs, route)).toBeLessThanOrEqual(given.range);
          const { events } = t.attempt((tx) => expect(tx.walk('u', goal)).toEqual({ arrived: true }));
          expect(events.filter(({ type }) => type === 'moved').map(({ to }) => to)).toEqual(route.map(({ to }) => to));
        }
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 40) },
    );
  });
});
