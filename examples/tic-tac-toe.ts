// Tic-tac-toe. Play it with: npx waygate play examples/tic-tac-toe.ts
import { board, defineGame, squareLayout } from 'waygate';

const THREE = [0, 1, 2];
const LINES = [
  ...THREE.map((y) => THREE.map((x) => `${x},${y}`)),
  ...THREE.map((x) => THREE.map((y) => `${x},${y}`)),
  THREE.map((i) => `${i},${i}`),
  THREE.map((i) => `${i},${2 - i}`),
];

export default defineGame({
  id: 'tic-tac-toe',
  version: 1,
  seats: ['X', 'O'],
  turns: true,
  containers: { grid: board(squareLayout({ width: 3, height: 3 })) },
  presentation: {
    title: 'Tic-tac-toe',
    rules: 'Take turns to mark an empty square. Three of your marks in a row, a column or a diagonal win.',
    labels: { 'mark.square': 'Mark a square' },
    glyphs: { X: '✕', O: '◯' },
  },

  actions: (action) => ({
    mark: action
      .choose('square', (seen) => seen.empty('grid'))
      .run((tx, { square }) => {
        // A mark is named after its square, so the order of the moves leaves no trace in a position.
        tx.spawn({ id: square.coord.join(), owner: tx.seat }, square);

        const isMine = (id: string) => tx.entity(id)?.owner === tx.seat;
        if (LINES.some((line) => line.every(isMine))) {
          tx.finish({ winners: [tx.seat], reason: 'three in a row' });
        } else if (tx.count('grid') === 9) {
          tx.finish({ winners: [], reason: 'the grid is full' });
        } else {
          tx.endTurn();
        }
      }),
  }),
});
