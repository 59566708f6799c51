import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, board, hand, hexLayout, locationKey, squareLayout } from 'waygate';
import { BIG, table } from '../../support/table';

const a = (x, y = 0) => at('a', [x, y]);
const b = (x, y = 0) => at('b', [x, y]);

function corridor(portals, more: any = {}, height = 1) {
  const floor = () => board(squareLayout({ width: 6, height }));
  return table({
    containers: { a: floor(), b: floor(), hand: hand('north') },
    resources: { gold: { start: 2 } },
    portals: portals.map((portal, i) => ({ id: `e${i}`, ...portal })),
    ...more,
    setup(tx) {
      tx.spawn({ id: 'u', owner: 'north', kind: 'unit', ...more.vars?.fields }, a(0));
      more.setup?.(tx);
    },
  });
}

const routeTo = (t, goal) => t.game.route(t.state, 'u', goal);

function playOut(t, goal) {
  const route = routeTo(t, goal);
  for (const step of route) {
    t.play((tx) => tx.follow('u', JSON.parse(JSON.stringify(step))));
    expect(t.where('u')).toEqual(step.restsAt);
  }
  expect(t.where('u')).toMatchObject(typeof goal === 'string' ? { container: goal } : goal);
  return route;
}

describe('a route', () => {
  test('is empty at the goal, and null with no way or no such entity', () => {
    const t = corridor([]);
    expect([routeTo(t, a(0)), routeTo(t, 'a'), routeTo(t, b(0)), t.game.route(t.state, 'ghost', 'a')]).toEqual([
      [],
      [],
      null,
      null,
    ]);
    expect(routeTo(t, a(9))).toBeNull();
    expect(() => routeTo(t, 'attic')).toThrow('no container "attic"');
  });

  test('never claims to stop on B when A→B and B→C both fire on entry', () => {
    const t = corridor([
      { from: a(1), to: b(0) },
      { from: b(0), to: b(5) },
    ]);
    expect(routeTo(t, b(0))).toBeNull();
    expect(playOut(t, b(5))).toEqual([{ kind: 'walk', to: a(1), edgeId: 'e0', restsAt: b(5) }]);
  });

  test('names the second of A→B and A→C, and playing it takes that edge', () => {
    const t = corridor([
      { from: a(1), to: 'hand' },
      { from: a(1), to: b(3) },
    ]);
    expect(playOut(t, b(3))).toEqual([{ kind: 'walk', to: a(1), edgeId: 'e1', restsAt: b(3) }]);
  });

  test('is not blocked by the piece itself, however large', () => {
    const t = corridor([], { vars: { fields: { footprint: BIG } } }, 2);
    expect(playOut(t, a(4))).toHaveLength(4);
    expect(routeTo(t, a(5))).toBeNull();
  });

  test('goes through a hand, by request, in the form that it has there', () => {
    const t = corridor([
      { from: a(2), to: 'hand', becomes: { kind: 'card' } },
      { from: 'hand', to: b(0), allows: ({ kind }) => kind === 'card' },
    ]);
    expect(playOut(t, b(1)).map(({ kind }) => kind)).toEqual(['walk', 'walk', 'portal', 'walk']);
  });

  test('returns to a place in another form', () => {
    const t = corridor([
      { from: a(5), to: a(4), trigger: 'request', becomes: { kind: 'ghost' } },
      { from: a(1), to: b(0), allows: ({ kind }) => kind === 'ghost' },
    ]);
    expect(playOut(t, 'b')).toHaveLength(9);
  });

  test('adds up tolls, and takes a longer way that leaves enough', () => {
    const toll = { gold: 2 };
    const portals = [
      { from: a(0), to: a(4), trigger: 'request', toll },
      { from: a(5), to: b(0), toll },
    ];
    expect(playOut(corridor(portals), 'b')).toHaveLength(5);
    expect(playOut(corridor(portals, { resources: { gold: { start: 4 } } }), 'b')).toHaveLength(2);
  });

  test('ends on a loop of tolls, however full the purse', () => {
    const t = corridor([{ from: a(5), to: a(0), toll: { gold: 1 } }], { resources: { gold: { start: 1e12 } } });
    expect(routeTo(t, 'b')).toBeNull();
  });

  test('allows for a rider that a portal will not take', () => {
    const t = corridor([{ from: a(1), to: b(0), allows: ({ id }) => id === 'u' }], {
      setup: (tx) => tx.spawn({ id: 'rider' }, a(5)),
    });
    expect(routeTo(t, 'b')).toHaveLength(1);
    t.play((tx) => tx.mount('rider', 'u'));
    expect(routeTo(t, 'b')).toBeNull();
  });

  test('knows which gates the piece opens on its way, and which close behind it', () => {
    const gates = (mode) => ({ gates: { door: { mode, plates: [a(1)], doorway: [a(3)] } } });
    expect(playOut(corridor([], gates('latching')), a(5))).toHaveLength(5);
    expect(routeTo(corridor([], gates('automatic')), a(5))).toBeNull();
  });

  test('runs no transform and no arrival effect', () => {
    const fail = () => expect.unreachable();
    const t = corridor([{ from: a(1), to: b(0), transform: fail }], { arrivals: [{ id: 'trap', at: 'b', run: fail }] });
    expect(routeTo(t, b(2))).toHaveLength(3);
  });
});

test('follow refuses a step that is not legal', () => {
  const t = corridor([
    { from: a(1), to: b(0) },
    { from: a(1), to: b(1), open: () => false },
  ]);
  const refusal = (step) => t.refusal((tx) => tx.follow('u', step));
  for (const step of [
    null,
    {},
    { kind: 'portal' },
    { kind: 'walk', to: a(2) },
    { kind: 'walk', to: b(1) },
    { kind: 'walk', to: a(1), restsAt: a(1) },
  ]) {
    expect(refusal(step)).toBe('illegal_step');
  }
  expect(refusal({ kind: 'portal', edgeId: 'e0' })).toBe('unknown_edge');
  expect(refusal({ kind: 'walk', to: a(1), edgeId: 'e1' })).toBe('inactive');
});

describe('on random worlds', () => {
  const square = squareLayout({ width: 4, height: 3 });
  const cell = fc.oneof(
    fc.tuple(fc.nat(3), fc.nat(2)).map(([x, y]) => a(x, y)),
    fc.constantFrom(b(0, 0), b(1, 0), b(0, 1), b(-1, 0), b(0, -1), b(1, -1), b(-1, 1)),
  );
  const end = fc.oneof({ arbitrary: cell, weight: 5 }, fc.constant('hand'));
  const portal = fc.record(
    {
      from: end,
      to: end,
      bidirectional: fc.boolean(),
      trigger: fc.constantFrom('enter', 'request'),
      toll: fc.constant({ gold: 1 }),
      gate: fc.constant('door'),
      becomes: fc.constantFrom(
        { kind: 'card' },
        { kind: 'unit', footprint: null },
        {
          footprint: [
            [0, 0],
            [1, 0],
          ],
        },
      ),
      allows: fc.constant(({ kind }) => kind === 'unit'),
    },
    { requiredKeys: ['from', 'to'] },
  );
  const fromAnywhere = fc.record(
    { from: fc.constant('a'), to: end, allows: fc.constant(({ id }, world) => world.distance(id, 'p1') <= 1) },
    { requiredKeys: ['from', 'to'] },
  );
  const scene = fc.record({
    portals: fc
      .tuple(fc.array(portal, { minLength: 2, maxLength: 7 }), fc.array(fromAnywhere, { maxLength: 1 }))
      .map((lists) => lists.flat()),
    pieces: fc.uniqueArray(cell, { minLength: 4, maxLength: 6, selector: locationKey }),
    mode: fc.constantFrom('latching', 'automatic'),
    riding: fc.constantFrom('alone', 'mount', 'rider'),
    handWritten: fc.boolean(),
    goal: end,
  });

  function build({ portals, pieces: [plate, doorway, ...pieces], mode, riding, handWritten }) {
    return table({
      containers: {
        a: board(handWritten ? { ...square } : square),
        b: board(hexLayout({ radius: 1 })),
        hand: hand('north'),
      },
      resources: { gold: { start: 2 } },
      gates: { door: { mode, plates: [plate], doorway: [doorway] } },
      portals: portals.map((rules, i) => ({ id: `e${i}`, ...rules })),
      setup(tx) {
        pieces.forEach((where, i) => {
          tx.spawn({ id: i === 0 ? 'u' : `p${i}`, owner: 'north', kind: 'unit' }, where);
        });
        if (riding !== 'alone') tx.mount(...(riding === 'mount' ? ['p1', 'u'] : ['u', 'p1']));
      },
    });
  }

  /** The fewest steps, by playing every legal step from every state that can be reached. */
  function fewestSteps(t, { portals, goal }) {
    const start = t.state;
    const edgeIds = portals.map((_, i) => `e${i}`);
    const layouts = { a: square, b: hexLayout({ radius: 1 }) };
    const onEntry = edgeIds.filter((_, i) => portals[i].trigger !== 'request');
    const seen = new Set();
    try {
      for (let ring = [start], steps = 0; ring.length > 0; steps++) {
        const next: any[] = [];
        for (t.state of ring) {
          const here = t.where('u');
          if (typeof goal === 'string' ? here.container === goal : locationKey(here) === locationKey(goal))
            return steps;
          const walks = (layouts[here.container]?.neighbors(here.coord) ?? []).map((coord) =>
            at(here.container, coord),
          );
          const options = [
            ...edgeIds.map((edgeId) => ({ kind: 'portal', edgeId })),
            ...walks.flatMap((to) => [undefined, ...onEntry].map((edgeId) => ({ kind: 'walk', to, edgeId }))),
          ];
          for (const option of options) {
            const { ok, state } = t.attempt((tx) => tx.follow('u', option));
            const key = ok && JSON.stringify([state.spots, state.entities, state.resources, state.switches]);
            if (ok && !seen.has(key) && seen.add(key)) next.push(state);
          }
        }
        ring = next;
      }
      return null;
    } finally {
      t.state = start;
    }
  }

  test('every route plays', () => {
    let played = 0;
    fc.assert(
      fc.property(scene, (given: any) => {
        const t = build(given);
        if (routeTo(t, given.goal)) played += playOut(t, given.goal).filter(({ edgeId }) => edgeId).length;
      }),
    );
    expect(played).toBeGreaterThan(30);
  });

  test('without tolls, a route is as short as trying every step finds', () => {
    fc.assert(
      fc.property(scene, (given: any) => {
        const free = { ...given, portals: given.portals.map(({ toll, ...rules }) => rules) };
        const t = build(free);
        expect(routeTo(t, free.goal)?.length ?? null).toBe(fewestSteps(t, free));
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 40) },
    );
  });
});

test('a walk cannot take a request portal in the same step', () => {
  const t = corridor([{ from: a(1), to: b(0), trigger: 'request' }]);
  expect(t.refusal((tx) => tx.follow('u', { kind: 'walk', to: a(1), edgeId: 'e0' }))).toBe('illegal_step');
});

test("a seat's route may end in a zone that it cannot see into, but not go through one", () => {
  const t = corridor([
    { from: a(1), to: 'hand' },
    { from: 'hand', to: b(0) },
  ]);
  const lengths = (seat) => ['hand', 'b'].map((goal) => t.game.route(t.state, 'u', goal, { seat })?.length);
  expect([lengths('north'), lengths('south')]).toEqual([
    [1, 2],
    [1, undefined],
  ]);
});

test('a callback that reads the state does not make a route forget a gate', () => {
  const t = table({
    containers: { a: board(squareLayout({ width: 6, height: 1 })) },
    gates: { door: { mode: 'latching', plates: [a(0)], doorway: [a(3)] } },
    portals: [{ id: 'shut', from: a(0), to: a(5), open: ({ state }) => state.outcome !== null }],
    setup: (tx) => tx.spawn({ id: 'u' }, a(1)),
  });
  expect(playOut(t, a(5))).toHaveLength(6);
});
