import { at, board, type Cell, defineGame, hand, pile, squareLayout } from '../dist/index.js';

/**
 * A world of `size` entities, half on a board and half in a pile, with three pieces that go back and forth through
 * portals. Every action can be taken again and again.
 */
export function arena(size: number) {
  const width = Math.max(8, Math.ceil(Math.sqrt(size)));
  const cellOf = (i: number): Cell => [i % width, 1 + Math.floor(i / width)];
  return defineGame({
    id: 'arena',
    version: 1,
    seats: ['north', 'south'],
    containers: {
      field: board(squareLayout({ width, height: width })),
      cave: board(squareLayout({ width: 8, height: 8 })),
      hand: hand('north'),
      pile: pile(),
    },
    portals: [
      { id: 'stairs', from: at('field', [0, 0]), to: at('cave', [0, 0]), bidirectional: true },
      { id: 'recall', from: at('field', [3, 0]), to: 'hand', trigger: 'request', becomes: { kind: 'card' } },
      { id: 'deploy', from: 'hand', to: at('field', [3, 0]), becomes: { kind: 'unit' } },
      { id: 'down', from: at('field', [6, 0]), to: at('cave', [5, 5]) },
      { id: 'up', from: at('cave', [6, 5]), to: at('field', [5, 0]) },
    ],
    setup(tx) {
      for (let i = 0; i < size - 3; i++) {
        const owner = i % 4 < 2 ? 'north' : 'south';
        tx.spawn({ id: `e${i}`, kind: 'unit', owner }, i % 2 ? 'pile' : at('field', cellOf(i / 2)));
      }
      tx.spawn({ id: 'hero', kind: 'unit', owner: 'north' }, at('field', [0, 0]));
      tx.spawn({ id: 'mage', kind: 'unit', owner: 'north' }, at('field', [3, 0]));
      tx.spawn({ id: 'scout', kind: 'unit', owner: 'north' }, at('field', [5, 0]));
    },
    actions: {
      /** From one board to the other. */
      climb(tx) {
        tx.transit([{ id: 'hero' }]);
      },
      /** A step onto an entrance, and through it. */
      march(tx) {
        tx.move('scout', tx.containerOf('scout') === 'field' ? at('field', [6, 0]) : at('cave', [6, 5]));
      },
      /** A unit becomes a card in a hidden hand, or the other way round. */
      recall(tx) {
        tx.transit([{ id: 'mage', edgeId: tx.containerOf('mage') === 'hand' ? 'deploy' : 'recall' }]);
      },
      summon(tx) {
        if (tx.entity('imp')) tx.remove('imp');
        else tx.spawn({ id: 'imp', kind: 'unit' }, at('cave', [2, 2]));
      },
      wound(tx) {
        tx.update('hero', (hero) => {
          hero.hurt = !hero.hurt;
        });
      },
    },
  });
}

export type Arena = ReturnType<typeof arena>;
export type ArenaAction = Parameters<Arena['step']>[1];

/** A task that takes one action each time that it is called, from the state that the last call left. */
export function stepper(game: Arena, type: ArenaAction['type'], start = game.init({ seed: 'bench' })): () => void {
  let state = start;
  const action = { type, seat: 'north' } as const;
  return () => {
    const step = game.step(state, action);
    if (!step.ok) throw new Error(step.message);
    state = step.state;
  };
}
