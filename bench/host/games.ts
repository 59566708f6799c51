// One game for both servers: two seats take turns to step one of 100 pieces, which must be theirs, onto a free cell.
import { at, board, type Cell, defineGame, fields, squareLayout } from '../../dist/index.js';

const PIECES = 100;
const WIDTH = 20;
export const SEATS = ['north', 'south'] as const;

/** Each piece steps once, and then `resign` ends the match. */
export const MOVES = PIECES;

const homeOf = (piece: number): Cell => [piece % WIDTH, 2 * Math.floor(piece / WIDTH)];

/** The move of a turn, counted from 0. Pieces step down, and in the next round back up. */
export function moveOf(turn: number): { id: string; to: Cell } {
  const [x, y] = homeOf(turn % PIECES);
  return { id: `p${turn % PIECES}`, to: [x, y + 1 - (Math.floor(turn / PIECES) % 2)] };
}

export const ours = defineGame({
  id: 'march',
  version: 1,
  seats: SEATS,
  turns: true,
  containers: { field: board(squareLayout({ width: WIDTH, height: 10 })) },
  setup(tx) {
    for (let i = 0; i < PIECES; i++) tx.spawn({ id: `p${i}`, owner: SEATS[i % 2] }, at('field', homeOf(i)));
  },
  actions: {
    march: {
      payload: fields<{ id: string; to: Cell }>(),
      run(tx, { id, to }) {
        tx.own(id);
        tx.move(id, at('field', to));
        tx.endTurn();
      },
    },
    resign: (tx) => tx.finish({ winners: [] }),
  },
});

interface Context {
  G: { cells: Record<string, number> };
  playerID: string;
  events: { endGame(): void };
}

const numberOf = ([x, y]: Cell): number => y * WIDTH + x;

/** As light as it can be: one number for each piece, whose id tells its owner, and without the undo stack that ours keeps. */
export const theirs = {
  name: 'march',
  deltaState: true,
  disableUndo: true,
  turn: { maxMoves: 1 },
  setup: () => ({
    cells: Object.fromEntries(Array.from({ length: PIECES }, (_, i) => [`p${i}`, numberOf(homeOf(i))])),
  }),
  moves: {
    march({ G, playerID }: Context, id: string, to: Cell) {
      if (Number(id.slice(1)) % 2 !== Number(playerID) || Object.values(G.cells).includes(numberOf(to)))
        return 'INVALID_MOVE';
      G.cells[id] = numberOf(to);
      return undefined;
    },
    resign: ({ events }: Context) => events.endGame(),
  },
};
