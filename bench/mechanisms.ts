import {
  at,
  board,
  buildLinkedComponentSources,
  type Cell,
  defineGame,
  garrison,
  hand,
  inside,
  ownerHand,
  pile,
  settle,
  squareLayout,
  type Transaction,
} from '../dist/index.js';
import { heading, ratio, time } from './harness';

const MOVERS = 10;
const WORLD = 1000;
const WIDTH = 100;

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const keyed = <T>(count: number, prefix: string, make: (i: number) => T) =>
  Object.fromEntries(range(count).map((i) => [`${prefix}${i}`, make(i)]));
/** Each mover has a lane of its own. */
const lane = (i: number, x: number) => at('lanes', [x, i]);
const idle = (i: number) => at('town', [i % WIDTH, Math.floor(i / WIDTH)]);

/** `moving` pieces take part. The world has `world` bystanders, and `spare` mechanisms of the kind that stay idle. */
type Scenario = (
  moving: number,
  spare: number,
) => { rules: object; prepare?(tx: Transaction): void; act(tx: Transaction, ids: string[]): void };

const walk = (tx: Transaction, ids: string[]): void => {
  for (const [i, id] of ids.entries()) tx.move(id, lane(i, 1));
};
const walkAtOnce = (tx: Transaction, ids: string[]): void => {
  tx.moveAll(ids.map((id, i) => ({ id, to: lane(i, 1) })));
};
const cross = (tx: Transaction, ids: string[]): void => tx.transit(ids.map((id) => ({ id, edgeId: 'way' })));
const spareDoors = (spare: number, more: (i: number) => object) =>
  range(spare).map((i) => ({ id: `spare${i}`, from: idle(i), to: 'pile', ...more(i) }));

const SCENARIOS: Record<string, Scenario> = {
  'arrival effects, in a cascade of two waves': (_, spare) => ({
    rules: {
      arrivals: [
        ...range(spare).map((i) => ({ id: `spare${i}`, at: idle(i), run() {} })),
        { id: 'pit', at: 'lanes', run: (tx: Transaction, { id }: { id: string }) => tx.move(id, 'pile') },
        { id: 'thud', at: 'pile', run() {} },
      ],
    },
    act: walk,
  }),
  'transits queued by one wave': (_, spare) => ({
    rules: {
      portals: [...spareDoors(spare, () => ({})), { id: 'way', from: 'lanes', to: 'pile' }],
      arrivals: [
        {
          id: 'trap',
          at: 'lanes',
          run: (tx: Transaction, { id }: { id: string }) => tx.queueTransit([{ id, edgeId: 'way' }]),
        },
      ],
    },
    act: walkAtOnce,
  }),
  'moves at once': (_, spare) => ({
    rules: { portals: spareDoors(spare, () => ({})) },
    act: walkAtOnce,
  }),
  'automatic gates': (moving, spare) => ({
    rules: {
      gates: {
        ...keyed(spare, 'spare', (i) => ({ mode: 'automatic', plates: [idle(i)] })),
        ...keyed(moving, 'gate', (i) => ({ mode: 'automatic', plates: [lane(i, 1)], doorway: [lane(i, 2)] })),
      },
    },
    act: walk,
  }),
  'latched triggers': (moving, spare) => ({
    rules: {
      gates: keyed(moving, 'gate', () => ({ mode: 'latching' })),
      triggers: {
        ...keyed(spare, 'spare', (i) => ({ at: idle(i) })),
        ...keyed(moving, 'lever', (i) => ({ at: lane(i, 1), opens: `gate${i}` })),
      },
    },
    act: walk,
  }),
  'powered portals': (_, spare) => ({
    rules: {
      power: { sources: { n0: () => true }, links: range(spare).map((i) => [`n${i}`, `n${i + 1}`]) },
      portals: [
        ...spareDoors(spare, (i) => ({ power: `n${i}` })),
        { id: 'way', from: 'lanes', to: 'pile', power: `n${spare}` },
      ],
    },
    act: cross,
  }),
  tolls: (moving, spare) => ({
    rules: {
      resources: { gold: { start: moving } },
      portals: [
        ...spareDoors(spare, () => ({ toll: { gold: 1 } })),
        { id: 'way', from: 'lanes', to: 'pile', toll: { gold: 1 } },
      ],
    },
    act: cross,
  }),
  'conveyors, three cells and into a portal': (moving, spare) => ({
    rules: {
      conveyors: {
        ...keyed(spare, 'spare', (i) => ({ board: 'town', cells: [idle(i).coord], directionAt: () => null })),
        belt: {
          board: 'lanes',
          cells: range(moving).flatMap((i) => range(3).map((x) => [x, i])),
          directionAt: (): Cell => [1, 0],
        },
      },
      portals: [{ id: 'chute', from: range(moving).map((i) => lane(i, 3)), to: 'pile' }],
    },
    act: (tx) => tx.convey('belt'),
  }),
  'boarding a garrison, and removing its host': () => ({
    rules: { portals: [{ id: 'way', from: 'lanes', to: inside('hold', 'idle0') }] },
    act(tx, ids) {
      cross(tx, ids);
      tx.remove('idle0', { passengers: { to: 'pile' } });
    },
  }),
  "the owner's hand": (_, spare) => ({
    rules: { portals: [...spareDoors(spare, () => ({})), { id: 'way', from: 'lanes', to: ownerHand() }] },
    act: cross,
  }),
  'crossing a spawned portal': (_, spare) => ({
    rules: {},
    prepare(tx) {
      for (const door of spareDoors(spare, () => ({}))) tx.openPortal(door);
      tx.openPortal({ id: 'way', from: 'lanes', to: 'pile' });
    },
    act: cross,
  }),
  'opening portals and crossing each': (_, spare) => ({
    rules: { portals: spareDoors(spare, () => ({})) },
    act(tx, ids) {
      for (const [i, id] of ids.entries()) tx.openPortal({ id, from: lane(i, 1), to: 'pile' });
      walk(tx, ids);
    },
  }),
};

function stepOf(scenario: Scenario, moving: number, world: number): () => unknown {
  const { rules, prepare, act } = scenario(moving, world / 10);
  const ids = range(moving).map((i) => `mover${i}`);
  const game = defineGame({
    id: 'mechanisms',
    version: 1,
    seats: ['north'],
    containers: {
      lanes: board(squareLayout({ width: 4, height: moving })),
      town: board(squareLayout({ width: WIDTH, height: world / WIDTH })),
      pile: pile(),
      hand: hand('north'),
      hold: garrison({ of: ({ host }) => host === true }),
    },
    ...rules,
    setup(tx) {
      for (const i of range(world)) tx.spawn({ id: `idle${i}`, host: i % 10 === 0 }, idle(i));
      for (const [i, id] of ids.entries()) tx.spawn({ id, owner: 'north' }, lane(i, 0));
      prepare?.(tx as Transaction);
    },
    actions: { act: (tx) => act(tx as Transaction, ids) },
  });
  const state = game.init({ seed: 'bench' });
  return () => {
    const step = game.step(state, { type: 'act', seat: 'north' });
    if (!step.ok || step.events.length < moving) throw new Error('The scenario did not take place.');
  };
}

heading(`Mechanisms: ${MOVERS} pieces move, beside ${WORLD} entities and ${WORLD / 10} idle mechanisms of the kind`);
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  const t = time(
    {
      usual: stepOf(scenario, MOVERS, WORLD),
      movers: stepOf(scenario, 10 * MOVERS, WORLD),
      world: stepOf(scenario, MOVERS, 10 * WORLD),
    },
    { ms: 180 },
  );
  ratio(`${name}: 10 × the movers`, t.movers, t.usual, { atMost: 15 });
  ratio('  10 × the world', t.world, t.usual, { atMost: 1.5 });
}

heading('Opening a portal rewrites the list of those opened in play');
const oneMore: Scenario = (moving, spare) => ({
  ...SCENARIOS['crossing a spawned portal']!(moving, spare),
  act(tx, ids) {
    tx.openPortal({ id: 'another', from: lane(0, 1), to: 'pile' });
    walk(tx, ids);
  },
});
const opening = time({ few: stepOf(oneMore, 1, WORLD / 10), many: stepOf(oneMore, 1, WORLD) });
ratio('beside 100 that are open / beside 10', opening.many, opening.few);

heading('Pure functions, at 10,000 / at 1,000');
const chainOf = (size: number) => {
  const links = range(size).map((i) => [`n${i}`, `n${i + 1}`] as const);
  const sources = range(size / 10).map((i) => `n${10 * i}`);
  return () => buildLinkedComponentSources({ links, sources });
};
const countdown = (jobs: number) => () =>
  settle(0, [jobs], (sum, left, schedule) => {
    if (left > 1) schedule(left - 1);
    return sum + left;
  });
for (const [name, make] of [
  ['buildLinkedComponentSources, by links', chainOf],
  ['settle, by jobs', countdown],
] as const) {
  const t = time({ usual: make(1000), large: make(10_000) });
  ratio(name, t.large, t.usual, { atMost: 20 });
}
