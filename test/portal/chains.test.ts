import { describe, expect, it, vi } from 'vitest';
import { at } from '../../src/index';
import { A, B, C, cell, counting, D, edge, footprint, onTop, piece, play, playOne, twoWay, whole, X } from './fixture';

const chain = (length) => Array.from({ length }, (_, i) => edge(`e${i}`, cell(i), cell(i + 1)));

describe('choosing an edge', () => {
  it('goes by priority, then authored order, then forward before reverse', () => {
    expect(playOne([edge('a', A, B), edge('b', A, C, { priority: -1 })]).hops).toEqual(['u b']);
    expect(playOne([twoWay('z', B, A), edge('a', A, C)]).hops).toEqual(['u <z']);
    expect(playOne([twoWay('both', whole('map'), A)], onTop, { edgeId: 'both' }).hops).toEqual(['u both']);
  });

  it('passes over edges that are closed or do not admit the entity', () => {
    const policy = { isActive: (_, { id }) => id !== 'shut', canTransit: (_, _entity, { id }) => id !== 'guarded' };
    expect(playOne([edge('shut', A, B), edge('guarded', A, C), edge('open', A, D)], policy).ends.u).toEqual(D);
  });

  it('ranks entrances from a whole container together with those from one location', () => {
    const anywhere = edge('anywhere', whole('map'), at('cave', [0, 0]), { trigger: 'enter' });
    expect(playOne([anywhere, edge('here', A, at('pit', [0, 0]))]).hops).toEqual(['u anywhere']);
    expect(playOne([edge('here', A, at('pit', [0, 0])), anywhere]).hops).toEqual(['u here']);
  });

  it('tells a cell, a name and an index apart', () => {
    const coords = [[1, 2], '1,2', 1, '1', '', '__proto__'];
    const edges = coords.map((coord, i) => edge(`e${i}`, at('constructor', coord), cell(i)));
    const pieces = coords.map((coord, i) => piece(`p${i}`, at('constructor', coord)));
    expect(play({ pieces, edges }).hops).toEqual(coords.map((_, i) => `p${i} e${i}`));
  });

  it('gives callbacks the edge as travelled, with its own fields', () => {
    const seen = [];
    const note = (result) => (_state, second, third) => seen.push(third ?? second) && result;
    const policy = { isActive: note(true), canTransit: note(true), canEnter: note(true), placeOnto: note(B.coord) };
    playOne([twoWay('e', B, A, { colour: 'blue' })], policy);
    expect(seen).toEqual(Array(4).fill(twoWay('e', A, B, { colour: 'blue' })));
  });

  it('lets edgeId pick the first hop only', () => {
    const edges = [edge('first', A, X), edge('named', A, B), edge('on', B, C)];
    expect(playOne(edges, {}, { edgeId: 'named' }).hops).toEqual(['u named', 'u on']);
  });

  it('takes a request edge only when it is named', () => {
    const edges = [edge('ask', A, B, { trigger: 'request' }), edge('again', B, C, { trigger: 'request' })];
    expect(playOne(edges).codes).toEqual({ u: 'unknown_edge' });
    expect(playOne(edges, {}, { edgeId: 'ask' }).ends.u).toEqual(B);
  });

  it('chooses alike among many edges from one place', () => {
    const exits = Array.from({ length: 20 }, (_, i) => at('cave', [i, 0]));
    const doors = exits.map((to, i) => edge(`door${i}`, i % 2 ? A : whole('map'), to, { trigger: 'request' }));
    const edges = [
      ...doors,
      edge('trap', A, at('pit', [0, 0])),
      ...doors.map((door) => ({ ...door, id: `${door.id}b` })),
    ];
    expect(doors.map(({ id }) => playOne(edges, {}, { edgeId: id }).ends.u)).toEqual(exits);
    expect(playOne(edges).hops).toEqual(['u trap']);
    expect(playOne(edges, {}, { edgeId: 'none' }).codes).toEqual({ u: 'unknown_edge' });
  });

  it('lets exitFor choose the exit by entity', () => {
    const policy = { ...onTop, exitFor: (_, { owner }) => (owner ? whole(`${owner} hand`) : null) };
    const pieces = [piece('u', A, { owner: 'north' }), piece('v', A)];
    const { ends, codes } = play({ pieces, edges: [edge('recall', A, whole('hand'))], policy });
    expect([ends.u, codes]).toEqual([at('north hand', 0), { v: 'invalid_destination' }]);
  });
});

describe('with no edge to take', () => {
  const edges = [edge('ab', A, B), edge('bc', B, C)];

  it.each([
    ['unknown_edge', {}, { edgeId: 'nowhere' }],
    ['unknown_edge', {}, { edgeId: 'bc' }],
    ['inactive', { isActive: () => false }, {}],
    ['transit_denied', { canTransit: () => false }, { edgeId: 'ab' }],
  ])('the first hop is rejected as %s', (code, policy, entrant) => {
    expect(playOne(edges, policy, entrant).codes).toEqual({ u: code });
  });

  it('a named edge has no fallback', () => {
    const policy = { isActive: (_, { id }) => id !== 'ab' };
    expect(playOne([...edges, edge('ax', A, X)], policy, { edgeId: 'ab' }).codes).toEqual({ u: 'inactive' });
  });

  it('the entity rests on a later hop', () => {
    expect(playOne(edges, { isActive: (_, { id }) => id === 'ab' }).ends.u).toEqual(B);
    expect(playOne(edges, { canTransit: (_, _entity, { id }) => id === 'ab' }).ends.u).toEqual(B);
  });
});

describe('turning back', () => {
  it('goes on through another two-way edge on a board', () => {
    expect(playOne([twoWay('ab', A, B), twoWay('cb', C, B)]).hops).toEqual(['u ab', 'u <cb']);
  });

  it.each([whole('fort'), at('fort', 0)])('leaves a zone by a two-way edge only if it says enter: %j', (fort) => {
    const hops = (door) => playOne([twoWay('in', A, fort, { trigger: 'enter' }), door], onTop).hops;
    expect(hops(twoWay('out', B, fort))).toEqual(['u in']);
    expect(hops(twoWay('out', B, fort, { trigger: 'enter' }))).toEqual(['u in', 'u <out']);
  });

  it('leaves a zone forwards through a two-way edge', () => {
    const edges = [edge('in', A, whole('fort')), twoWay('out', at('fort', 0), B)];
    expect(playOne(edges, onTop).ends.u).toEqual(B);
  });
});

describe('cycles and the pass limit', () => {
  it('allows exactly maxPasses hops, 8 by default', () => {
    expect(playOne(chain(8)).ends.u).toEqual(cell(8));
    expect(playOne(chain(9)).codes).toEqual({ u: 'pass_limit' });
    expect(playOne(chain(9), {}, {}, { maxPasses: 9 }).ends.u).toEqual(cell(9));
  });

  it('calls a loop a cycle even when it lies past the limit', () => {
    const edges = [...chain(30), edge('back', cell(30), cell(20))];
    expect(playOne(edges, {}, {}, { maxPasses: 2 }).codes).toEqual({ u: 'cycle' });
  });

  it('stops following a long chain soon after the limit', () => {
    const cell = (x) => ({ container: 'long', coord: [x, 0] });
    const chain = Array.from({ length: 1000 }, (_, x) => edge(`e${x}`, x === 0 ? A : cell(x), cell(x + 1)));
    let asked = 0;
    expect(playOne(chain, { isActive: () => ++asked > 0 }).codes).toEqual({ u: 'pass_limit' });
    expect(asked).toBeLessThan(50);
  });

  it('calls an edge onto its own entrance a cycle', () => {
    expect(playOne([edge('spin', A, A)]).codes).toEqual({ u: 'cycle' });
  });

  it('lets a chain end where it began', () => {
    const edges = [edge('out', A, B, { trigger: 'request' }), edge('back', B, A)];
    expect(playOne(edges, counting(), { edgeId: 'out' }).hops).toEqual(['u out', 'u back']);
  });

  it('stops a chain that never repeats and never ends', () => {
    const edges = [edge('belt', whole('map'), A, { trigger: 'enter' })];
    const policy = { placeOnto: (_, { x = 1 }) => [x, 0], preview: (form) => ({ ...form, x: (form.x ?? 1) + 1 }) };
    expect(playOne(edges, policy).codes).toEqual({ u: 'pass_limit' });
  });
});

describe('exits', () => {
  const exit = (to, policy) => playOne([edge('e', A, to)], policy).plan.transits[0];

  it('reads the kind from the coordinate', () => {
    expect(exit(B, onTop)).toMatchObject({ to: B, occupied: [B.coord] });
    expect(exit(B, onTop)).not.toHaveProperty('insertion');
    expect(exit(at('deck', 3), onTop)).toMatchObject({ to: at('deck', 3), insertion: { mode: 'top' } });
    expect(exit(whole('deck'), onTop)).toMatchObject({ to: at('deck', 0), insertion: { mode: 'top' } });
    expect(exit(at('world', 'port'), {}).occupied).toEqual(['port']);
    expect(() => exit(at('world', 'port'), onTop)).toThrow(/edge "e".*Add destinationKind/);
  });

  it('lets destinationKind overrule the coordinate', () => {
    const onBoard = { ...onTop, destinationKind: () => 'board' };
    expect(exit(at('track', 3), onBoard).occupied).toEqual([3]);
    expect(exit(whole('cave'), { ...onBoard, placeOnto: () => [2, 2] }).to).toEqual(at('cave', [2, 2]));
  });

  it('takes an index or slot from pick, or else from the edge', () => {
    const into = (to, insertInto) => exit(to, { insertInto, destinationKind: () => 'zone' }).insertion;
    expect(into(at('deck', 3), { mode: 'index' })).toEqual({ mode: 'index', index: 3 });
    expect(into(at('deck', 3), { mode: 'index', pick: () => 0 })).toEqual({ mode: 'index', index: 0 });
    expect(into(at('gear', 'head'), { mode: 'slot' })).toEqual({ mode: 'slot', slot: 'head' });
    expect(into(whole('gear'), { mode: 'slot', pick: () => '' })).toEqual({ mode: 'slot', slot: '' });
    expect(into(whole('deck'), () => ({ mode: 'bottom' }))).toEqual({ mode: 'bottom' });
  });
});

describe.each([
  ['first', (to) => [edge('bad', A, to)]],
  ['second', (to) => [edge('good', A, at('hall', [0, 0])), edge('bad', at('hall', [0, 0]), to)]],
])('a bad exit on the %s hop rejects the whole chain', (_, edgesTo) => {
  const placing = (coord) => ({ placeOnto: (_state, _entity, { id, to }) => (id === 'bad' ? coord : to.coord) });
  const picking = (mode, picked) => ({ insertInto: { mode, pick: () => picked } });

  it.each([
    ['no insertion', whole('deck'), {}],
    ['an index with no coordinate', whole('deck'), { insertInto: { mode: 'index' } }],
    ['a board with no coordinate', whole('cave'), { destinationKind: () => 'board' }],
    ...[null, undefined, [1], [0.5, 0], [Number.NaN, 0], -1, {}].map((bad) => [`the cell ${bad}`, B, placing(bad)]),
    ...[null, -1, 0.5, 'top'].map((bad) => [`the index ${bad}`, at('deck', 0), picking('index', bad)]),
    ...[null, 0].map((bad) => [`the slot ${bad}`, whole('gear'), picking('slot', bad)]),
  ])('%s', (_name, to, policy) => {
    expect(playOne(edgesTo(to), policy).codes).toEqual({ u: 'invalid_destination' });
  });

  it('a false canEnter', () => {
    const policy = { canEnter: (_state, _entity, { id }) => id !== 'bad' };
    expect(playOne([...edgesTo(B), edge('on', B, C)], policy).codes).toEqual({ u: 'destination_blocked' });
  });

  it.each([
    ['counted by capacityAt', counting()],
    ['an entrant', {}],
  ])('someone in the way who is %s, even if leaving', (_name, policy) => {
    const edges = [...edgesTo(B), edge('on', B, C), edge('aside', B, X, { trigger: 'request' })];
    const entrants = { u: {}, v: { edgeId: 'aside' } };
    const { codes, ends } = play({ pieces: [piece('u', A), piece('v', B)], entrants, edges, policy });
    expect([codes, ends]).toEqual([{ u: 'destination_blocked' }, { u: A, v: X }]);
  });
});

describe('preview', () => {
  const grow = (entity, { id }) => (id === 'grow' ? { ...entity, size: 2 } : entity);

  it('is what footprints, canEnter and later hops see', () => {
    const canEnter = vi.fn(() => true);
    const canTransit = (_, { size }, { id }) => id !== 'small' || size !== 2;
    const policy = { preview: grow, transform: grow, occupiesAt: footprint, canEnter, canTransit };
    const { plan } = playOne([edge('grow', A, B), edge('small', B, C)], policy);
    const cells = [cell(10, 0), cell(11, 0), cell(10, 1), cell(11, 1)];
    expect(plan.transits).toMatchObject([{ to: B, occupied: cells.map(({ coord }) => coord) }]);
    expect(canEnter.mock.calls[0].slice(1)).toEqual([piece('u', A, { size: 2 }), edge('grow', A, B), B, cells]);
  });

  it('never reaches the state', () => {
    expect(playOne([edge('grow', A, B)], { preview: grow }).state.pieces).toEqual([piece('u', B)]);
  });
});
