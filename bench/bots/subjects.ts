// All that the benchmarks of bots use, playouts included, which no entry point exports.
export { default as connectFour } from '../../examples/connect-four';
export { default as draughts } from '../../examples/draughts';
export { default as duel } from '../../examples/duel/game';
export { default as dungeon } from '../../examples/dungeon/game';
export { default as gemRun } from '../../examples/showcase/game';
export { default as ticTacToe } from '../../examples/tic-tac-toe';
export { createBot, createRandomBot } from '../../src/bots';
export { Dice } from '../../src/bots/dice';
export { sendable } from '../../src/bots/move-finder';
export { Playout } from '../../src/bots/playout';
export { createMatch } from '../../src/index';
