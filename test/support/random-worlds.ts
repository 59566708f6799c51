// Small games that differ in what they hide. They are small so that random operations often meet something hidden.
import {
  at,
  bag,
  board,
  defineGame,
  garrison,
  hand,
  inside,
  ownerHand,
  pile,
  slots,
  squareLayout,
  zone,
} from 'waygate';

/** North is the seat under test, and east is its ally in a game with teams. */
export const SEATS = ['north', 'east', 'south'];
export const SLOTS: any = { traps: ['a', 'b', 'c'], market: ['a', 'b'] };
export const ZONES = ['deck', 'bag', 'list', 'fan', 'pile', 'northHand', 'southHand', ...Object.keys(SLOTS)];
export const IDS = ['scout', 'ship', 'spy', 'barge', 'ogre', ...'pqrstuvwxyz'];

const grid = (width, height) => Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
const fieldLayout = (diagonals = false) =>
  squareLayout({ width: 5, height: 2, diagonals, isWall: ([x, y]) => x === 4 && y === 1 });
export const CELLS: any = { field: grid(5, 2).filter(fieldLayout().contains), plaza: grid(3, 1) };
const cell = (x, y) => at('field', [x, y]);

/** The ways in which a game may hide something. */
const VEILS = ['fog', 'teams', 'zones', 'orders', 'faceDown', 'holds', 'secrets', 'seatVars', 'purses'];

/** Which of `VEILS` a game uses, and whether it has garrisons, portals and switches at all. */
export function randomTraits(random): any {
  const share = random.pick([0.15, 0.5, 0.9]);
  const veils = Object.fromEntries(VEILS.map((veil) => [veil, random.float() < share]));
  const open = openTraits(random);
  return { ...veils, ...open, fog: veils.fog || random.int(0, 3) === 0, intrigue: open.flow && random.int(0, 3) > 0 };
}

/** A game of perfect information. */
export function openTraits(random): any {
  const [garrisons, portals, switches, forfeits] = [0, 1, 2, 3].map(() => random.int(0, 3) > 0);
  // Play keeps to a few zones, so that things pile up there.
  return {
    garrisons,
    portals,
    switches,
    forfeits,
    flow: random.int(0, 2) === 0,
    diagonals: random.int(0, 3) === 0,
    busyZones: random.shuffle(ZONES).slice(0, random.pick([2, 4, 9])),
  };
}

function containersOf({ fog, teams, zones, orders, garrisons, holds, diagonals }) {
  const hiding = (visibleTo, orderVisibleTo = visibleTo): any => ({
    visibleTo: zones ? visibleTo : 'everyone',
    orderVisibleTo: orders ? orderVisibleTo : 'everyone',
  });
  return {
    field: board(fieldLayout(diagonals), fog ? { fog: { sight: 1, teams: teams ? [['north', 'east']] : [] } } : {}),
    plaza: board(squareLayout({ width: 3, height: 1 }), { capacity: 2 }),
    deck: zone(hiding('nobody')),
    bag: bag(hiding(['north'], 'nobody')),
    list: zone({ ...hiding(['north'], 'nobody'), draw: 'bottom' }),
    fan: zone(hiding('nobody', 'everyone')),
    pile: pile(),
    northHand: hand('north', hiding(['north'])),
    southHand: hand('south', { ...hiding(['south']), capacity: 2 }),
    traps: slots(SLOTS.traps, hiding(['north'], ['south'])),
    market: slots(SLOTS.market),
    ...(garrisons && {
      hold: garrison({ of: ({ host }) => host === true, capacity: 2, visibleTo: holds ? undefined : 'everyone' }),
    }),
  };
}

function portalsOf({ garrisons, switches, secrets }) {
  return [
    { id: 'stairs', from: cell(1, 1), to: at('plaza', [2, 0]), bidirectional: true, allows: ({ power }) => power > 0 },
    { id: 'leap', from: at('plaza', [0, 0]), to: cell(3, 0), trigger: 'request', toll: { gold: 1 }, payer: 'actor' },
    { id: 'recall', from: 'plaza', to: ownerHand(), trigger: 'request', open: (w) => !secrets || w.secrets.code > 0 },
    { id: 'deploy', from: ['northHand', 'list', 'traps'], to: 'field', toll: ({ power }) => ({ gold: power }) },
    { id: 'lay', from: ['pile', 'northHand'], to: 'traps' },
    {
      id: 'set',
      from: 'market',
      to: 'traps',
      lands: (_, __, { coord }) => coord !== 'a' || { code: 'first', message: 'Not the first.' },
    },
    { id: 'slip', from: at('list', 1), to: 'pile', trigger: 'request' },
    { id: 'spring', from: at('traps', 'b'), to: 'pile', trigger: 'request' },
    { id: 'bury', from: 'pile', to: 'deck', insert: 'bottom', ...(switches && { gate: 'far' }) },
    ...(garrisons
      ? [
          { id: 'embark', from: ['plaza', 'field'], to: 'hold', trigger: 'request' },
          { id: 'ferry', from: 'pile', to: () => inside('hold', 'barge') },
        ]
      : []),
  ];
}

const SWITCHES = {
  gates: {
    door: { mode: 'automatic', doorway: [cell(2, 0)], plates: [cell(0, 1), cell(3, 1)] },
    far: { mode: 'latching', doorway: [cell(4, 0)] },
    hatch: { mode: 'automatic', plates: [at('plaza', [1, 0])] },
  },
  triggers: {
    alarm: { at: cell(3, 0), opens: 'hatch', run: (tx) => tx.emit('alarm', null, 'everyone') },
    tripwire: { at: cell(4, 0) },
    snare: { at: at('traps', 'c'), run: (tx) => tx.emit('snare', null, 'everyone') },
    crowd: { when: (_, world) => world.vars.round > 1 && world.count('field') > 3, opens: 'far' },
    bell: { at: cell(1, 0), when: ({ power }) => power > 1, opens: 'door' },
  },
  power: { sources: { mill: (world) => world.isOpen('far') === true } },
  arrivals: [{ id: 'pit', at: cell(2, 1), when: ({ power }) => power === 0, run: (tx, { id }) => tx.move(id, 'pile') }],
};

const PHASES = {
  firstPhase: 'play',
  phases: {
    play: { mode: 'turns', onTurnStart: (tx) => tx.emit('holds', tx.seen.mine(), 'everyone') },
    muster: { mode: 'together', next: 'play', onStart: (tx) => tx.emit('fan', tx.contents('fan')) },
    bid: { mode: 'sealed', next: 'play', onEnd: (tx, orders) => tx.emit('bids', orders, 'everyone') },
  },
};

/** The same world with the given actions. Its states fit it whatever the actions are. */
export function smallGame(traits, actions): any {
  return defineGame({
    id: 'small',
    version: 1,
    seats: SEATS,
    ...(traits.flow ? PHASES : { turns: true }),
    containers: containersOf(traits),
    portals: traits.portals ? portalsOf(traits) : [],
    conveyors: { belt: { board: 'field', cells: grid(2, 1), directionAt: () => [1, 0] } },
    ...(traits.switches && SWITCHES),
    ...(!traits.forfeits && { onFizzle() {} }),
    vars: { round: 0 },
    seatVars: traits.seatVars ? { plan: 0 } : {},
    secrets: traits.secrets ? { code: 0 } : {},
    resources: { gold: { start: 1, max: 3, public: !traits.purses } },
    setup(tx) {
      tx.spawn({ id: 'scout', owner: 'north', power: 1 }, cell(0, 0));
      tx.spawn({ id: 'ship', owner: 'north', power: 2, host: true }, at('plaza', [0, 0]));
      tx.spawn({ id: 'barge', owner: 'south', power: 1, host: true }, at('plaza', [1, 0]));
    },
    actions,
  } as any);
}
