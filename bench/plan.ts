import {
  arbitrateClaims,
  at,
  type Claimant,
  type Contention,
  commitPortalTransits,
  type LocationRef,
  type PortalEdge,
  type PortalEntrant,
  type PortalPolicy,
  planPortalTransits,
} from '../dist/index.js';
import { bareProducer, freeze, heading, ratio, type Target, time } from './harness';

interface Unit {
  id: string;
  row: number;
}

/** Where each unit is, in pages of 128. */
interface State {
  places: LocationRef[][];
}

const policy: PortalPolicy<State, Unit> = {
  isActive: () => true,
  canTransit: () => true,
  commit(draft, transits) {
    for (const { entity, to } of transits) (draft as State).places[entity.row >> 7]![entity.row & 127] = to;
  },
};

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
const cell = (container: string, i: number): LocationRef => at(container, [i % 100, Math.floor(i / 100)]);
const entrant = (row: number, location: LocationRef, edgeId?: string): PortalEntrant<Unit> => ({
  entity: { id: `unit-${row}`, row },
  at: location,
  edgeId,
});
const stairs = (count: number): PortalEdge[] =>
  range(count).map((i) => ({ id: `edge-${i}`, from: cell('upper', i), to: cell('lower', i) }));
const climbers = (count: number): PortalEntrant<Unit>[] => range(count).map((i) => entrant(i, cell('upper', i)));
const state: State = { places: range(8).map((page) => range(128).map((i) => cell('upper', page * 128 + i))) };

/** A task that plans. It is first checked to accept as many transits as the scene is meant to. */
function planning(entrants: PortalEntrant<Unit>[], edges: PortalEdge[], transits: number, contention?: Contention) {
  const task = () => planPortalTransits(state, entrants, edges, policy, { contention });
  const plan = task();
  if ((plan.ok ? plan.transits.length : 0) !== transits) throw new Error(`expected ${transits} transits`);
  return task;
}

function committing(count: number): () => unknown {
  const plan = planning(climbers(count), stairs(count), count)();
  if (!plan.ok) throw new Error(plan.message);
  return () => commitPortalTransits(state, plan);
}

/** Each unit wants the next one's cell, and the head wants a cell that a rival holds or claims first. */
function queue(length: number, head: 'blocked' | 'contested', contention: Contention): () => unknown {
  const edges = range(length).map(
    (i): PortalEdge => ({ id: `edge-${i}`, from: cell('road', i), to: cell('road', i + 1), trigger: 'request' }),
  );
  edges.unshift({ id: 'shortcut', from: cell('field', 0), to: cell('road', length) });
  const rival = entrant(length, head === 'blocked' ? cell('road', length) : cell('field', 0));
  // 7919 is prime, so this lists every unit once, out of order.
  const units = range(length).map((i) => (i * 7919) % length);
  const entrants = [rival, ...units.map((i) => entrant(i, cell('road', i), `edge-${i}`))];
  return planning(entrants, freeze(edges, true), head === 'contested' && contention === 'priority' ? 1 : 0, contention);
}

/** Everyone wants the seat of one who loses a contest, which under `priority` takes a round for each of them. */
function crowd(size: number, contention: Contention): () => unknown {
  const [door, seat] = [[{ key: 'door', amount: 1 }], [{ key: 'seat', amount: 1 }]];
  const claimants: Claimant[] = [
    { needs: door },
    { needs: door, frees: seat },
    ...range(size).map(() => ({ needs: seat })),
  ];
  return () => arbitrateClaims(claimants, { room: (key) => (key === 'door' ? 1 : 0), contention });
}

heading('Plan and commit on your own state');

const deploys = (count: number): PortalEdge[] =>
  stairs(count).map((edge) => ({ ...edge, from: { container: 'hand' } }));
const card = [entrant(0, at('hand', 3), 'edge-9')];
const lone = [{ needs: [{ key: 'there', amount: 1 }], frees: [{ key: 'here', amount: 1 }] }];
const roomy = { room: () => 1 };
const one = time(
  {
    bare: bareProducer(),
    fewEdges: planning(climbers(1), freeze(stairs(10), true), 1),
    manyEdges: planning(climbers(1), freeze(stairs(100_000), true), 1),
    fewDeploys: planning(card, freeze(deploys(10), true), 1),
    manyDeploys: planning(card, freeze(deploys(10_000), true), 1),
    commit: committing(1),
    claim: () => arbitrateClaims(lone, roomy),
  },
  { ms: 180 },
);
const thousand = time({
  frozen: planning(climbers(1000), freeze(stairs(1000), true), 1000),
  editable: planning(climbers(1000), stairs(1000), 1000),
  commit: committing(1000),
});

ratio('arbitrate 1 claimant / bare producer', one.claim, one.bare);
ratio('plan 1 entrant / bare producer', one.fewEdges, one.bare);
ratio('plan 1 entrant, 100,000 edges / 10 edges', one.manyEdges, one.fewEdges, { atMost: 1.5 });
ratio('plan 1 entrant, 10,000 edges out of its hand / 10', one.manyDeploys, one.fewDeploys, { atMost: 1.5 });
ratio('plan 1,000 entrants over 1,000 frozen edges / bare producer', thousand.frozen, one.bare, { atMost: 300 });
ratio('the same with editable edges, indexed each time', thousand.editable, one.bare, { atMost: 300 });
ratio('commit 1 transit / bare producer', one.commit, one.bare);
ratio('commit 1,000 transits / bare producer', thousand.commit, one.bare);

heading('Crowds: 10,000 entrants / 1,000 (linear is 10×, quadratic 100×)');

function scaling(label: string, scene: (size: number) => () => unknown, target: Target = {}, size = 10_000): void {
  // A large queue takes a second, and a full collection falls on only some turns, so it needs many rounds.
  const { large, small } = time({ large: scene(size), small: scene(size / 10) }, size > 10_000 ? { ms: 20_000 } : {});
  ratio(label, large, small, { atMost: 40, ...target });
}

for (const contention of ['all-fail', 'priority'] as const) {
  scaling(`${contention}: a queue whose head is blocked`, (size) => queue(size, 'blocked', contention));
  scaling(`${contention}: a queue whose head is contested`, (size) => queue(size, 'contested', contention));
  scaling(`${contention}: claims on one seat that is never freed`, (size) => crowd(size, contention));
}

heading('Crowds: 100,000 entrants / 10,000, where both have outgrown the caches');
scaling(
  'all-fail: a queue whose head is blocked',
  (size) => queue(size, 'blocked', 'all-fail'),
  { atMost: 20 },
  100_000,
);
