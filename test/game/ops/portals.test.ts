import { describe, expect, test } from 'vitest';
import { at, board, deck, hand, ownerHand, pile, slots, squareLayout, zone } from 'waygate';
import { BIG, spawnAll, table } from '../../support/table';

const a = (x, y = 0) => at('a', [x, y]);
const b = (x, y = 0) => at('b', [x, y]);
const requests = (...ids) => ids.map((id) => ({ id }));

/** Two boards and some zones, with each piece named for the test and owned by north. */
function world(portals, pieces, more = {}) {
  const floor = () => board(squareLayout({ width: 5, height: 3 }));
  return table({
    containers: {
      a: floor(),
      b: floor(),
      northHand: hand('north'),
      southHand: hand('south'),
      deck: deck(),
      pile: pile(),
      keep: zone({ capacity: 2 }),
      row: slots(['x', 'y', 'z']),
    },
    resources: { gold: { start: 1 } },
    portals: portals.map((portal, i) => ({ id: `e${i}`, ...portal })),
    setup(tx) {
      for (const [id, where] of Object.entries(pieces)) tx.spawn({ id, owner: 'north', kind: 'unit' }, where);
    },
    ...more,
  });
}

function mounted(portals, pieces = {}) {
  const t = world(portals, { horse: a(0), rider: a(0, 1), ...pieces });
  t.play((tx) => tx.mount('rider', 'horse'));
  return t;
}

function report(t, asked, options?) {
  let result: any;
  t.play((tx) => {
    result = tx.tryTransit(asked, options);
  });
  return { passed: result.passed, rejected: Object.fromEntries(result.rejected.map(({ id, code }) => [id, code])) };
}

describe('a move that lands on a portal', () => {
  test('goes through, once, in one step', () => {
    const t = world([{ from: a(1), to: b(0), bidirectional: true }], { u: a(0) });
    expect(t.play((tx) => tx.move('u', a(1))).events.map(({ type }) => type)).toEqual(['moved', 'transit']);
    expect(t.where('u')).toEqual(b(0));
  });

  test.each([
    [{ open: () => false }, 'inactive'],
    [{ allows: ({ kind }) => kind === 'ghost' }, 'transit_denied'],
    [{ to: b(4) }, 'destination_blocked'],
    [{ toll: { gold: 2 } }, 'unaffordable'],
    [{ to: 'b', place: () => null }, 'invalid_destination'],
  ])('rests on the entrance if the portal refuses (%#), and an event says why', (rules, code) => {
    const t = world([{ from: a(1), to: b(0), ...rules }], { u: a(0), blocker: b(4) });
    expect(t.play((tx) => tx.move('u', a(1))).events[1]).toMatchObject({ type: 'rejected', id: 'u', code });
    expect([t.where('u'), t.read().balance('gold', 'north')]).toEqual([a(1), 1]);
    expect(t.refusal((tx) => tx.transit(requests('u')))).toBe(code);
  });

  test('takes the edge that it names, and leaves a request edge alone otherwise', () => {
    const t = world([{ from: a(1), to: b(0), trigger: 'request' }], { u: a(0) });
    expect(t.play((tx) => tx.move('u', a(1))).events).toHaveLength(1);
    t.play((tx) => tx.move('u', a(1), { edgeId: 'e0' }));
    expect(t.where('u')).toEqual(b(0));
  });

  test('is seen where it now stands by the rules of the portal', () => {
    const t = world([{ from: a(1), to: b(0), open: (w) => w.occupants(a(1)).length > 0 && w.state.vars !== null }], {
      u: a(0),
    });
    t.play((tx) => tx.move('u', a(1)));
    expect(t.where('u')).toEqual(b(0));
  });
});

describe('inputs that are easy to get wrong', () => {
  test('two routes of different lengths contest one cell', () => {
    const race = () =>
      world(
        [
          { from: a(0), to: b(4) },
          { from: a(1), to: b(1) },
          { from: b(1), to: b(4) },
        ],
        { u: a(0), v: a(1) },
      );
    expect(report(race(), requests('u', 'v'))).toEqual({ passed: [], rejected: { u: 'contested', v: 'contested' } });
    expect(report(race(), requests('v', 'u'), { contention: 'priority' })).toEqual({
      passed: ['u'],
      rejected: { v: 'contested' },
    });
  });

  test('a cycle holds up nobody else', () => {
    const t = world(
      [
        { from: a(0), to: b(0) },
        { from: b(0), to: a(0) },
        { from: a(1), to: b(1) },
      ],
      { u: a(0), v: a(1) },
    );
    expect(report(t, requests('u', 'v'))).toEqual({ passed: ['v'], rejected: { u: 'cycle' } });
  });

  test('two units at the ends of a two-way edge swap', () => {
    const t = world([{ from: a(0), to: b(0), bidirectional: true }], { u: a(0), v: b(0) });
    t.play((tx) => tx.transit(requests('u', 'v')));
    expect([t.where('u'), t.where('v')]).toEqual([b(0), a(0)]);
  });

  test('nobody lands on a unit that stayed', () => {
    const t = world(
      [
        { from: a(0), to: b(0), trigger: 'request' },
        { from: b(0), to: b(1), open: () => false },
      ],
      { u: a(0), v: b(0) },
    );
    expect(report(t, [{ id: 'u', edgeId: 'e0' }, { id: 'v' }]).rejected).toEqual({
      u: 'destination_blocked',
      v: 'inactive',
    });
  });

  test('one coin pays for one entrant, and only a winner is charged', () => {
    const toll = { gold: 1 };
    const t = world(
      [
        { from: a(0), to: b(0), toll },
        { from: a(1), to: b(1), toll },
      ],
      { u: a(0), v: a(1) },
    );
    expect(report(t, requests('u', 'v')).passed).toEqual([]);
    expect(t.read().balance('gold', 'north')).toBe(1);
    expect(report(t, requests('u', 'v'), { contention: 'priority' }).passed).toEqual(['u']);
    expect(['north', 'south'].map((seat) => t.read().balance('gold', seat))).toEqual([0, 1]);
  });

  test.each(['keep', at('keep', 0)])('a garrison with two two-way doors keeps its guests (%#)', (to) => {
    const t = world(
      [a(1), a(3)].map((from) => ({ from, to, bidirectional: true })),
      { u: a(0), v: b(0) },
    );
    t.play((tx) => tx.move('u', a(1)));
    t.play((tx) => tx.move('v', at('keep', 0)));
    expect(t.contents('keep')).toEqual(['v', 'u']);
    t.play((tx) => tx.transit([{ id: 'v', edgeId: 'e1' }]));
    expect(t.where('v')).toEqual(a(3));
  });

  test('a recalled card stays in hand, and any card there deploys on request', () => {
    const t = world(
      [
        { id: 'recall', from: a(1), to: ownerHand(), becomes: { kind: 'card' } },
        { id: 'deploy', from: ownerHand(), to: b(0), becomes: { kind: 'unit' } },
      ],
      { first: 'northHand', second: 'northHand', u: a(0) },
    );
    t.play((tx) => tx.move('u', a(1)));
    expect([t.where('u'), t.entity('u').kind]).toEqual([at('northHand', 2), 'card']);
    t.play((tx) => tx.transit([{ id: 'second', edgeId: 'deploy' }]));
    expect([t.where('second'), t.contents('northHand')]).toEqual([b(0), ['first', 'u']]);
  });

  test('a card that becomes 2×2 needs all four cells', () => {
    const t = world([{ from: 'northHand', to: 'b', becomes: { footprint: BIG } }], {
      card: 'northHand',
      other: b(1, 1),
    });
    const deploy = (to) => (tx) => tx.transit([{ id: 'card', edgeId: 'e0', to }]);
    for (const to of [b(0, 0), b(4, 0), b(2, 2)]) expect(t.refusal(deploy(to))).toBe('destination_blocked');
    for (const to of [a(0, 0), b(9, 9), 'b', undefined]) expect(t.refusal(deploy(to))).toBe('invalid_destination');
    t.play(deploy(b(2, 0)));
    expect(t.read().occupants(b(3, 1))).toEqual(['card']);
  });
});

describe('insertion', () => {
  const three = { u: a(0), v: a(1), w: a(2) };
  const from = [a(0), a(1), a(2)];

  test.each([
    [{ to: 'pile' }, 'pquvw'],
    [{ to: 'pile', insert: 'bottom' }, 'uvwpq'],
    [{ to: at('pile', 1) }, 'puvwq'],
    [{ to: at('pile', 9) }, 'pquvw'],
    [{ to: 'pile', place: ({ id }) => (id === 'v' ? 0 : 1) }, 'vpuwq'],
  ])('entities inserted together keep their transit order (%#)', (exit, order) => {
    const t = world([{ from, ...exit }], { p: 'pile', q: 'pile', ...three });
    t.play((tx) => tx.transit(requests('w', 'v', 'u')));
    expect(t.contents('pile').join('')).toBe(order);
  });

  test('first free slot seats as many as fit, around those that name theirs', () => {
    const portals = [
      { from: [a(0), a(1)], to: 'row' },
      { from: a(2), to: at('row', 'x') },
    ];
    const t = world(portals, three);
    t.play((tx) => tx.transit(requests('u', 'v', 'w')));
    expect(t.contents('row')).toEqual([...'wuv']);
    const crowded = world([{ from, to: 'row' }], { ...three, sitter: at('row', 'y') });
    expect(report(crowded, requests('u', 'v', 'w'), { contention: 'priority' })).toEqual({
      passed: ['u', 'v'],
      rejected: { w: 'contested' },
    });
  });

  test("a player's choice cannot override what the portal fixes", () => {
    const t = world(
      [
        { from: a(0), to: 'deck', insert: 'bottom' },
        { from: a(0), to: b(0) },
        { from: a(0), to: 'b', lands: (_e, _w, { coord }) => coord[1] === 0 },
      ],
      three,
    );
    const ask = (edgeId, to) => t.refusal((tx) => tx.transit([{ id: 'u', edgeId, to }]));
    expect([ask('e0', at('deck', 0)), ask('e1', b(1)), ask('e2', b(1, 1)), ask('e2', b(1))]).toEqual([
      'invalid_destination',
      'invalid_destination',
      'destination_blocked',
      undefined,
    ]);
  });
});

describe('forms', () => {
  test('transform runs once per hop, after becomes, and later hops see becomes', () => {
    const calls: string[] = [];
    const transform = (entity, edge) => {
      calls.push(`${edge.id} ${entity.kind}`);
      return { ...entity, hops: (entity.hops ?? 0) + 1 };
    };
    const t = world(
      [
        { from: a(0), to: b(0), becomes: { kind: 'ghost' }, transform },
        { from: b(0), to: 'pile', allows: ({ kind }) => kind === 'ghost', becomes: { kind: 'card' }, transform },
      ],
      { u: a(0) },
    );
    t.play((tx) => tx.transit(requests('u')));
    expect([calls, t.entity('u').hops]).toEqual([['e0 ghost', 'e1 card'], 2]);
  });

  test('becomes shares the fields that it leaves alone, and gives a frozen entity with sorted keys', () => {
    const becomes = JSON.parse('{ "kind": "card", "__proto__": { "cost": 2 }, "art": ["wings"] }');
    const t = world([{ from: a(0), to: 'pile', becomes }], { u: a(0) });
    t.play((tx) => tx.update('u', (u) => Object.assign(u, { scars: [1, 2] })));
    const before = t.entity('u');
    t.play((tx) => tx.transit(requests('u')));
    const after = t.entity('u');
    expect(JSON.stringify(after)).toBe(
      '{"__proto__":{"cost":2},"art":["wings"],"id":"u","kind":"card","owner":"north","scars":[1,2]}',
    );
    expect(after.scars).toBe(before.scars);
    expect([after, after.art].every(Object.isFrozen)).toBe(true);
  });

  test('back overrides a two-way portal in reverse', () => {
    const t = world(
      [{ from: a(0), to: 'pile', bidirectional: true, becomes: { kind: 'card' }, back: { becomes: { kind: 'unit' } } }],
      { u: a(0) },
    );
    const kinds = [1, 2].map(
      () => t.game.entity(t.play((tx) => tx.transit([{ id: 'u', edgeId: 'e0' }])).state, 'u').kind,
    );
    expect(kinds).toEqual(['card', 'unit']);
  });

  test.each([
    [{ id: 'other' }, 'id unchanged'],
    [{ footprint: BIG }, 'planning did not reserve'],
    [{ owner: 'west' }, 'is not a seat'],
    [{ hp: undefined }, 'JSON cannot hold'],
  ])("a transform that gives %o is an author's error", (fields, message) => {
    const t = world([{ from: a(0), to: b(0), transform: (entity) => ({ ...entity, ...fields }) }], { u: a(0) });
    expect(() => t.attempt((tx) => tx.transit(requests('u')))).toThrow(message);
    expect(t.where('u')).toEqual(a(0));
  });
});

describe('groups', () => {
  test('a mount takes its rider through, or neither goes', () => {
    const t = mounted([{ from: a(1), to: b(0) }]);
    t.play((tx) => tx.move('horse', a(1)));
    expect([t.where('rider'), t.read().mountOf('rider')]).toEqual([b(0), 'horse']);
    const barred = mounted([{ from: a(1), to: b(0), allows: ({ id }) => id === 'horse' }]);
    barred.play((tx) => tx.move('horse', a(1)));
    expect([barred.where('horse'), barred.where('rider')]).toEqual([a(1), a(1)]);
  });

  test("mount and rider return each to its owner's hand", () => {
    const t = mounted([{ from: a(1), to: ownerHand() }]);
    t.play((tx) => {
      tx.update('rider', (rider) => Object.assign(rider, { owner: 'south' }));
      tx.move('horse', a(1));
    });
    expect([t.contents('northHand'), t.contents('southHand')]).toEqual([['horse'], ['rider']]);
  });

  test('two cards of one hand may take different edges as a group', () => {
    const t = world(
      [
        { from: 'northHand', to: b(0) },
        { from: 'northHand', to: b(1) },
      ],
      {},
    );
    t.play((tx) => spawnAll(tx, ['p', 'q'], 'northHand'));
    expect(
      report(t, [
        { id: 'p', edgeId: 'e0', group: 'g' },
        { id: 'q', edgeId: 'e1', group: 'g' },
      ]).passed,
    ).toEqual(['p', 'q']);
  });

  test('tryTransit reports bad requests, which take their group with them', () => {
    const t = world([{ from: [a(0), a(1), a(2)], to: 'pile' }], { u: a(0), v: a(1), w: a(2) });
    expect(
      report(t, [{ id: 'ghost', group: 'g' }, { id: 'u', group: 'g' }, { id: 'v' }, { id: 'w', edgeId: 1 }, null]),
    ).toEqual({
      passed: ['v'],
      rejected: { ghost: 'unknown_entity', u: 'group_failed', w: 'invalid_request', undefined: 'unknown_entity' },
    });
  });
});

describe('riders', () => {
  test('come out with their mount when its form decides a later exit', () => {
    const place = ({ kind }) => (kind === 'ghost' ? [1, 1] : [3, 1]);
    const t = mounted([
      { from: a(1), to: a(2), becomes: { kind: 'ghost' } },
      { from: a(2), to: 'b', place },
    ]);
    t.play((tx) => tx.move('horse', a(1)));
    expect([t.where('horse'), t.where('rider')]).toEqual([b(1, 1), b(1, 1)]);
  });

  test('cannot ask for another portal or group than their mount', () => {
    const portals = [b(0), b(1)].map((to) => ({ from: [a(0), a(3)], to }));
    const horse = { id: 'horse', edgeId: 'e0' };
    expect(mounted(portals).refusal((tx) => tx.transit([horse, { id: 'rider', edgeId: 'e1' }]))).toBe(
      'invalid_request',
    );
    expect(report(mounted(portals), [{ ...horse, id: 'rider' }, horse]).passed).toEqual(['horse', 'rider']);
    const asked = [horse, { id: 'rider', edgeId: 'e0', group: 'g' }, { id: 'x', edgeId: 'e1', group: 'g' }];
    expect(report(mounted(portals, { x: a(3) }), asked).rejected).toEqual({
      rider: 'invalid_request',
      x: 'group_failed',
    });
  });

  test('that do not fit where a removed mount stood are removed or sent elsewhere, as the rule says', () => {
    const t = mounted([], { second: a(4) });
    t.play((tx) => tx.mount('second', 'horse'));
    const removing = (options) => t.attempt((tx) => tx.remove('horse', options));
    expect([removing({}).code, removing({ riders: {} }).code]).toEqual(['destination_blocked', 'invalid_location']);
    expect(t.game.contents(removing({ riders: 'remove' }).state, 'a')).toEqual([]);
    t.play((tx) => tx.remove('horse', { riders: { to: 'pile' } }));
    expect(t.contents('pile')).toEqual(['rider', 'second']);
  });
});

describe('a portal into a whole zone goes by the place that the entity really gets', () => {
  test('lands is asked about the slot, and slots still seat as many as fit', () => {
    const t = world([{ from: [a(0), a(1), a(2)], to: 'row', lands: (_e, _w, { coord }) => coord !== 'x' }], {
      u: a(0),
      v: a(1),
      w: a(2),
    });
    t.play((tx) => tx.transit(requests('u', 'v')));
    expect([t.where('u').coord, t.where('v').coord, t.refusal((tx) => tx.transit(requests('w')))]).toEqual([
      'y',
      'z',
      'destination_blocked',
    ]);
  });

  test('an entrance at the bottom of a list does not take what lands on top', () => {
    const portals = [
      { from: a(0), to: 'pile' },
      { from: at('pile', 0), to: b(0) },
    ];
    const ends = [{ p: 'pile' }, {}].map((pieces) => {
      const t = world(portals, { u: a(0), ...pieces });
      t.play((tx) => tx.transit(requests('u')));
      return t.where('u');
    });
    expect(ends).toEqual([at('pile', 1), b(0)]);
  });

  test('an entrance on the first free slot takes what lands there', () => {
    const t = world(
      [
        { from: a(0), to: 'row' },
        { from: at('row', 'x'), to: b(0) },
      ],
      { u: a(0) },
    );
    t.play((tx) => tx.transit(requests('u')));
    expect(t.where('u')).toEqual(b(0));
  });

  test('draws to one position count only those that stay', () => {
    const t = world([{ from: at('pile', 0), to: b(0) }], { p: 'deck', q: 'deck' });
    t.play((tx) => tx.draw('deck', at('pile', 0), 2));
    expect([t.where('q'), t.where('p')]).toEqual([b(0), at('pile', 0)]);
  });
});

test.each(['open', 'allows', 'lands'])('an async %s is a mistake, not a yes', (key) => {
  const t = world([{ from: a(0), to: b(0), [key]: async () => false }], { u: a(0) });
  expect(() => t.attempt((tx) => tx.transit(requests('u')))).toThrow('Rules are synchronous');
});
