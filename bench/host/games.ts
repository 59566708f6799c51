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
  G: { pieces: Record<string, { owner: string; x: number; y: number }> };
  playerID: string;
  events: { endGame(): void };
}

/** With `deltaState`, and without the undo stack that ours keeps. */
export const theirs = {
  name: 'march',
  deltaState: true,
  disableUndo: true,
  turn: { maxMoves: 1 },
  setup: () => ({
    pieces: Object.fromEntries(
      Array.from({ length: PIECES }, (_, i) => [`p${i}`, { owner: String(i % 2), x: homeOf(i)[0], y: homeOf(i)[1] }]),
    ),
    taken: Object.fromEntries(Array.from({ length: PIECES }, (_, i) => [String(homeOf(i)), true])),
  }),
  moves: {
    march({ G, playerID }: Context & { G: { taken: Record<string, true> } }, id: string, [x, y]: Cell) {
      const piece = G.pieces[id];
      if (piece?.owner !== playerID || G.taken[`${x},${y}`]) return 'INVALID_MOVE';
      delete G.taken[`${piece.x},${piece.y}`];
      G.taken[`${x},${y}`] = true;
      Object.assign(piece, { x, y });
      return undefined;
    },
    resign: ({ events }: Context) => events.endGame(),
  },
};
