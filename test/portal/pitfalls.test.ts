import { describe, expect, it } from 'vitest';
import { at } from '../../src/index';
import { A, B, C, cell, counting, D, edge, MODES, onTop, piece, play, tolls, twoWay, whole, X, Y } from './fixture';

const request = { trigger: 'request' };
const ROOMS = [
  ['default room', () => ({})],
  ['capacityAt', counting],
];

describe.each(MODES.flatMap((mode) => ROOMS.map((room) => [mode, ...room])))(
  'under %s with %s',
  (contention, _, room) => {
    const run = ({ policy, zones, ...scene }) => play({ ...scene, policy: { ...room(zones), ...policy }, contention });
    const two = [piece('u', A), piece('v', B)];
    const oneOrNeither = contention === 'priority' ? { v: 'contested' } : { u: 'contested', v: 'contested' };

    it.each([1, 8])('a two-way edge gives one transit when maxPasses is %i', (maxPasses) => {
      const { hops, ends } = run({ pieces: [piece('u', A)], edges: [twoWay('e', A, B)], maxPasses });
      expect([hops, ends]).toEqual([['u e'], { u: B }]);
    });

    it('chains of different lengths contest the cell where both end', () => {
      const { codes } = run({ pieces: two, edges: [edge('ax', A, X), edge('bc', B, C), edge('cx', C, X)] });
      expect(codes).toEqual(oneOrNeither);
    });

    it('a cycle does not hold up an unrelated entrant', () => {
      const { codes, ends } = run({ pieces: two, edges: [edge('ac', A, C), edge('ca', C, A), edge('bx', B, X)] });
      expect([codes, ends]).toEqual([{ u: 'cycle' }, { u: A, v: X }]);
    });

    it('units at the two ends of a two-way edge swap', () => {
      expect(run({ pieces: two, edges: [twoWay('e', A, B)] }).ends).toEqual({ u: B, v: A });
    });

    it('nobody lands on an occupant who is rejected', () => {
      const { codes } = run({
        pieces: two,
        edges: [edge('ab', A, B), edge('bc', B, C)],
        policy: { isActive: (_, { id }) => id === 'ab' },
      });
      expect(codes).toEqual({ u: 'destination_blocked', v: 'inactive' });
    });

    it('two cards both arrive in a hand', () => {
      const edges = [edge('a', A, whole('hand')), edge('b', B, whole('hand'))];
      expect(run({ pieces: two, edges, zones: { hand: 2 }, policy: onTop }).hops).toEqual(['u a', 'v b']);
    });

    it('two cards both arrive in different slots', () => {
      const edges = [edge('a', A, at('gear', 'head')), edge('b', B, at('gear', 'feet'))];
      const policy = { insertInto: { mode: 'slot' }, destinationKind: () => 'zone' };
      const { ends } = run({ pieces: two, edges, zones: { gear: 2 }, policy });
      expect(ends).toEqual({ u: at('gear', 'head'), v: at('gear', 'feet') });
    });

    it('one coin pays for at most one entrant', () => {
      const edges = [edge('a', A, X, { toll: { gold: 1 } }), edge('b', B, Y, { toll: { gold: 1 } })];
      const { codes, state } = run({ pieces: two, accounts: { gold: 1 }, edges, policy: tolls });
      expect([codes, state.accounts.gold]).toEqual([oneOrNeither, contention === 'priority' ? 0 : 1]);
    });

    describe('u needs the last coin and the cell of v, and w needs only the coin', () => {
      const toll = { gold: 1 };
      const edges = [
        edge('ab', A, B, { toll }),
        edge('cx', C, X, { toll }),
        edge('dy', D, Y),
        edge('by', B, Y, request),
      ];
      const scene = { pieces: [...two, piece('w', C), piece('z', D)], accounts: { gold: 1 }, edges, policy: tolls };

      it('w passes when v has no way out', () => {
        const { hops, codes } = run({ ...scene, entrants: { u: {}, v: {}, w: {} } });
        expect([hops, codes]).toEqual([['w cx'], { u: 'destination_blocked', v: 'unknown_edge' }]);
      });

      it('w passes when the way out for v is blocked', () => {
        const { hops } = run({
          ...scene,
          pieces: [...two, piece('w', C), piece('z', Y)],
          entrants: { u: {}, v: { edgeId: 'by' }, w: {}, z: {} },
        });
        expect(hops).toEqual(['w cx']);
      });

      it('when v is contested, w passes under priority, and all-fail rejects all four in one round', () => {
        const { hops } = run({ ...scene, entrants: { u: {}, v: { edgeId: 'by' }, w: {}, z: {} } });
        expect(hops).toEqual(contention === 'priority' ? ['w cx', 'z dy'] : []);
      });
    });

    it.each([whole('fort'), at('fort', 0)])('a garrison with two doors keeps its guest: %j', (fort) => {
      const edges = [twoWay('north', A, fort), twoWay('south', B, fort)];
      expect(run({ pieces: [piece('u', A)], edges, zones: { fort: 5 }, policy: onTop }).hops).toEqual(['u north']);
    });

    it('a recalled card stays in the hand, and any card there can be deployed', () => {
      const pieces = [piece('u', A), piece('bottom', at('hand', 0)), piece('top', at('hand', 1))];
      const edges = [edge('recall', A, whole('hand')), edge('deploy', whole('hand'), X)];
      const hops = (entrants) => run({ pieces, entrants, edges, zones: { hand: 7 }, policy: onTop }).hops;
      expect(hops({ u: {} })).toEqual(['u recall']);
      expect(hops({ bottom: { edgeId: 'deploy' } })).toEqual(['bottom deploy']);
      expect(hops({ top: { edgeId: 'deploy' } })).toEqual(['top deploy']);
    });
  },
);

describe('a card that becomes 2×2 on a 4×4 board', () => {
  const grow = (card) => ({ ...card, size: 2 });
  const pieces = [piece('card', at('hand', 0)), piece('guard', cell(2, 2))];
  const canEnter = (_state, _entity, _edge, _to, claimed) => claimed.every(({ coord }) => Math.max(...coord) < 4);
  const deploy = (to) =>
    play({
      pieces,
      entrants: { card: { edgeId: 'deploy' } },
      edges: [edge('deploy', whole('hand'), to)],
      policy: { ...counting({ hand: 7 }), canEnter, preview: grow, transform: grow },
    });

  it('lands where there is room', () => {
    expect(deploy(cell(0, 0)).state.pieces[0]).toEqual(piece('card', cell(0, 0), { size: 2 }));
  });

  it.each([
    ['beside another unit', cell(1, 1)],
    ["at the board's edge", cell(3, 0)],
  ])('is rejected %s', (_, to) => {
    expect(deploy(to).plan).toMatchObject({ ok: false, code: 'destination_blocked' });
  });
});
