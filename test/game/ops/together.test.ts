import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, deck, garrison, hand, inside, pile, slots } from 'waygate';
import { BIG, table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

const contentions = fc.constantFrom('priority', 'all-fail');
const codesOf = (rejected) => Object.fromEntries(rejected.map(({ id, code }) => [id, code]));

describe('tx.queueTransit', () => {
  /** Each piece walks onto a trap of its own, which sends it down a shaft of its own to one pit. */
  const traps = (priorities, { capacity = 1, wish = (_x) => ({}), ...rest }: any = {}) => {
    const t = table({
      containers: { hall: room(), pit: pile({ capacity }) },
      portals: priorities.map((priority, x) => ({
        id: `shaft${x}`,
        from: hall(x, 1),
        to: 'pit',
        trigger: 'request',
        priority,
      })),
      arrivals: priorities.map((_, x) => ({
        id: `trap${x}`,
        at: hall(x, 1),
        run: (tx, { id }) => tx.queueTransit([{ id, edgeId: `shaft${x}`, ...wish(x) }]),
      })),
      setup: spawning(Object.fromEntries(priorities.map((_, x) => [`p${x}`, hall(x)]))),
      ...rest,
    });
    const spring = (order = priorities.map((_, x) => x)) =>
      t.play((tx) => tx.moveAll(order.map((x) => ({ id: `p${x}`, to: hall(x, 1) }))));
    return { t, spring };
  };

  test("the edge's priority decides, and the plan is in the wave after its effects", () => {
    const { t, spring } = traps([5, 1], { contention: 'priority' });
    expect(spring().trace.map(({ job, wave, cause }) => [job.type, job.id, wave, cause])).toEqual([
      ['moved', 'p0', 0, null],
      ['moved', 'p1', 0, null],
      ['arrived', 'p0', 1, 0],
      ['arrived', 'p1', 1, 1],
      ['transit', 'p1', 2, 3],
      ['rejected', 'p0', 2, 2],
    ]);
    expect(t.contents('pit')).toEqual(['p1']);
  });

  test('whatever the order of scheduling, a wave goes by edge priority and authored order, or all fail', () => {
    const cases = fc.array(fc.nat(2), { minLength: 1, maxLength: 6 }).chain((priorities) => {
      const all = priorities.map((_, x) => x);
      return fc.tuple(fc.constant(priorities), fc.shuffledSubarray(all, { minLength: all.length }));
    });
    fc.assert(
      fc.property(cases, fc.nat(6), contentions, ([priorities, order], capacity, contention) => {
        const { t, spring } = traps(priorities, { capacity, contention });
        spring(order);
        const ranked = order.toSorted((a, b) => priorities[a]! - priorities[b]! || a - b).map((x) => `p${x}`);
        const allFail = contention === 'all-fail' && ranked.length > capacity;
        expect(t.contents('pit')).toEqual(allFail ? [] : ranked.slice(0, capacity));
      }),
      { numRuns: 100 },
    );
  });

  test('a group may be queued by several effects', () => {
    const { t, spring } = traps([0, 0], { contention: 'priority', wish: () => ({ group: 'pair' }) });
    expect(eventsOf(spring(), 'rejected')).toHaveLength(2);
    expect(t.contents('pit')).toEqual([]);
  });

  const ferry = (rest = {}) =>
    table({
      containers: { hall: room(), bank: pile(), town: pile({ capacity: 1 }), inn: pile() },
      portals: [
        { id: 'bridge', from: 'bank', to: 'town' },
        { id: 'lane', from: 'bank', to: 'inn' },
      ],
      setup: spawning({ a: 'bank', b: 'bank', c: hall(0) }),
      ...rest,
    });

  test("a rule's own requests wait until it returns, and come before afterAction", () => {
    const t = ferry({
      contention: 'priority',
      afterAction: (tx) => tx.emit('town', tx.contents('town')),
    });
    const step = t.play((tx) => {
      tx.queueTransit([{ id: 'a', edgeId: 'bridge' }]);
      tx.move('c', hall(1));
      expect(tx.count('bank')).toBe(2);
      tx.queueTransit([{ id: 'b', edgeId: 'bridge', priority: -1 }]);
    });
    expect(eventsOf(step, 'custom')[0].data).toEqual(['b']);
  });

  test("an entity's first request stands, and one that is removed takes its group with it", () => {
    const t = ferry();
    const step = t.play((tx) => {
      tx.queueTransit(['a', 'b'].map((id) => ({ id, edgeId: 'lane', group: 'pair' })));
      tx.remove('b');
    });
    expect(codesOf(eventsOf(step, 'rejected'))).toEqual({ a: 'group_failed' });
    t.play((tx) => {
      for (const edgeId of ['lane', 'bridge']) tx.queueTransit([{ id: 'a', edgeId }]);
    });
    expect(t.contents('inn')).toEqual(['a']);
  });

  test('a malformed request refuses the action', () => {
    const t = ferry();
    expect(t.refusal((tx) => tx.queueTransit([{ id: 'nobody' }]))).toBe('unknown_entity');
    expect(t.refusal((tx) => tx.queueTransit([{ id: 'a', edge: 'lane' }]))).toBe('invalid_request');
    expect(t.refusal((tx) => tx.queueTransit({ id: 'a' }))).toBe('invalid_request');
  });

  test('queued transits that never rest are refused', () => {
    const t = table({
      maxJobs: 50,
      containers: { hall: room() },
      portals: [{ id: 'spring', from: hall(1), to: hall(2), bidirectional: true, trigger: 'request' }],
      arrivals: [{ id: 'bounce', at: 'hall', run: (tx, { id }) => tx.queueTransit([{ id, edgeId: 'spring' }]) }],
      setup: spawning({ a: hall(0) }),
    });
    expect(t.refusal((tx) => tx.move('a', hall(1)))).toBe('settlement_limit');
  });
});

describe('tx.moveAll', () => {
  const moveAll = (t, wishes, options?) => {
    let report;
    const moves = Array.isArray(wishes) ? wishes : Object.entries(wishes).map(([id, to]) => ({ id, to }));
    const step = t.play((tx) => {
      report = tx.moveAll(moves, options);
    });
    return { moved: report.moved, rejected: codesOf(report.rejected), step };
  };
  const field = (pieces, rest: any = {}) =>
    table({ ...rest, containers: { hall: room(), ...rest.containers }, setup: spawning(pieces) });

  test('pieces swap, collide, and are held up by one that stays', () => {
    const t = field({ a: hall(0), b: hall(1), c: hall(3), d: hall(5), e: hall(3, 1) });
    const wishes = { a: hall(1), b: hall(0), c: hall(4), d: hall(4), e: hall(3) };
    const { moved, rejected, step } = moveAll(t, wishes);
    expect([moved, rejected]).toEqual([['a', 'b'], { c: 'contested', d: 'contested', e: 'destination_blocked' }]);
    expect(t.game.delta(step, 'north').events).toContainEqual({
      type: 'rejected',
      id: 'c',
      code: 'contested',
      message: '"c" does not move: others want the same room.',
    });
    expect(moveAll(t, { c: hall(4), d: hall(4), e: hall(3) }, { contention: 'priority' }).moved).toEqual(['c', 'e']);
  });

  test('a large piece needs all of its cells, and may overlap where it was', () => {
    const t = field({ big: [hall(0), { footprint: BIG }], a: hall(2, 1) });
    expect(moveAll(t, { big: hall(1) }).rejected).toEqual({ big: 'destination_blocked' });
    expect(moveAll(t, { big: hall(0, 2) }).rejected).toEqual({ big: 'destination_blocked' });
    expect(moveAll(t, { big: hall(1), a: hall(0) }).moved).toEqual(['big', 'a']);
  });

  test('riders go along, and need room of their own in a zone', () => {
    const containers = { stall: pile({ capacity: 1 }), rack: slots(['x', 'y']) };
    const t = field({ horse: hall(0), knight: hall(1), a: hall(2) }, { containers });
    t.play((tx) => tx.mount('knight', 'horse'));
    expect(moveAll(t, { horse: hall(2), a: hall(0) }).moved).toEqual(['horse', 'knight', 'a']);
    expect(t.read().mountOf('knight')).toBe('horse');
    expect(moveAll(t, { horse: 'stall' }).moved).toEqual([]);
    expect(moveAll(t, { horse: hall(3), knight: hall(4) }).rejected).toEqual({ knight: 'invalid_request' });
    moveAll(t, { horse: at('rack', 'y') });
    expect([t.where('horse'), t.where('knight')]).toEqual([at('rack', 'y'), at('rack', 'x')]);
  });

  test('full zones exchange cards, and the order of a deck is not looked at', () => {
    const containers = { left: pile({ capacity: 1 }), right: hand('north', { capacity: 1 }), deck: deck() };
    const t = field({ a: 'left', b: 'right', c: 'deck', d: 'deck' }, { containers });
    expect(moveAll(t, { a: 'right', b: 'left' }).step.look).toBeNull();
    expect([t.contents('left'), t.contents('right')]).toEqual([['b'], ['a']]);
  });

  test('those that land on portals go on in one plan, under the same contention', () => {
    const portals = [{ id: 'hole', from: [hall(0, 1), hall(1, 1)], to: hall(5, 2) }];
    const t = field({ a: hall(0), b: hall(1) }, { portals });
    expect(moveAll(t, { a: hall(0, 1), b: hall(1, 1) }, { contention: 'priority' }).moved).toEqual(['a', 'b']);
    expect([t.where('a'), t.where('b')]).toEqual([hall(5, 2), hall(1, 1)]);
  });

  test('each bad move is reported, and the others go', () => {
    const t = field(
      { ship: [hall(5), { ship: true }], ...Object.fromEntries([...'abcde'].map((id, x) => [id, hall(x)])) },
      {
        containers: { hold: garrison({ of: ({ ship }) => ship === true }) },
        gates: { door: { mode: 'latching', doorway: [hall(0, 1)] } },
      },
    );
    const wishes = { a: hall(0, 1), b: hall(9), c: 'hall', d: undefined, e: hall(4, 1), f: hall(2, 2) };
    expect(moveAll(t, { ...wishes, ship: inside('hold', 'ship') })).toMatchObject({
      moved: ['e'],
      rejected: {
        a: 'destination_blocked',
        b: 'invalid_destination',
        c: 'invalid_destination',
        d: 'invalid_request',
        f: 'unknown_entity',
        ship: 'destination_blocked',
      },
    });
    const pair = [hall(1, 1), hall(2)].map((to, i) => ({ id: 'ab'[i], to, group: 'pair' }));
    expect(moveAll(t, pair).rejected).toEqual({ a: 'group_failed', b: 'destination_blocked' });
    expect(moveAll(t, []).moved).toEqual([]);
    expect(() => moveAll(t, [], { contention: 'first' })).toThrow(/contention/);
  });

  test('a wall of terrain keeps out a piece, and any cell of a large one', () => {
    const t = field({ a: hall(0, 2), b: hall(5), big: [hall(0), { footprint: BIG }] });
    t.play((tx) => tx.setTerrain(hall(2, 1), { wall: true }));
    expect(moveAll(t, { a: hall(2, 1), big: hall(1), b: hall(4) })).toMatchObject({
      moved: ['b'],
      rejected: { a: 'destination_blocked', big: 'destination_blocked' },
    });
  });

  test('a move into fog is a look, whether or not anything is there', () => {
    const t = field({ a: hall(0) }, { containers: { hall: room(6, 3, { fog: { sight: 1 } }) } });
    expect(moveAll(t, { a: hall(4) }).step.look).toMatch(/fog/);
  });

  test('all-fail agrees with a plain model: those that clash stay, and hold up those behind them', () => {
    const cell = fc.nat(5);
    const pieces = fc.uniqueArray(fc.tuple(cell, fc.option(cell)), { selector: ([from]) => from, maxLength: 6 });
    fc.assert(
      fc.property(pieces, (all) => {
        const t = field(Object.fromEntries(all.map(([from]) => [`p${from}`, hall(from)])));
        const wishes = all.filter(([from, to]) => to !== null && to !== from);
        let going = wishes.filter(([, to]) => wishes.filter(([, other]) => other === to).length === 1);
        for (const _ of all) going = going.filter(([, to]) => all.every((at) => at[0] !== to || going.includes(at)));
        const { moved, rejected } = moveAll(t, Object.fromEntries(wishes.map(([from, to]) => [`p${from}`, hall(to)])));
        expect(moved).toEqual(going.map(([from]) => `p${from}`));
        expect(Object.keys(rejected)).toHaveLength(wishes.length - going.length);
        for (const at of all) expect(t.where(`p${at[0]}`)).toEqual(hall(going.includes(at) ? at[1] : at[0]));
      }),
      { numRuns: 200 },
    );
  });
});
