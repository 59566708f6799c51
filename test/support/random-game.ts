import {
  at,
  bag,
  board,
  deck,
  defineGame,
  garrison,
  graphLayout,
  hand,
  hexLayout,
  inside,
  ownerHand,
  pile,
  queue,
  slots,
  squareLayout,
  zone,
} from 'waygate';

export const SEATS = ['north', 'east', 'south'];
export const TEAMS = [['north', 'east']];
export const AWKWARD_IDS = ['constructor', '__proto__', '', 'a/b', '~0', '7', 'prototype', 'id'];
export const WIDE = [
  [0, 0],
  [1, 0],
];

/** A hand-written layout: a ring of eight cells. */
const ring = {
  neighbors: ([x]) => [
    [(x + 1) % 8, 0],
    [(x + 7) % 8, 0],
  ],
  contains: (cell) => Array.isArray(cell) && cell[0] >= 0 && cell[0] < 8 && cell[1] === 0,
  key: ([x]) => `r${x}`,
  distance: ([a], [b]) => Math.min(Math.abs(a - b), 8 - Math.abs(a - b)),
  line: (from, to) => [from, to],
};

const grid = (width, height) => Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
const field = squareLayout({ width: 6, height: 5, isWall: ([x, y]) => x === 3 && y === 2 });
const hexes = hexLayout({ radius: 1 });
const nodes = ['a', 'b', '__proto__'];

/** Each board's layout, cells and options. */
export const BOARDS: any = {
  field: { layout: field, cells: grid(6, 5).filter(field.contains), fog: { sight: 2, teams: TEAMS } },
  ring: { layout: ring, cells: grid(8, 1), fog: { sight: 1 }, capacity: 2 },
  plaza: { layout: hexes, cells: [[0, 0], ...hexes.neighbors([0, 0])], capacity: 2 },
  map: {
    layout: graphLayout({
      nodes,
      edges: [
        ['a', 'b'],
        ['b', '__proto__'],
      ],
    }),
    cells: nodes,
    capacity: 3,
  },
};

/** Who sees the identities in each zone. */
export const ZONE_VIEWERS: any = {
  deck: [],
  bag: [],
  limbo: [],
  fan: [],
  traps: [],
  northHand: ['north'],
  eastHand: ['east'],
  southHand: ['south'],
  pool: ['north', 'south'],
  discard: [...SEATS, null],
  line: [...SEATS, null],
  market: [...SEATS, null],
};

export const SLOTS: any = { market: ['m1', 'm2', 'constructor'], traps: ['t1', 't2', 't3'] };

const containers = {
  ...Object.fromEntries(
    Object.entries<any>(BOARDS).map(([id, { layout, fog, capacity }]) => [id, board(layout, { fog, capacity })]),
  ),
  attic: board({ ...ring }, { fog: { sight: 0 }, capacity: Infinity }),
  deck: deck(),
  bag: bag(),
  limbo: zone(),
  fan: zone({ orderVisibleTo: 'everyone' }),
  traps: slots(SLOTS.traps, { visibleTo: 'nobody', orderVisibleTo: ['north'] }),
  northHand: hand('north'),
  eastHand: hand('east', { capacity: 6 }),
  southHand: hand('south'),
  pool: bag({ visibleTo: ZONE_VIEWERS.pool }),
  discard: pile(),
  line: queue({ capacity: 4 }),
  market: slots(SLOTS.market),
  hold: garrison({ of: (entity) => entity.kind === 'ship', capacity: 3 }),
  deckOf: garrison({ of: (entity) => entity.kind === 'ship', visibleTo: 'everyone' }),
};

export const PORTALS = [
  { id: 'stairs', from: at('field', [5, 0]), to: at('ring', [0, 0]), bidirectional: true },
  { id: 'recall', from: at('plaza', [1, 0]), to: ownerHand(), becomes: { form: 'card', footprint: null } },
  { id: 'deploy', from: ownerHand(), to: 'field', becomes: { form: 'unit' }, toll: { gold: 1 } },
  { id: 'sink', from: at('map', 'b'), to: 'limbo', becomes: { form: 'ghost' } },
  { id: 'drift', from: 'limbo', to: 'bag', trigger: 'enter', allows: (entity) => entity.form === 'ghost' },
  { id: 'rise', from: 'bag', to: at('plaza', [0, 0]), trigger: 'enter', gate: 'sluice', becomes: { form: 'unit' } },
  { id: 'bury', from: ['discard', 'line'], to: 'deck', insert: 'bottom', transform: (e) => ({ ...e, power: 0 }) },
  { id: 'embark', from: 'field', to: 'hold' },
  { id: 'land', from: 'hold', to: 'ring', becomes: { faceDown: true } },
  { id: 'lay', from: 'fan', to: 'traps' },
  { id: 'grow', from: at('ring', [4, 0]), to: at('field', [0, 4]), becomes: { footprint: WIDE, owner: 'south' } },
];

/** A write as data: the name of a method of tx and its arguments. */
function write(tx, [method, ...args]) {
  if (method === 'update') tx.update(args[0], (entity) => Object.assign(entity, args[1]));
  else if (method === 'snapshot') void tx.state;
  else if (method === 'walk')
    for (const step of tx.route(args[0], args[1])?.slice(0, 3) ?? []) tx.follow(args[0], step);
  else tx[method](...args);
}

/** Comings and goings that no seat sees, and that change which rows and cells everything else gets. */
function haunt(tx, count) {
  const ghosts = tx.contents('attic');
  const next = tx.secrets.ghosts;
  for (let i = 0; i < count; i++) tx.spawn({ id: `ghost ${next + i}` }, at('attic', [(next + i) % 8, 0]));
  for (const id of ghosts.filter((_, i) => (i + next) % 3 > 0)) tx.remove(id);
  tx.setSecret('ghosts', next + count);
}

function setup(tx) {
  SEATS.forEach((owner, i) => {
    tx.spawn({ id: `${owner} scout`, kind: 'unit', owner, power: i }, at('field', [i * 2, i]));
    tx.spawn({ id: `${owner} ship`, kind: 'ship', owner, power: 2 }, at('ring', [1 + i * 2, 0]));
    tx.spawn({ id: `${owner} spy`, kind: 'unit', owner, power: i, faceDown: true }, at('plaza', [i - 1, 1 - i]));
    tx.spawn({ id: `${owner} crew`, kind: 'unit', owner, power: 1 }, inside('hold', `${owner} ship`));
  });
  tx.spawn({ id: 'ogre', kind: 'unit', owner: 'south', power: 9, footprint: WIDE }, at('field', [4, 4]));
  for (let i = 0; i < 24; i++) tx.spawn({ id: `c${i}`, kind: 'card', owner: SEATS[i % 2], power: i }, 'deck');
  tx.shuffle('deck');
  for (const to of ['northHand', 'eastHand', 'southHand', 'bag', 'fan', 'pool', 'discard', 'traps']) {
    tx.draw('deck', to, 2);
  }
}

/**
 * A game with every kind of container and mechanism, whose actions are lists of writes. `any` may name any entity, and
 * `seen` only those that its seat sees. A haunted game differs from a plain one only in what no seat sees, and in
 * that every step looks, as it also does in a `looking` game.
 */
export function randomGame({ haunted = false, looking = haunted } = {}): any {
  const run = (tx, writes) => {
    for (const item of writes) {
      if (haunted) haunt(tx, 2);
      if (looking) tx.preventUndo();
      write(tx, item);
    }
  };
  return defineGame({
    id: 'random',
    version: 1,
    seats: SEATS,
    turns: true,
    containers,
    portals: PORTALS,
    vars: { log: [] },
    seatVars: { plan: 0 },
    secrets: { code: [1, 2, 3], ghosts: 0 },
    resources: { gold: { start: 3, max: 9 }, fame: { start: 0, public: true }, bank: { start: 5, shared: true } },
    gates: {
      door: { mode: 'automatic', doorway: [at('field', [3, 1])], plates: [at('field', [1, 1]), at('ring', [2, 0])] },
      sluice: { mode: 'automatic' },
    },
    triggers: {
      alarm: { at: at('field', [2, 2]), opens: 'door' },
      bell: { run: (tx) => tx.emit('bell', 1, 'everyone') },
    },
    conveyors: { belt: { board: 'field', cells: grid(5, 1), directionAt: () => [1, 0] } },
    arrivals: [{ id: 'pit', at: at('field', [0, 3]), run: (tx, { id }) => tx.move(id, 'discard') }],
    setup(tx) {
      if (haunted) for (const count of [150, 5]) haunt(tx, count);
      setup(tx);
    },
    actions: { any: { anyTurn: true, namesHidden: true, run }, seen: { anyTurn: true, run } },
  } as any);
}
