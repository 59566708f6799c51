// Tic-tac-toe and Connect Four for boardgame.io, in its faster layout: one flat array, and no undo stack.
import { createRequire } from 'node:module';

// boardgame.io reads this as it loads, and skips its development checks.
process.env.NODE_ENV = 'production';
const require = createRequire(import.meta.url);
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require('boardgame.io/internal');
const { MCTSBot } = require('boardgame.io/ai');

interface Grid {
  cells: (string | null)[];
  winner: string | null;
}

interface State {
  G: Grid;
  ctx: { currentPlayer: string };
}

/** A game of `run` in a row, whose one move takes the index of a cell. */
function inARow(width: number, height: number, run: number, openCells: (cells: Grid['cells']) => number[]) {
  const isWinning = (cells: Grid['cells'], cell: number, player: string): boolean => {
    const beyond = (dx: number, dy: number): number => {
      let count = 0;
      for (let x = (cell % width) + dx, y = Math.floor(cell / width) + dy; x >= 0 && x < width; x += dx, y += dy) {
        if (cells[y * width + x] !== player) break;
        count++;
      }
      return count;
    };
    return (
      [-1, 0, 1].some((dx) => beyond(dx, 1) + beyond(-dx, -1) + 1 >= run) || beyond(1, 0) + beyond(-1, 0) + 1 >= run
    );
  };
  const game = ProcessGameConfig({
    disableUndo: true,
    setup: (): Grid => ({ cells: Array(width * height).fill(null), winner: null }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: {
      put({ G, playerID }: { G: Grid; playerID: string }, cell: number) {
        if (G.cells[cell] !== null) return 'INVALID_MOVE';
        G.cells[cell] = playerID;
        if (isWinning(G.cells, cell, playerID)) G.winner = playerID;
        return undefined;
      },
    },
    endIf: ({ G }: { G: Grid }) =>
      G.winner ? { winner: G.winner } : G.cells.includes(null) ? undefined : { draw: true },
  });
  const enumerate = (G: Grid) => openCells(G.cells).map((cell) => ({ move: 'put', args: [cell] }));
  const reducer = CreateGameReducer({ game });
  /** Its `MCTSBot` has searched by the time that this returns. To time it, drop the promise, which holds the whole tree. */
  const play = (
    state: State,
    iterations: number,
    seed: string,
  ): Promise<{ action: { payload: { args: [number] } } }> => {
    const bot = new MCTSBot({ game, enumerate, iterations, seed });
    const played = bot.play(state, state.ctx.currentPlayer);
    if (bot.iterationCounter !== iterations) throw new Error('MCTSBot has not finished its search');
    return played;
  };
  return {
    start: InitializeGame({ game, numPlayers: 2 }) as State,
    put: (state: State, [x, y]: readonly number[]): State =>
      reducer(state, {
        type: 'MAKE_MOVE',
        payload: { type: 'put', args: [y! * width + x!], playerID: state.ctx.currentPlayer },
      }),
    play,
    /** The cell that its `MCTSBot` picks. */
    async search(state: State, iterations: number, seed: string): Promise<[number, number]> {
      const [cell] = (await play(state, iterations, seed)).action.payload.args;
      return [cell % width, Math.floor(cell / width)];
    },
  };
}

export const rivals = {
  ticTacToe: inARow(3, 3, 3, (cells) => [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => cells[cell] === null)),
  connectFour: inARow(7, 6, 4, (cells) =>
    [35, 36, 37, 38, 39, 40, 41].flatMap((bottom) => {
      let cell = bottom;
      while (cell >= 0 && cells[cell] !== null) cell -= 7;
      return cell < 0 ? [] : [cell];
    }),
  ),
};
