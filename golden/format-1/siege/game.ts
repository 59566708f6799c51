// The game behind the frozen files in this folder: fog among walls, gates in fog, a large piece, routes and distances.
import { at, board, defineGame, hexLayout, squareLayout } from 'waygate';

const drawn = (...rows) =>
  squareLayout({ width: rows[0].length, height: rows.length, diagonals: true, isWall: ([x, y]) => rows[y][x] === '#' });

const span = [-3, -2, -1, 0, 1, 2, 3];
const hexagon = span.flatMap((q) => span.flatMap((r) => (Math.abs(q + r) <= 3 ? [[q, r]] : [])));
const hollow = hexagon.filter(([q, r]) => !(q === -r && (q === 0 || q === 1)));

export default defineGame({
  id: 'siege',
  version: 1,
  seats: ['north', 'south'],
  containers: {
    yard: board(drawn('.#....#.', '....#...', '..#..#..', '#..#....', '........', '..#..#..'), { fog: { sight: 3 } }),
    cave: board(hexLayout({ cells: hollow }), { fog: { sight: 3 } }),
    lane: board(squareLayout({ width: 5, height: 1 })),
    pass: board(drawn('..#', '...', '#..')),
  },
  gates: { door: { mode: 'automatic', doorway: [at('yard', [4, 3])], plates: [at('yard', [1, 4])] } },
  triggers: { alarm: { at: at('cave', [-1, 1]) }, idle: { when: () => true } },
  portals: [
    { id: 'shaft', from: at('yard', [7, 5]), to: at('cave', [-3, 3]), bidirectional: true },
    { id: 'hop', from: at('lane', [1, 0]), to: at('lane', [3, 0]), bidirectional: true },
  ],
  vars: { distance: 0, steps: 0 },
  setup(tx) {
    const square = [[0, 0], [1, 0], [0, 1], [1, 1]];
    tx.spawn({ id: 'scout', owner: 'north' }, at('yard', [0, 0]));
    tx.spawn({ id: 'page', owner: 'north', sight: 1 }, at('yard', [0, 4]));
    tx.spawn({ id: 'ogre', owner: 'south', footprint: square }, at('yard', [6, 3]));
    tx.spawn({ id: 'imp', owner: 'south' }, at('yard', [5, 3]));
    tx.spawn({ id: 'bat', owner: 'south' }, at('cave', [2, 0]));
    tx.spawn({ id: 'frog', owner: 'north' }, at('lane', [2, 0]));
    tx.spawn({ id: 'cart', owner: 'north', footprint: square }, at('pass', [0, 0]));
  },
  actions: {
    move(tx, { id, to }) {
      tx.move(tx.own(id).id, to);
    },
    travel(tx, { id, goal, most }) {
      const steps = tx.route(tx.own(id).id, goal) ?? tx.refuse('no_way', 'There is no way there.');
      tx.setVar('steps', steps.length);
      for (const step of steps.slice(0, most)) tx.follow(id, step);
    },
    measure(tx, [id, otherId]) {
      tx.setVar('distance', Math.min(99, tx.distance(id, otherId)));
    },
    tunnel(tx, { id, from, to }) {
      tx.openPortal({ id, from, to, bidirectional: true });
    },
    collapse(tx, id) {
      tx.closePortal(id);
    },
  },
});
