import {
  at,
  board,
  createMatch,
  deck,
  defineGame,
  garrison,
  graphLayout,
  hand,
  hexLayout,
  pile,
  slots,
  squareLayout,
} from 'waygate';

export function record(game, actions, seed = 'a seed to keep secret') {
  const match = createMatch(game, { seed });
  for (const action of actions) {
    const result = action === 'undo' ? match.undo() : action === 'redo' ? match.redo() : match.dispatch(action);
    if (!result.ok) throw new Error(result.message);
  }
  return match.transcript();
}

/** Every name that begins with "secret" is one that north never sees. */
export const keep = defineGame({
  id: 'keep',
  version: 1,
  seats: ['north', 'south'],
  secrets: { password: 'secret-password' },
  containers: {
    field: board(hexLayout({ radius: 2 })),
    cave: board(squareLayout({ width: 7, height: 3, isWall: ([x, y]) => x === 3 && y === 0 }), { fog: { sight: 1 } }),
    roads: board(graphLayout({ nodes: ['inn', 'mill'], edges: [['inn', 'mill']] })),
    deck: deck(),
    northHand: hand('north'),
    southHand: hand('south'),
    market: slots(['left', 'right']),
    hold: garrison({ of: ({ id }) => id === 'wagon' }),
  },
  portals: [
    { id: 'stairs', from: at('field', [2, 0]), to: at('cave', [0, 0]), bidirectional: true },
    { id: 'ferry', from: at('field', [0, 2]), to: at('roads', 'inn') },
    { id: 'deploy', from: 'northHand', to: 'field' },
    { id: 'secret-tunnel', from: at('cave', [6, 0]), to: at('cave', [6, 2]) },
  ],
  gates: {
    door: { mode: 'latching', doorway: [at('cave', [1, 0])] },
    'secret-door': { mode: 'latching', doorway: [at('cave', [5, 0])] },
  },
  triggers: { lever: { at: at('cave', [0, 0]), opens: 'door' }, 'secret-lever': { at: at('cave', [5, 2]) } },
  conveyors: { 'secret-belt': { board: 'cave', cells: [[4, 2]], directionAt: () => null } },
  arrivals: [{ id: 'secret-alarm', at: at('cave', [0, 0]), run: (tx) => tx.emit('secret-bell', 1, ['south']) }],
  setup(tx) {
    tx.spawn({ id: 'knight', owner: 'north', hp: 7 }, at('field', [1, 0]));
    tx.spawn({ id: 'squire', owner: 'north' }, at('field', [0, 1]));
    tx.spawn({ id: 'secret-trap', owner: 'south', faceDown: true }, at('field', [-2, 2]));
    tx.spawn({ id: 'secret-troll', owner: 'south' }, at('cave', [6, 1]));
    tx.spawn({ id: 'wagon', owner: 'south' }, at('roads', 'inn'));
    tx.spawn({ id: 'secret-cargo' }, 'hold/wagon');
    tx.spawn({ id: 'lamp' }, at('market', 'right'));
    tx.spawn({ id: 'spell', owner: 'north' }, 'northHand');
    for (const id of ['secret-1', 'secret-2', 'secret-3']) tx.spawn({ id }, 'deck');
    tx.shuffle('deck');
  },
  actions: {
    march: (tx, { id, to }: any) => tx.move(id, at('field', to)),
    'secret-draw': (tx, _note: any) => void tx.draw('deck', 'southHand'),
  },
});

/** A transit that pulls a lever, a hidden draw, a rejection, and its undo. */
export const keepText = record(keep, [
  { type: 'march', seat: 'north', payload: { id: 'knight', to: [2, 0] } },
  { type: 'secret-draw', seat: 'south', payload: 'secret-note' },
  { type: 'march', seat: 'north', payload: { id: 'squire', to: [0, 2] } },
  'undo',
]);

export const MARKUP = '</script><img src=x onerror="console.log(1)"><!--<script>';
export const AWKWARD = [MARKUP, '__proto__', 'constructor', '', 'a/b~0', '\u202e\u2028\ud800', "$&'`"];

/** Awkward text in every place that takes a name. */
export const awkward = defineGame({
  id: MARKUP,
  version: 1,
  seats: [MARKUP],
  vars: { [MARKUP]: MARKUP },
  containers: {
    ['__proto__']: board(graphLayout({ nodes: AWKWARD, edges: AWKWARD.slice(1).map((node) => [MARKUP, node]) })),
    '<img src=x>': pile(),
    constructor: slots(AWKWARD),
  },
  portals: [{ id: MARKUP, from: '__proto__', to: 'constructor' }],
  setup(tx) {
    for (const id of AWKWARD) tx.spawn({ id, owner: MARKUP, [MARKUP]: MARKUP }, at('__proto__', id));
  },
  actions: {
    [MARKUP](tx, id: any) {
      tx.transit([{ id, edgeId: MARKUP }]);
      tx.emit(MARKUP, { [id]: id });
    },
  },
});

export const awkwardText = record(
  awkward,
  AWKWARD.map((payload) => ({ type: MARKUP, seat: MARKUP, payload })),
);
