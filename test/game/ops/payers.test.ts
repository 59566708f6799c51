import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deck, hand, pile } from 'waygate';
import { spawnAll, table } from '../../support/table';
import { hall, room, spawning } from './fixture';

const purses = (t) => ['north', 'south'].map((seat) => t.read().balance('gold', seat));

describe('tx.setBalance', () => {
  const resources = { gold: { start: 2, min: -1, max: 3 }, wood: { start: 1, shared: true } };

  test('sets any amount within bounds, and is no look at a private balance', () => {
    fc.assert(
      fc.property(fc.integer({ min: -3, max: 5 }), fc.constantFrom(undefined, 'south'), (amount, seat) => {
        const t = table({ containers: {}, resources });
        const rule = (tx) => tx.setBalance('gold', amount, seat);
        if (amount < -1 || amount > 3) {
          expect(t.attempt(rule)).toMatchObject({ ok: false, code: amount < 0 ? 'unaffordable' : 'over_limit' });
          return;
        }
        expect(t.play(rule).look).toBeNull();
        expect(purses(t)).toEqual(seat ? [2, amount] : [amount, 2]);
      }),
      { numRuns: 50 },
    );
  });

  test('takes a shared resource in a setup, and only whole amounts', () => {
    const t = table({ containers: {}, resources, setup: (tx) => tx.setBalance('wood', -0) });
    expect(t.read().balance('wood')).toBe(0);
    for (const amount of [0.5, '1', NaN])
      expect(t.refusal((tx) => tx.setBalance('gold', amount))).toBe('invalid_count');
    expect(() => t.attempt((tx) => tx.setBalance('iron', 1))).toThrow(/"iron" is not defined/);
  });
});

describe("a portal's payer", () => {
  const resources = { gold: { start: 1, public: true } };

  test('the acting seat can be made to pay for an unowned card from a shared deck', () => {
    const t = table({
      containers: { deck: deck(), market: pile(), hand: hand('south') },
      resources,
      portals: [{ id: 'buy', from: 'deck', to: 'hand', toll: { gold: 1 }, payer: 'actor' }],
      setup: (tx) => spawnAll(tx, ['a', 'b', 'c'], 'deck'),
    });
    const buy = (tx) => tx.transit([{ id: tx.pick('deck'), edgeId: 'buy' }]);
    t.play(buy, 'south');
    expect([t.contents('hand'), purses(t)]).toEqual([['c'], [1, 0]]);
    expect(t.refusal(buy, 'south')).toBe('unaffordable');
  });

  test('play charges the seat that is named, and a route takes the portal only if that seat can pay', () => {
    const seat = fc.constantFrom('north', 'south');
    const other = (_entity, _world, actor) => (actor === 'north' ? 'south' : 'north');
    const payers = fc.constantFrom(undefined, 'owner', 'actor', 'south', other);
    const owners = fc.option(seat, { nil: undefined });
    fc.assert(
      fc.property(payers, owners, seat, seat, fc.boolean(), (payer, owner, actor, poor, isSpawned) => {
        const portal = { id: 'ferry', from: hall(1), to: hall(5), toll: { gold: 1 }, payer };
        const opens = isSpawned && payer !== other;
        const t = table({
          containers: { hall: room(6, 1) },
          resources,
          portals: opens ? [] : [portal],
          setup(tx) {
            tx.spawn(owner ? { id: 'a', owner } : { id: 'a' }, hall(0));
            tx.setBalance('gold', 0, poor);
            if (opens) tx.openPortal(portal);
          },
        });
        const charged = payer === other ? other(0, 0, actor) : { owner, actor, south: 'south' }[payer ?? 'owner'];
        const passes = charged !== undefined && charged !== poor;
        const route = t.game.route(t.state, 'a', hall(5), { seat: actor });
        expect(route).toHaveLength(passes ? 1 : 5);
        t.play((tx) => {
          expect(tx.route('a', hall(5))).toEqual(route);
          for (const step of route) tx.follow('a', step);
        }, actor);
        expect(purses(t)).toEqual(['north', 'south'].map((name) => (name === poor || passes ? 0 : 1)));
      }),
      { numRuns: 150 },
    );
  });

  const ferry = (portal, rest = {}) =>
    table({
      containers: { hall: room(6, 1) },
      resources,
      portals: [{ id: 'ferry', from: hall(1), to: hall(5), toll: { gold: 1 }, ...portal }],
      setup: spawning({ a: hall(0) }),
      ...rest,
    });

  test("each direction has its own, and a route on the whole truth is for the piece's owner", () => {
    const t = ferry({ bidirectional: true, payer: 'actor', back: { payer: 'south' } });
    expect(t.game.route(t.state, 'a', hall(5))).toHaveLength(1);
    t.play((tx) => tx.move('a', hall(1)));
    t.play((tx) => tx.transit([{ id: 'a', edgeId: 'ferry' }]));
    expect([t.where('a'), purses(t)]).toEqual([hall(1), [0, 0]]);
  });

  test("charging another seat's private purse is a look", () => {
    const t = ferry({ payer: 'south' }, { resources: { gold: { start: 1 } } });
    expect(t.play((tx) => tx.move('a', hall(1))).look).toBe("another seat's balance");
  });

  test('a seat that is not in play has no purse', () => {
    const t = ferry({ payer: 'south' }, { minSeats: 1 });
    t.state = t.game.init({ seed: 'a', seats: ['north'] });
    t.play((tx) => tx.move('a', hall(1)));
    expect(t.where('a')).toEqual(hall(1));
  });

  test('a payer that is no seat is a mistake', () => {
    expect(() => ferry({ payer: 'west' })).toThrow(/"owner", "actor" or a seat/);
    expect(() => ferry({ payer: 'actor' }, { seats: ['north', 'actor'] })).toThrow(/also a seat/);
    expect(() => ferry({ payer: () => 'west' }).attempt((tx) => tx.move('a', hall(1)))).toThrow(/gave "west"/);
  });
});
