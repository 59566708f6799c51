import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { garrison, hand, inside, ownerHand, pile } from 'waygate';
import { table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

describe('resources and tolls', () => {
  const resources = { gold: { start: 2, max: 3 }, wood: { start: 1, shared: true } };

  test('a payment is all or nothing, and within bounds', () => {
    const t = table({ containers: {}, resources });
    expect(t.refusal((tx) => tx.pay({ gold: 1, wood: 2 }))).toBe('unaffordable');
    expect(t.refusal((tx) => tx.gain({ gold: 2, wood: 1 }))).toBe('over_limit');
    for (const gold of [-1, 0.5, '1']) expect(t.refusal((tx) => tx.pay({ gold }))).toBe('invalid_count');
    t.play((tx) => tx.pay({ gold: 2, wood: 1 }), 'south');
    expect(t.game.view(t.state, 'north').resources).toEqual({ gold: { north: 2 }, wood: 0 });
    expect(t.read().balance('gold', 'south')).toBe(0);
  });

  test('only those who pass are charged, for every hop', () => {
    const owners = fc.array(fc.constantFrom('north', 'south'), { minLength: 1, maxLength: 6 });
    const contention = fc.constantFrom('priority', 'all-fail');
    fc.assert(
      fc.property(owners, fc.nat(9), fc.nat(4), contention, (owners, start, capacity, contention) => {
        const t = table({
          containers: { hall: room(), town: pile({ capacity }) },
          resources: { gold: { start } },
          portals: [
            { id: 'ferry', from: owners.map((_, x) => hall(x)), to: hall(0, 2), toll: { gold: 1 } },
            { id: 'wall', from: hall(0, 2), to: 'town', toll: () => ({ gold: 2 }) },
          ],
          setup: spawning(Object.fromEntries(owners.map((owner, x) => [`p${x}`, [hall(x), { owner }]]))),
        });
        const requests = owners.map((_, x) => ({ id: `p${x}` }));
        t.play((tx) => tx.tryTransit(requests, { contention }));
        const passed = t.contents('town').map((id) => t.entity(id).owner);
        const count = (seats, seat) => seats.filter((owner) => owner === seat).length;
        let affordable = 0;
        for (const seat of ['north', 'south']) {
          expect(t.read().balance('gold', seat)).toBe(start - 3 * count(passed, seat));
          affordable += Math.min(count(owners, seat), Math.floor(start / 3));
        }
        if (contention === 'priority') expect(passed).toHaveLength(Math.min(capacity, affordable));
      }),
      { numRuns: 100 },
    );
  });
});

describe('garrisons', () => {
  const hold = inside('hold', 'ship');
  const harbour = () =>
    table({
      containers: { hall: room(), shore: pile(), hold: garrison({ of: ({ ship }) => ship === true, capacity: 2 }) },
      portals: [{ id: 'embark', from: hall(1), to: hold }],
      setup: spawning({ ship: [hall(5), { ship: true }], a: hall(0), b: hall(0, 1), c: hall(0, 2) }),
    });
  const boarded = () => {
    const t = harbour();
    for (const id of ['a', 'b', 'c']) t.play((tx) => tx.move(id, hall(1)));
    return t;
  };

  test('one is created with its host, holds its capacity and shows others only a count', () => {
    const t = boarded();
    expect([t.contents(hold), t.where('c')]).toEqual([['a', 'b'], hall(1)]);
    expect(t.game.view(t.state, 'south').containers[hold]).toMatchObject({ count: 2, entities: {}, order: null });
    expect(t.refusal((tx) => tx.move('c', inside('hold', 'a')))).toBe('unknown_container');
  });

  test('removing the host needs a fate for its passengers', () => {
    const t = boarded();
    expect(t.refusal((tx) => tx.remove('ship'))).toBe('has_passengers');
    expect(t.refusal((tx) => tx.remove('ship', { passengers: { to: hall(4) } }))).toBe('destination_blocked');
    expect(t.refusal((tx) => tx.remove('ship', { passengers: { to: hold } }))).toBe('invalid_location');
    const sunk = t.attempt((tx) => tx.remove('ship', { passengers: 'remove' }));
    expect(eventsOf(sunk, 'removed').map(({ id }) => id)).toEqual(['a', 'b', 'ship']);
    t.play((tx) => tx.remove('ship', { passengers: { to: 'shore' } }));
    expect(t.contents('shore')).toEqual(['a', 'b']);
    expect(t.refusal((tx) => tx.transit([{ id: 'c' }]))).toBe('invalid_destination');
  });

  test('no sequence of boarding, sinking and launching loses a passenger', () => {
    const acts = {
      ...Object.fromEntries(['a', 'b', 'c'].map((id) => [id, (tx) => tx.move(id, hold)])),
      land: (tx) => tx.draw(hold, 'shore'),
      scrap: (tx) => tx.remove('ship'),
      sink: (tx) => tx.remove('ship', { passengers: { to: 'shore' } }),
      launch: (tx) => tx.spawn({ id: 'ship', ship: true }, hall(4)),
    };
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...Object.keys(acts)), { maxLength: 12 }), (names) => {
        const t = harbour();
        for (const name of names) if (t.attempt(acts[name]).ok) t.play(acts[name]);
        const aboard = t.entity('ship') ? t.contents(hold) : [];
        expect(aboard.length).toBeLessThanOrEqual(2);
        const all = [...aboard, ...t.contents('shore'), ...t.contents('hall')];
        expect(all.filter((id) => id !== 'ship').sort()).toEqual(['a', 'b', 'c']);
      }),
      { numRuns: 60 },
    );
  });
});

describe('edges from state', () => {
  const containers = { hall: room(), northHand: hand('north'), southHand: hand('south') };
  const setup = spawning({ a: hall(0), b: [hall(0, 1), { owner: 'south' }], stray: [hall(0, 2), { owner: null }] });

  test("one edge leads to each owner's hand, and to none for a piece with no owner", () => {
    const t = table({ containers, setup, portals: [{ id: 'recall', from: 'hall', to: ownerHand() }] });
    const step = t.play((tx) => tx.tryTransit(['a', 'b', 'stray'].map((id) => ({ id, edgeId: 'recall' }))));
    expect([t.contents('northHand'), t.contents('southHand')]).toEqual([['a'], ['b']]);
    expect(eventsOf(step, 'rejected')).toMatchObject([{ id: 'stray', code: 'invalid_destination' }]);
  });

  test('a spawned portal works in the step that opens it, and after a reload', () => {
    const t = table({ containers, setup, resources: { gold: { start: 1 } } });
    t.play((tx) => {
      tx.openPortal({ id: 'rift', from: hall(1), to: 'northHand', becomes: { card: true }, toll: { gold: 1 } });
      tx.openPortal({ id: 'spare', from: hall(3), to: hall(4), gate: undefined });
      tx.move('a', hall(1));
    });
    expect([t.entity('a').card, t.read().balance('gold', 'north')]).toEqual([true, 0]);
    t.state = JSON.parse(JSON.stringify(t.state));
    t.play((tx) => tx.move('b', hall(1)));
    expect(t.contents('northHand')).toEqual(['a', 'b']);
  });

  test('bad ones are refused', () => {
    const t = table({ containers, setup, portals: [{ id: 'door', from: hall(4), to: hall(5) }] });
    const open = (fields) => t.refusal((tx) => tx.openPortal({ id: 'rift', from: hall(1), to: hall(2), ...fields }));
    expect(open({ id: 'door' })).toBe('duplicate_edge');
    expect(open({ to: hall(9) })).toBe('invalid_location');
    expect(open({ from: 'attic' })).toBe('unknown_container');
    expect(t.refusal((tx) => tx.closePortal('door'))).toBe('unknown_edge');
  });

  test('after any openings and closings, a piece takes the open portal with the first id', () => {
    const ids = ['', '__proto__', 'a', 'constructor'];
    fc.assert(
      fc.property(fc.array(fc.nat(3), { maxLength: 8 }), (toggles) => {
        const t = table({ containers, setup });
        const open = new Set();
        for (const n of toggles) {
          if (open.delete(n)) t.play((tx) => tx.closePortal(ids[n]));
          else if (open.add(n)) t.play((tx) => tx.openPortal({ id: ids[n], from: hall(1), to: hall(2 + n) }));
        }
        t.play((tx) => tx.move('a', hall(1)));
        expect(t.where('a')).toEqual(hall(open.size === 0 ? 1 : 2 + Math.min(...open)));
      }),
      { numRuns: 60 },
    );
  });
});
