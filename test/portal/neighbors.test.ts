import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  at,
  cheapestPath,
  graphLayout,
  planPortalTransits,
  reachable,
  shortestPath,
  withPortalNeighbors,
  worldLayout,
} from 'waygate';
import { boards, costOf, drawn, handWritten, leastCosts, pick, roll } from '../space/fixture';

const row = drawn(['...#']);
const world = worldLayout({
  a: row,
  b: row,
  c: row,
  map: graphLayout({ nodes: ['inn', 'keep'], edges: [['inn', 'keep']] }),
});
const [a, b, c] = ['a', 'b', 'c'].map((container) => (x) => at(container, [x, 0]));
const entity = { id: 'hero' };
const yes = { isActive: () => true, canTransit: () => true };
const edge = (id, from, to, rest = {}) => ({ id, from, to, ...rest });
const through = (edges, policy = {}, state = {}) =>
  withPortalNeighbors(world, { state, entity, edges, policy: { ...yes, ...policy } });
const stairs = edge('stairs', a(2), b(0));

describe('release gates', () => {
  it('1: a shortest path crosses a directed portal only from its entrance to its exit', () => {
    expect(shortestPath(through([stairs]), { start: a(1), goal: b(1) })).toEqual([a(2), b(0), b(1)]);
    expect(shortestPath(through([stairs]), { start: b(1), goal: a(1) })).toBeNull();
  });

  it('2: a bidirectional portal is searchable in both directions', () => {
    const layout = through([{ ...stairs, bidirectional: true }]);
    expect(shortestPath(layout, { start: a(2), goal: b(0) })).toEqual([b(0)]);
    expect(shortestPath(layout, { start: b(0), goal: a(2) })).toEqual([a(2)]);
  });

  it('3: inactive and denied portals are not neighbours', () => {
    expect(through([stairs], { isActive: () => false }).neighbors(a(2))).toEqual([a(1)]);
    const downOnly = through([{ ...stairs, bidirectional: true }], {
      canTransit: (_, __, { to }) => to.container === 'b',
    });
    expect([downOnly.neighbors(a(2)), downOnly.neighbors(b(0))]).toEqual([[a(1), b(0)], [b(1)]]);
  });

  it('4: adapted destinations on boards, graphs and zones keep their container', () => {
    const edges = [
      edge('drop', a(0), { container: 'b' }),
      edge('road', a(0), at('map', 'inn')),
      edge('recall', a(0), { container: 'hand' }),
    ];
    const layout = through(edges, {
      destinationKind: (_, __, { id }) => (id === 'recall' ? 'zone' : 'board'),
      placeOnto: (_, __, { to }) => to.coord ?? [0, 0],
      insertInto: { mode: 'top' },
    });
    expect(layout.neighbors(a(0))).toEqual([a(1), b(0), at('map', 'inn'), at('hand', 0)]);
    expect(shortestPath(layout, { start: a(0), goal: at('map', 'keep') })).toEqual([
      at('map', 'inn'),
      at('map', 'keep'),
    ]);
    expect(shortestPath(layout, { start: a(1), goal: at('hand', 0) })).toEqual([a(0), at('hand', 0)]);
  });

  it('5: ordinary neighbours, then priority, then authored order settle equal paths', () => {
    const onward = [edge('x', a(1), c(2)), edge('y', b(0), c(2)), edge('z', b(2), c(2))];
    const fork = (priority) =>
      through([edge('first', a(0), b(0)), edge('second', a(0), b(2), { priority }), ...onward]);
    const ends = { start: a(0), goal: c(2) };
    const isBlocked = ({ container }) => container === 'a';
    expect(shortestPath(fork(-1), ends)).toEqual([a(1), c(2)]);
    expect(shortestPath(fork(0), { ...ends, isBlocked })).toEqual([b(0), c(2)]);
    expect(shortestPath(fork(-1), { ...ends, isBlocked })).toEqual([b(2), c(2)]);
  });

  it.each([
    ['barred', { canEnter: () => false }],
    ['full', { capacityAt: () => 0 }],
    [
      'short of room for the footprint',
      {
        occupiesAt: (_, [x, y]) => [
          [x, y],
          [x + 1, y],
        ],
        capacityAt: (_, { coord }) => 1 - coord[0],
      },
    ],
    ['too dear', { toll: () => ({ gold: 2 }), balance: () => 1 }],
    ['nowhere', { placeOnto: () => null }],
    ['a wall', { placeOnto: () => [3, 0] }],
    ['a zone with no insertion', { destinationKind: () => 'zone' }],
  ])('6: a blocked or invalid destination is excluded: %s', (_, policy) => {
    expect(through([stairs], policy).neighbors(a(2))).toEqual([a(1)]);
    expect(shortestPath(through([stairs], policy), { start: a(0), goal: b(0) })).toBeNull();
  });

  it('7: a duplicate destination is listed once, where it first appears', () => {
    const edges = [stairs, edge('chute', a(2), c(0)), edge('twin', a(2), b(0)), edge('hop', a(2), a(1))];
    expect(through(edges).neighbors(a(2))).toEqual([a(1), b(0), c(0)]);
  });

  it('8: a search of portals that form a cycle ends', () => {
    const layout = through([stairs, edge('back', b(0), a(2)), edge('loop', b(1), b(1))]);
    expect(shortestPath(layout, { start: a(0), goal: c(0) })).toBeNull();
    expect(reachable(layout, { start: a(0), range: Infinity })).toHaveLength(6);
  });

  it('9: a search changes nothing and does not replace planning', () => {
    const state = { room: 1 };
    const calls = [];
    const record = () => calls.push('called');
    const policy = { ...yes, capacityAt: ({ room }) => room, transform: record, commit: record, arrive: record };
    expect(shortestPath(through([stairs], policy, state), { start: a(2), goal: b(0) })).toEqual([b(0)]);
    expect([state, Object.isFrozen(state), calls]).toEqual([{ room: 1 }, false, []]);
    const plan = planPortalTransits({ room: 0 }, [{ entity, at: a(2) }], [stairs], policy);
    expect(plan).toMatchObject({ ok: false, code: 'destination_blocked' });
  });
});

describe('withPortalNeighbors', () => {
  it('throws at once on a malformed edge', () => {
    expect(() => through([edge('bad', a(0), at('b', [0.5, 0]))])).toThrow(/"to" of edge "bad"/);
    expect(() => through([stairs, stairs])).toThrow(/repeats the id/);
  });

  it('lets a payable toll through', () => {
    expect(through([stairs], { toll: () => ({ gold: 2 }), balance: () => 2 }).neighbors(a(2))).toEqual([a(1), b(0)]);
  });

  it.each([
    ['placeOnto', stairs, { placeOnto: () => [2, 0] }, b(2)],
    ['exitFor', stairs, { exitFor: () => c(1) }, c(1)],
    [
      'pick',
      edge('road', a(2), at('map', 'inn')),
      { destinationKind: () => 'zone', insertInto: { mode: 'slot', pick: () => 'keep' } },
      at('map', 'keep'),
    ],
  ])('finds an exit that %s has moved', (_, portal, policy, goal) => {
    // From a start with several neighbours, a search from the goal would run dry first.
    const hall = worldLayout({
      a: drawn(['....', '....']),
      b: row,
      c: row,
      map: graphLayout({ nodes: ['inn', 'keep'], edges: [] }),
    });
    const layout = withPortalNeighbors(hall, { state: {}, entity, edges: [portal], policy: { ...yes, ...policy } });
    expect(shortestPath(layout, { start: a(1), goal })).toEqual([a(2), goal]);
  });

  it('can wrap itself, zones included', () => {
    const policy = { ...yes, insertInto: { mode: 'top' } };
    const inner = through([edge('deploy', { container: 'hand' }, a(2))]);
    const outer = withPortalNeighbors(inner, {
      state: {},
      entity,
      edges: [edge('recall', c(0), { container: 'hand' }), stairs],
      policy,
    });
    expect(shortestPath(outer, { start: c(0), goal: b(0) })).toEqual([at('hand', 0), a(2), b(0)]);
  });
});

describe('on random worlds with portals', () => {
  const ends = fc.record({
    from: fc.nat(),
    to: fc.nat(),
    bidirectional: fc.boolean(),
    priority: fc.nat(1),
    reach: fc.nat(9),
  });
  const worlds = fc
    .tuple(fc.array(boards, { minLength: 1, maxLength: 3 }), fc.array(ends, { maxLength: 12 }), fc.nat(), fc.nat())
    .map(([parts, links, seed, other]) => {
      const places = parts.flatMap(({ coords }, i) => coords.map((coord) => at(`board ${i}`, coord)));
      const edges = links.map(({ from, to, reach, bidirectional, priority }, i) => {
        const entrance = pick(places, from);
        if (reach === 0) return edge(`${i}`, { container: entrance.container }, pick(places, to), { priority });
        return edge(`${i}`, entrance, pick(places, to), { bidirectional, priority });
      });
      const policy = {
        ...yes,
        isActive: (_, { id }) => roll(6, seed, id) > 0,
        capacityAt: (_, place) => roll(8, seed, place),
      };
      return {
        start: pick(places, seed),
        goal: pick(places, other),
        isBlocked: (place) => roll(12, other, place) === 0,
        cost: (from, to) => [2, 2, 2, 3, 7.5, Infinity][roll(6, seed, from, to)],
        baseOf: (adapt) =>
          worldLayout(Object.fromEntries(parts.map(({ layout }, i) => [`board ${i}`, adapt(layout, i)]))),
        wrap: (base) => withPortalNeighbors(base, { state: {}, entity, edges, policy }),
      };
    });
  const asIs = (layout) => layout;

  it('library, hand-written and mixed layouts give identical paths', () => {
    fc.assert(
      fc.property(worlds, ({ start, goal, isBlocked, cost, baseOf, wrap }) => {
        const searches = (layout) => [
          shortestPath(layout, { start, goal, isBlocked }),
          reachable(layout, { start, range: 5, isBlocked }),
          cheapestPath(layout, { start, goal, cost, isBlocked }),
        ];
        const expected = searches(wrap(baseOf(asIs)));
        expect(searches(wrap(baseOf((layout, i) => (i % 2 ? layout : handWritten(layout)))))).toEqual(expected);
        expect(searches(wrap(handWritten(baseOf(asIs))))).toEqual(expected);
        expect(searches(handWritten(wrap(baseOf(asIs))))).toEqual(expected);
      }),
    );
  });

  it('cheapestPath and shortestPath agree with a plain Dijkstra', () => {
    fc.assert(
      fc.property(worlds, ({ start, goal, isBlocked, cost, baseOf, wrap }) => {
        const layout = wrap(baseOf(asIs));
        const least = (price) => leastCosts(layout, start, price, isBlocked).get(layout.key(goal));
        expect(shortestPath(layout, { start, goal, isBlocked })?.length).toBe(least(() => 1));
        for (const minCost of [undefined, 2]) {
          const found = cheapestPath(layout, { start, goal, cost, minCost, isBlocked });
          expect(found?.cost).toBe(least(cost));
          if (found) expect(costOf(layout, start, found.path, cost)).toBe(found.cost);
        }
      }),
    );
  });

  it('the heuristic finds a short cut that lies away from the goal, in a copy of the layout too', () => {
    const road = worldLayout({ a: drawn(['.'.repeat(20)]) });
    const layout = withPortalNeighbors(road, { state: {}, entity, edges: [edge('warp', a(0), a(19))], policy: yes });
    for (const searched of [layout, { ...layout }, { ...road, neighbors: layout.neighbors }]) {
      const found = cheapestPath(searched, { start: a(2), goal: a(18), cost: () => 1, minCost: 1 });
      expect(found).toEqual({ path: [a(1), a(0), a(19), a(18)], cost: 4 });
    }
  });
});
