import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  at,
  buildLinkedComponentSources,
  inside,
  planHostRemoval,
  resolveArrival,
  resolveGateTransition,
  resolveLatchedTriggers,
  resolveResourceTransaction,
} from 'waygate';

const name = fc.constantFrom('a', 'b', 'c', 'd', 'e', '', '__proto__', 'constructor');

describe('resolveArrival', () => {
  test('gives the effects under a piece, each once, by priority and then as authored', () => {
    const effect = fc.record({
      at: fc.oneof(
        fc.record({ container: name }),
        fc.nat(2).map((x) => at('a', [x, 0])),
      ),
      priority: fc.integer({ min: -1, max: 1 }),
      applies: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(effect, { maxLength: 15 }), (list) => {
        const effects = list.map((one, i) => ({ ...one, i, when: (on, { id }) => on && id === 'u' && one.applies }));
        const arrival = { entity: { id: 'u' }, to: at('a', [0, 0]), occupied: [0, 1].map((x) => [x, 0]) };
        const here = effects.filter(({ at, applies }) => applies && at.container === 'a' && at.coord?.[0] !== 2);
        const expected = [-1, 0, 1].flatMap((level) => here.filter(({ priority }) => priority === level));
        expect(resolveArrival(true, arrival, effects)).toEqual(expected);
      }),
    );
  });

  test('sees edits to a list that is not deeply frozen', () => {
    const effects = Object.freeze([{ at: at('map', 'inn') }]);
    const arrival = { entity: {}, to: at('map', 'mill') };
    expect(resolveArrival(null, arrival, effects)).toEqual([]);
    effects[0].at = at('map', 'mill');
    expect(resolveArrival(null, arrival, effects)).toEqual(effects);
  });

  test('a malformed place throws', () => {
    expect(() => resolveArrival(null, { entity: {}, to: at('map', 'inn') }, [{ at: 'map' }])).toThrow('effects[0].at');
    expect(() => resolveArrival(null, { entity: {}, to: 'map' }, [])).toThrow('"to" of the arrival');
  });
});

describe('resolveGateTransition', () => {
  test.each([
    ['latching', false, false, false, false, 'none'],
    ['latching', false, true, false, true, 'opened'],
    ['latching', true, false, false, true, 'none'],
    ['latching', true, false, true, true, 'none'],
    ['automatic', false, true, false, true, 'opened'],
    ['automatic', false, false, true, false, 'none'],
    ['automatic', true, true, false, true, 'none'],
    ['automatic', true, false, true, true, 'held'],
    ['automatic', true, false, false, false, 'closed'],
  ])('%s, open %s, signal %s, occupied %s', (mode, was, signal, occupied, open, transition) => {
    expect(resolveGateTransition({ mode, open: was }, { signal, occupied })).toEqual({ open, transition });
  });

  test('an unknown mode throws', () => {
    expect(() => resolveGateTransition({ mode: 'latch', open: false }, { signal: true })).toThrow('"latching"');
  });
});

test('resolveLatchedTriggers fires each trigger once, at its first pull', () => {
  fc.assert(
    fc.property(fc.array(fc.array(name)), (rounds) => {
      const fired = [];
      for (const pulled of rounds) fired.push(...resolveLatchedTriggers(pulled, (id) => fired.includes(id)));
      expect(fired).toEqual(rounds.flat().filter((id, i, all) => all.indexOf(id) === i));
    }),
  );
});

describe('buildLinkedComponentSources', () => {
  test('gives each node exactly the sources that links lead to', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(name, name), { maxLength: 7 }), fc.uniqueArray(name), (links, sources) => {
        const reached = (start) => {
          const seen = new Set([start]);
          for (const node of seen) for (const [a, b] of links) if (a === node || b === node) seen.add(a).add(b);
          return seen;
        };
        const nodes = [...links.flat(), ...sources];
        const expected = new Map(nodes.map((node) => [node, sources.filter((source) => reached(node).has(source))]));
        expect(buildLinkedComponentSources({ links, sources })).toEqual(expected);
      }),
    );
  });

  test('follows a chain too long for recursion', () => {
    const links = Array.from({ length: 50_000 }, (_, i) => [`${i}`, `${i + 1}`]);
    expect(buildLinkedComponentSources({ links, sources: ['0'] }).get('50000')).toEqual(['0']);
  });

  test('a malformed link throws', () => {
    expect(() => buildLinkedComponentSources({ links: [['a']], sources: [] })).toThrow('links[0]');
  });
});

describe('resolveResourceTransaction', () => {
  test('succeeds exactly when every netted balance stays within its bounds', () => {
    const change = fc.record({ account: name, amount: fc.integer({ min: -6, max: 6 }) });
    fc.assert(
      fc.property(fc.array(change, { maxLength: 6 }), (changes) => {
        const expected = new Map();
        for (const { account, amount } of changes) expected.set(account, (expected.get(account) ?? 3) + amount);
        const result = resolveResourceTransaction(changes, () => ({ balance: 3, min: -1, max: 8 }));
        const broken = [...expected.values()].find((balance) => balance < -1 || balance > 8);
        if (broken === undefined) expect(result).toEqual({ ok: true, balances: expected });
        else expect(result).toMatchObject({ ok: false, code: broken < 0 ? 'unaffordable' : 'over_limit' });
      }),
    );
  });

  test('an unknown account is refused, and an amount that is no number throws', () => {
    const run = (amount) => resolveResourceTransaction([{ account: 'gold', amount }], () => undefined);
    expect(run(1).code).toBe('unknown_account');
    expect(() => run(Number.NaN)).toThrow('finite');
  });
});

describe('garrisons', () => {
  test('planHostRemoval accounts for every passenger, or refuses', () => {
    fc.assert(
      fc.property(fc.uniqueArray(name), fc.constantFrom(undefined, 'remove', { to: 'shore' }), (passengers, fate) => {
        const plan = planHostRemoval('ship', passengers, fate);
        if (fate === undefined && passengers.length > 0) return void expect(plan.code).toBe('has_passengers');
        expect([...plan.moved.map(({ id }) => id), ...plan.removed]).toEqual([...passengers, 'ship']);
        expect(plan.moved).toHaveLength(fate?.to ? passengers.length : 0);
      }),
    );
  });

  test('mistakes throw', () => {
    expect(() => planHostRemoval('ship', [], 'drown')).toThrow('"remove"');
    expect(() => inside('a/b', 'ship')).toThrow('without "/"');
  });
});
