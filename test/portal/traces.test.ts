import { describe, expect, it } from 'vitest';
import { at } from '../../src/index';
import { A, B, C, cell, counting, edge, MODES, onTop, piece, play, playOne, twoWay, whole, X } from './fixture';

const spot = ({ container, coord }) => `${container} ${JSON.stringify(coord)}`;

function trace(about, { plan, commit, state }) {
  const transits = (commit?.transits ?? []).map(({ wave, entity, edge, reversed, from, to, insertion, final }) => {
    const notes = [reversed && 'reversed', insertion?.mode, entity.kind && `as ${entity.kind}`, final && 'final'];
    const chain = `wave ${wave}: ${entity.id} takes ${edge.id}, ${spot(from)} -> ${spot(to)}`;
    return [chain, ...notes.filter(Boolean)].join(', ');
  });
  const section = (title, lines) => (lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`)]);
  const rejections = plan.rejected.map(({ code, message }) => `${code}: ${message}`);
  const ends = state.pieces.map(({ id, at }) => `${id}: ${spot(at)}`);
  const verdict = `plan: ${plan.ok ? 'accepted' : `failed as ${plan.code}`}`;
  const sections = [section('transits', transits), section('rejected', rejections), section('afterwards', ends)];
  return [...about, '', verdict, ...sections.flat(), ''].join('\n');
}

const golden = (name) => `../../golden/portal-${name}.txt`;

describe('the portal test plan', () => {
  it('heterogeneous chain: hex board to bag to graph board in one cascade', async () => {
    const result = play({
      pieces: [piece('scout', at('hex', [2, -1]), { kind: 'unit' })],
      edges: [
        edge('spawn', whole('bag'), at('realm', 'harbour'), { trigger: 'enter', becomes: 'army' }),
        edge('capture', at('hex', [2, -1]), whole('bag'), { becomes: 'token' }),
      ],
      policy: {
        ...onTop,
        destinationKind: (_state, _entity, { to }) => (to.container === 'bag' ? 'zone' : 'board'),
        transform: (entity, { becomes }) => ({ ...entity, kind: becomes }),
      },
    });
    expect(result.state.pieces).toEqual([piece('scout', at('realm', 'harbour'), { kind: 'army' })]);
    const about = ['A unit falls from a hex board into a bag, which feeds a node of a graph board.'];
    await expect(trace(about, result)).toMatchFileSnapshot(golden('chain'));
  });

  it.each([1, 2, 8])('cycle: two mutually linked portals report a cycle at a pass cap of %i', (maxPasses) => {
    const { plan } = playOne([edge('there', A, B), edge('back', B, A)], counting(), {}, { maxPasses });
    expect(plan).toMatchObject({ ok: false, code: 'cycle' });
  });

  it("group failure: a rider and mount both stay when the mount's destination is blocked", () => {
    const pair = [piece('rider', A, { size: 0 }), piece('mount', A)];
    const entrants = { rider: { group: 'knight' }, mount: { group: 'knight' } };
    const ride = (pieces) => play({ pieces, entrants, edges: [edge('e', A, B)], policy: counting() });
    expect(ride(pair).ends).toEqual({ rider: B, mount: B });
    const { plan, codes } = ride([...pair, piece('boulder', B)]);
    expect([plan.code, codes]).toEqual([
      'destination_blocked',
      { rider: 'group_failed', mount: 'destination_blocked' },
    ]);
  });

  it.each(MODES)('contested entry: three entrants and room for one, under %s', async (contention) => {
    const result = play({
      pieces: [piece('archer', A), piece('monk', B), piece('thief', C)],
      entrants: { archer: { priority: 2 }, monk: { priority: 1 }, thief: { priority: 3 } },
      edges: [edge('board', whole('map'), whole('boat'), { trigger: 'enter' })],
      policy: { ...onTop, ...counting({ boat: 1 }) },
      contention,
    });
    const about = [`A boat holds one. Contention is ${contention}.`, 'Entrant priorities: archer 2, monk 1, thief 3.'];
    await expect(trace(about, result)).toMatchFileSnapshot(golden(`contention-${contention}`));
  });

  it('transit order: wave, edge priority, authored edge order, entrant priority, entrant order', async () => {
    const entrants = {
      eighth: { wave: 1, priority: -9 },
      sixth: { priority: 1 },
      fourth: {},
      fifth: {},
      third: { priority: -1 },
      second: { priority: 9 },
      first: { priority: 9 },
    };
    const starts = { eighth: C, second: B, first: X };
    const result = play({
      pieces: Object.keys(entrants).map((id) => piece(id, starts[id] ?? A)),
      entrants,
      edges: [
        edge('onward', cell(41), whole('hall')),
        twoWay('early', whole('hall'), B),
        edge('late', A, whole('hall')),
        edge('last', C, whole('hall')),
        edge('urgent', X, cell(41), { priority: -1 }),
      ],
      policy: onTop,
    });
    const order = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'first', 'eighth'];
    expect(result.plan.transits.map(({ entityId }) => entityId)).toEqual(order);
    const about = [
      'Edges as authored: onward, early (two-way), late, last, urgent (priority -1).',
      'Entrants as listed:',
      ...Object.entries(entrants).map(
        ([id, { wave = 0, priority = 0 }]) => `  ${id}: wave ${wave}, priority ${priority}`,
      ),
    ];
    await expect(trace(about, result)).toMatchFileSnapshot(golden('order'));
  });
});
