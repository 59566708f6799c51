import { describe, expect, it } from 'vitest';
import { at } from '../../src/index';
import {
  A,
  B,
  C,
  cell,
  counting,
  D,
  edge,
  footprint,
  MODES,
  onTop,
  piece,
  play,
  tolls,
  twoWay,
  whole,
  X,
  Y,
} from './fixture';

const request = { trigger: 'request' };

describe('groups', () => {
  const pieces = [piece('u', A), piece('v', B), piece('w', C)];
  const edges = [edge('ax', A, X), edge('cy', C, Y)];

  it('fall with one member, and take nobody else along', () => {
    const { codes, hops } = play({ pieces, edges, entrants: { u: { group: '' }, v: { group: '' }, w: {} } });
    expect([codes, hops]).toEqual([{ u: 'group_failed', v: 'unknown_edge' }, ['w cy']]);
  });

  it.each(['v', '1', '__proto__'])('may be named %s without meeting an entity or an index', (group) => {
    expect(play({ pieces, edges, entrants: { u: { group }, v: {} } }).codes).toEqual({ v: 'unknown_edge' });
  });

  it.each([
    ['first', [edge('high', A, X), edge('low', A, Y)]],
    ['second', [edge('in', A, B), edge('high', B, X), edge('low', B, Y)]],
    ['last', [edge('in', A, B), edge('high', B, X)]],
  ])('fail when members from one location part on the %s hop', (_, edges) => {
    const { plan, codes } = play({
      pieces: [piece('mount', A), piece('rider', A, { size: 0 })],
      entrants: { mount: { group: 'g' }, rider: { group: 'g' } },
      edges,
      policy: { occupiesAt: footprint, canTransit: (_, entity, { id }) => id !== 'high' || entity.id === 'rider' },
    });
    expect([plan.code, codes]).toEqual(['group_failed', { mount: 'group_failed', rider: 'group_failed' }]);
  });

  it('may take different edges from different locations', () => {
    expect(play({ pieces, edges, entrants: { u: { group: 'g' }, w: { group: 'g' } } }).hops).toEqual(['u ax', 'w cy']);
  });
});

describe.each(MODES)('claims under %s', (contention) => {
  const second = contention === 'priority' ? { v: 'contested' } : { u: 'contested', v: 'contested' };
  const two = [piece('u', A), piece('v', B)];

  it('meet whatever their waves', () => {
    const edges = [edge('ax', A, X), edge('bx', B, X)];
    expect(play({ pieces: two, edges, entrants: { u: {}, v: { wave: 5 } }, contention }).codes).toEqual(second);
  });

  it('are not made on places passed through', () => {
    const policy = { canTransit: (_, { id }, edge) => edge.id !== 'on' || id === 'u' };
    const edges = [edge('ac', A, C), edge('bc', B, C), edge('on', C, X)];
    expect(play({ pieces: two, edges, policy, contention }).ends).toEqual({ u: X, v: C });
  });

  it('cover each cell of a footprint', () => {
    const pieces = [piece('u', A, { size: 2 }), piece('v', B)];
    const edges = [edge('ax', A, X), edge('corner', B, cell(41, 1))];
    expect(play({ pieces, edges, policy: { occupiesAt: footprint }, contention }).codes).toEqual(second);
  });

  it.each([{ occupiesAt: footprint }, counting()])('let a footprint overlap the one it leaves', (policy) => {
    const pieces = [piece('u', A, { size: 2 })];
    expect(play({ pieces, edges: [edge('nudge', A, cell(1))], policy, contention }).ends.u).toEqual(cell(1));
  });

  it('count a cell once when the policy lists it twice', () => {
    const policy = { ...counting(), occupiesAt: (_, coord) => [coord, coord], vacates: (_, _entity, at) => [at, at] };
    const edges = [edge('ac', A, C), edge('bc', B, C), edge('cx', C, X, request)];
    const entrants = { u: {}, v: {}, w: { edgeId: 'cx' } };
    expect(play({ pieces: [...two, piece('w', C)], entrants, edges, policy, contention }).codes).toEqual(second);
  });

  it('cover a slot and a place in its zone', () => {
    const slots = { insertInto: { mode: 'slot' }, destinationKind: () => 'zone' };
    const codes = (other, policy) => {
      const edges = [edge('a', A, at('gear', 'head')), edge('b', B, at('gear', other))];
      return play({ pieces: two, edges, policy: { ...slots, ...policy }, contention }).codes;
    };
    expect(codes('head')).toEqual(second);
    expect(codes('feet', counting({ gear: 1 }))).toEqual(second);
  });

  it('let a full zone take one in as it lets one out', () => {
    const { ends } = play({
      pieces: [piece('u', A), piece('v', at('fort', 0))],
      entrants: { u: {}, v: { edgeId: 'door' } },
      edges: [twoWay('door', A, whole('fort'))],
      policy: { ...onTop, ...counting({ fort: 1 }) },
      contention,
    });
    expect(ends).toEqual({ u: at('fort', 0), v: A });
  });

  it('free nothing when there is capacityAt and no vacates', () => {
    const { codes } = play({ pieces: two, edges: [twoWay('e', A, B)], policy: { ...counting(), vacates: undefined } });
    expect(codes).toEqual({ u: 'destination_blocked', v: 'destination_blocked' });
  });

  it('add up the tolls of every hop', () => {
    const edges = [edge('ab', A, B, { toll: { gold: 1, gems: 0 } }), edge('bc', B, C, { toll: { gold: 2 } })];
    const pay = (gold) => play({ pieces: [two[0]], accounts: { gold, gems: -1 }, edges, policy: tolls, contention });
    expect(pay(3).state.accounts).toEqual({ gold: 0, gems: -1 });
    expect(pay(2).codes).toEqual({ u: 'unaffordable' });
  });

  it('are unaffordable only if nothing but tolls falls short', () => {
    const edges = [edge('ab', A, B, { toll: { gold: 1 } })];
    const { codes } = play({
      pieces: two,
      entrants: { u: {} },
      edges,
      policy: { ...tolls, ...counting() },
      contention,
    });
    expect(codes).toEqual({ u: 'destination_blocked' });
  });

  it('contest nothing when the group would not fit even alone', () => {
    const { codes, ends } = play({
      pieces: [...two, piece('w', C)],
      entrants: { u: { group: 'g' }, v: { group: 'g' }, w: {} },
      edges: [edge('ax', A, X), edge('bx', B, X), edge('cx', C, X)],
      contention,
    });
    expect([codes, ends.w]).toEqual([{ u: 'destination_blocked', v: 'destination_blocked' }, X]);
  });

  it('allow a rotation', () => {
    const { ends } = play({
      pieces: [...two, piece('w', C)],
      entrants: { u: { edgeId: 'ab' }, v: { edgeId: 'bc' }, w: { edgeId: 'ca' } },
      edges: [edge('ab', A, B, request), edge('bc', B, C, request), edge('ca', C, A, request)],
      contention,
    });
    expect(ends).toEqual({ u: B, v: C, w: A });
  });

  it('block the queue behind one who is contested', () => {
    const { codes } = play({
      pieces: [...two, piece('w', C), piece('z', D)],
      entrants: { u: {}, v: { edgeId: 'bx' }, w: { edgeId: 'cb' }, z: { edgeId: 'dc' } },
      edges: [edge('ax', A, X), edge('bx', B, X, request), edge('cb', C, B, request), edge('dc', D, C, request)],
      contention,
    });
    expect(codes).toEqual({ ...second, w: 'destination_blocked', z: 'destination_blocked' });
  });
});

describe('priority', () => {
  it('ranks a group by its earliest transit', () => {
    const { codes } = play({
      pieces: [piece('u', A), piece('v', B), piece('w', C)],
      entrants: { u: {}, v: { group: 'g', wave: 1 }, w: { group: 'g', wave: -1 } },
      edges: [edge('ax', A, X), edge('bx', B, X), edge('cy', C, Y)],
      contention: 'priority',
    });
    expect(codes).toEqual({ u: 'contested' });
  });
});

describe('the result', () => {
  const pieces = [piece('u', A), piece('v', B), piece('w', C)];

  it('lists rejections in entrant order, each with its entrant and a message', () => {
    const { plan } = play({ pieces, entrants: { u: { wave: 9 }, v: {}, w: {} }, edges: [edge('bx', B, X)] });
    expect(plan.ok).toBe(true);
    expect(plan.rejected.map(({ entrant }) => entrant)).toEqual([
      { entity: pieces[0], at: A, wave: 9 },
      { entity: pieces[2], at: C },
    ]);
    expect(plan.rejected[0].message).toMatch(/^"u" does not pass: .+\.$/);
  });

  it('fails with the first code other than group_failed when nobody passes', () => {
    const { plan } = play({
      pieces,
      entrants: { u: { group: 'g' }, v: { group: 'g' }, w: {} },
      edges: [edge('ax', A, X), edge('shut', B, Y)],
      policy: { isActive: (_, { id }) => id !== 'shut' },
    });
    expect(plan).toMatchObject({ ok: false, code: 'inactive', message: plan.rejected[1].message });
    expect(plan.rejected).toHaveLength(3);
  });

  it('is an empty plan when there are no entrants', () => {
    const { plan, commit } = play({ pieces, entrants: {}, edges: [] });
    expect([plan, commit.patches]).toEqual([{ ok: true, transits: [], rejected: [] }, []]);
  });
});
