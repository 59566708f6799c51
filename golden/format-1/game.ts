// The game behind the frozen format 1 files in this folder. They stop holding if its rules change.
import { at, board, deck, defineGame, garrison, graphLayout, hand, hexLayout, slots, squareLayout } from 'waygate';

export const definition = {
  id: 'ferry',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: {
    shore: board(squareLayout({ width: 4, height: 3 })),
    marsh: board(hexLayout({ radius: 2 }), { fog: { sight: 1 } }),
    roads: board(graphLayout({ nodes: ['ford', 'mill'], edges: [['ford', 'mill']] })),
    deck: deck(),
    northHand: hand('north'),
    southHand: hand('south'),
    market: slots(['left', 'right']),
    hold: garrison({ of: (entity) => entity.kind === 'boat', capacity: 2 }),
  },
  portals: [
    { id: 'causeway', from: at('shore', [3, 0]), to: at('marsh', [-2, 0]), bidirectional: true },
    { id: 'recall', from: at('roads', 'mill'), to: 'southHand', becomes: { kind: 'card' }, toll: { gold: 1 } },
  ],
  vars: { rolled: 0 },
  seatVars: { note: '' },
  secrets: { word: 'heron' },
  resources: { gold: { start: 2 } },
  triggers: { bell: { at: at('shore', [1, 1]) } },
  setup(tx) {
    tx.spawn({ id: 'scout', kind: 'unit', owner: 'north' }, at('shore', [0, 0]));
    tx.spawn({ id: 'boat', kind: 'boat', owner: 'north' }, at('shore', [0, 2]));
    tx.spawn({ id: 'pilot', kind: 'unit', owner: 'north' }, at('shore', [1, 2]));
    tx.spawn({ id: 'lurker', kind: 'unit', owner: 'south' }, at('marsh', [2, 0]));
    tx.spawn({ id: 'miller', kind: 'unit', owner: 'south' }, at('roads', 'ford'));
    for (const id of ['ace', 'two', 'three', 'four', 'five']) tx.spawn({ id, kind: 'card' }, 'deck');
    tx.shuffle('deck');
  },
  actions: {
    move(tx, { id, to }) {
      tx.move(tx.own(id).id, to);
    },
    draw(tx) {
      tx.draw('deck', `${tx.seat}Hand`);
    },
    stock(tx) {
      tx.draw('deck', 'market');
    },
    hire(tx, id) {
      tx.spawn({ id, kind: 'unit', owner: tx.seat }, at('shore', [2, 2]));
    },
    dismiss(tx, id) {
      tx.remove(tx.own(id).id);
    },
    note(tx, text) {
      tx.setSeatVar(tx.seat, 'note', text);
    },
    roll(tx) {
      tx.setVar('rolled', tx.random.int(1, 6));
      tx.shuffle('deck');
    },
    pass(tx) {
      tx.endTurn();
    },
    claim(tx) {
      tx.finish({ winners: [tx.seat] });
    },
  },
};

export default defineGame(definition);
