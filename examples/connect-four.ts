// Connect Four. Play it with: npx waygate play examples/connect-four.ts
import { at, board, type Cell, defineGame, squareLayout } from 'waygate';

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const ROWS = [0, 1, 2, 3, 4, 5];
const UPWARDS = ROWS.toReversed();
const DIRECTIONS: Cell[] = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** A disc is named after its cell, so the order of the moves leaves no trace in a position. */
const DISCS = COLUMNS.map((x) => ROWS.map((y) => `${x},${y}`));
const discAt = (x: number, y: number) => DISCS[x]?.[y] ?? 'off the grid';
const isOnTheGrid = ({ coord }: { coord: Cell }) => coord[1] >= 0;

export default defineGame({
  id: 'connect-four',
  version: 1,
  seats: ['red', 'yellow'],
  turns: true,
  containers: { grid: board(squareLayout({ width: 7, height: 6 })) },
  presentation: {
    title: 'Connect Four',
    rules: 'Take turns to drop a disc into a column. Four of your discs in a row, a column or a diagonal win.',
    labels: { 'drop.to': 'Drop a disc' },
    colors: { red: '#d93a35', yellow: '#e8b923', grid: '#2457c5' },
    boards: { grid: { holes: true } },
  },

  actions: (action) => ({
    drop: action
      // A disc falls to the lowest empty cell of its column.
      .choose('to', (seen) =>
        COLUMNS.map((x) => at('grid', [x, UPWARDS.find((y) => !seen.entity(discAt(x, y))) ?? -1])).filter(isOnTheGrid),
      )
      .run((tx, { to }) => {
        const [x, y] = to.coord;
        tx.spawn({ id: discAt(x, y), owner: tx.seat }, to);

        const mineBeyond = (dx: number, dy: number) => {
          let steps = 1;
          while (tx.entity(discAt(x + steps * dx, y + steps * dy))?.owner === tx.seat) steps++;
          return steps - 1;
        };
        if (DIRECTIONS.some(([dx, dy]) => mineBeyond(-dx, -dy) + 1 + mineBeyond(dx, dy) >= 4)) {
          tx.finish({ winners: [tx.seat], reason: 'four in a row' });
        } else if (tx.count('grid') === 42) {
          tx.finish({ winners: [], reason: 'the grid is full' });
        } else {
          tx.endTurn();
        }
      }),
  }),
});
