import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arbitrateClaims } from '../../src/rules/claims';
import { modelClaims } from '../support/claims-model';

const MODES = ['all-fail', 'priority'];
const ones = (keys) => keys.map((key) => ({ key, amount: 1 }));
const wants = (needs, frees = []) => ({ needs: ones(needs), frees: ones(frees) });
const judge = (claimants, rooms, contention) =>
  arbitrateClaims(claimants, { room: (key) => rooms[key] ?? 0, contention }).map((verdict) =>
    verdict.ok ? 'ok' : `${verdict.code} ${verdict.short}`,
  );

describe.each(MODES)('under %s', (mode) => {
  it('grants swaps and rotations', () => {
    expect(judge([wants(['b'], ['a']), wants(['c'], ['b']), wants(['a'], ['c'])], {}, mode)).toEqual([
      'ok',
      'ok',
      'ok',
    ]);
  });

  it('adds up a repeated key, and counts what the claimant itself frees', () => {
    expect(judge([wants(['a', 'b', 'a'])], { a: 1, b: 1 }, mode)).toEqual(['blocked a']);
    expect(judge([wants(['a', 'a'], ['a'])], { a: 1 }, mode)).toEqual(['ok']);
  });

  it('always fits a need of 0, even where the room is negative', () => {
    const nothing = { needs: [{ key: 'a', amount: 0 }] };
    expect(judge([nothing], { a: -1 }, mode)).toEqual(['ok']);
    expect(judge([nothing, wants(['a'])], { a: -1 }, mode)).toEqual(['ok', 'blocked a']);
  });

  it('lets a blocked claimant contest nothing', () => {
    expect(judge([wants(['coin', 'wall']), wants(['coin'])], { coin: 1 }, mode)).toEqual(['blocked wall', 'ok']);
  });

  it('judges a whole round at a time', () => {
    const claimants = [wants(['wall'], ['a']), wants(['a', 'coin'])];
    expect(judge(claimants, {}, mode)).toEqual(['blocked wall', 'blocked coin']);
    expect(judge(claimants.toReversed(), {}, mode)).toEqual(['blocked coin', 'blocked wall']);
  });

  it('keeps no rounding error from a claimant that has left', () => {
    const costs = (amount, ...more) => ({ needs: [{ key: 'gold', amount }, ...ones(more)] });
    expect(judge([costs(0.2, 'wall'), costs(0.1)], { gold: 0.1 }, mode)).toEqual(['blocked gold,wall', 'ok']);
    expect(judge([costs(1e20), costs(1), costs(1)], { gold: 1 }, mode)[2]).toBe('contested gold');
  });

  it('judges tenths as it judges whole numbers', () => {
    const claims = fc.array(fc.record({ key: fc.constantFrom('a', 'b'), amount: fc.nat(12) }), { maxLength: 3 });
    const claimants = fc.array(fc.record({ needs: claims, frees: claims }), { maxLength: 4 });
    const tenths = (list) => list.map(({ key, amount }) => ({ key, amount: amount / 10 }));
    fc.assert(
      fc.property(claimants, fc.nat(5), (whole, room) => {
        const scaled = whole.map(({ needs, frees }) => ({ needs: tenths(needs), frees: tenths(frees) }));
        expect(judge(scaled, { a: room / 10 }, mode)).toEqual(judge(whole, { a: room }, mode));
      }),
      { numRuns: 1000 },
    );
  });

  it('blocks a queue of 10,000 behind a blocked head', () => {
    const queue = Array.from({ length: 10_000 }, (_, i) => wants([`${i + 1}`], [`${i}`]));
    expect(judge(queue, {}, mode)).toEqual(queue.map((_, i) => `blocked ${i + 1}`));
  });

  it('blocks 10,000 who want the place of one who is contested', () => {
    const crowd = Array.from({ length: 10_000 }, () => wants(['seat']));
    const verdicts = judge([wants(['door']), wants(['door'], ['seat']), ...crowd], { door: 1 }, mode);
    expect(new Set(verdicts.slice(2))).toEqual(new Set([mode === 'priority' ? 'blocked seat' : 'contested seat']));
  });

  const key = fc.constantFrom('a', 'b', 'c', 'd', '', '__proto__');
  const claims = (maxLength) =>
    fc.array(fc.record({ key, amount: fc.constantFrom(1, 1, 1, 2, 0, 0.5) }), { maxLength });
  const anyClaimants = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.array(fc.record({ needs: claims(2), frees: claims(2) }), { maxLength: 20, size: 'max' }),
    },
    { weight: 1, arbitrary: fc.array(fc.record({ needs: claims(12), frees: claims(12) }), { maxLength: 2 }) },
  );
  const anyRooms = fc.array(fc.constantFrom(0, 0, 0, 1, 1, 2, -1, -2, Infinity), { minLength: 10, maxLength: 10 });

  it('agrees with a literal model of the rules, and asks for each room once', () => {
    const property = fc.property(anyClaimants, anyRooms, (claimants, rooms) => {
      const room = (key) => rooms['abcd'.indexOf(key) + 1 + (key === '' ? 5 : 0)];
      const asked = [];
      const verdicts = arbitrateClaims(claimants, { room: (key) => asked.push(key) && room(key), contention: mode });
      expect(verdicts).toEqual(modelClaims(claimants, { room, contention: mode }));
      expect(asked).toEqual([...new Set(asked)]);
    });
    fc.assert(property, { numRuns: 10 * fc.readConfigureGlobal().numRuns });
  });
});

describe('contention', () => {
  it('rejects everyone by default, and serves in order under priority', () => {
    const three = [wants(['a']), wants(['a']), wants(['a'])];
    expect(judge(three, { a: 2 })).toEqual(['contested a', 'contested a', 'contested a']);
    expect(judge(three, { a: 2 }, 'priority')).toEqual(['ok', 'ok', 'contested a']);
  });

  it('passes on what a winner held when it counted on a loser leaving', () => {
    const claimants = [wants(['door']), wants(['coin', 'cell']), wants(['door'], ['cell']), wants(['coin'])];
    expect(judge(claimants, { door: 1, coin: 1 }, 'priority')).toEqual(['ok', 'blocked cell', 'contested door', 'ok']);
  });

  it('has nothing to say about nobody', () => {
    expect(judge([], {})).toEqual([]);
  });
});

describe('bad input', () => {
  const room = () => 1;
  it.each([
    [[wants(['a'])], { room: () => Number.NaN }, /the room for "a" is NaN/],
    [[wants(['a']), wants(['a'])], { room: () => undefined }, /the room for "a" is undefined/],
    [[{ needs: [{ key: 'a', amount: -1 }] }], { room }, /claimants\[0\].needs\[0\].amount is -1/],
    [[{ needs: [], frees: [{ key: 'a', amount: Infinity }] }], { room }, /frees\[0\].amount is Infinity/],
    [[{ needs: [{ key: 1, amount: 1 }] }], { room }, /key is 1. Use a string/],
    [[null], { room }, /claimants\[0\].needs is undefined/],
    [null, { room }, /claimants is null/],
    [[], { room, contention: 'first' }, /contention is "first"/],
    [[], undefined, /needs options.room/],
  ])('throws on %j with %o', (claimants, options, message) => {
    expect(() => arbitrateClaims(claimants, options)).toThrow(message);
  });
});
