import { at, board, deck, defineGame, graphLayout, pile, squareLayout } from 'waygate';
import { record } from '../pages/games';

export const STEPS = 3000;

const towns = Array.from({ length: 400 }, (_, i) => `town-${i}`);
const roads = towns.flatMap((town, i) => [i % 20 > 0 && [town, towns[i - 1]], i >= 20 && [town, towns[i - 20]]]);

export const large = defineGame({
  id: 'large',
  version: 1,
  seats: ['north'],
  containers: {
    plain: board(squareLayout({ width: 100, height: 100, isWall: ([x, y]) => x % 7 === 3 && y % 4 === 2 }), {
      fog: { sight: 3 },
    }),
    realm: board(graphLayout({ nodes: towns, edges: roads.filter(Boolean) })),
    library: deck(),
    discard: pile(),
  },
  setup(tx) {
    for (let i = 0; i < 10_000; i++) tx.spawn({ id: `card-${i}` }, 'library');
    for (let i = 0; i < 200; i++) tx.spawn({ id: `rock-${i}` }, at('plain', [(i * 37) % 100, 3 + 4 * (i % 23)]));
    tx.spawn({ id: 'scout', owner: 'north' }, at('plain', [0, 0]));
  },
  actions: {
    scout(tx, to: any) {
      tx.move('scout', at('plain', to));
      tx.draw('library', 'discard');
    },
  },
});

export const largeText = record(
  large,
  Array.from({ length: STEPS }, (_, i) => ({
    type: 'scout',
    seat: 'north',
    payload: [i % 100, 1 + 4 * Math.floor(i / 125)],
  })),
);
