// The published counts that take too long for `npm test`. Run them with `npm run test:counts`.
import assert from 'node:assert/strict';
import connectFour from '../../examples/connect-four';
import draughts from '../../examples/draughts';
import ticTacToe from '../../examples/tic-tac-toe';
import { countPositions, countSequences } from './counting';

function check(what: string, counted: unknown, published: unknown) {
  console.log(`${what}: ${JSON.stringify(counted)}`);
  assert.deepEqual(counted, published);
}

check('Tic-tac-toe, games', countSequences(ticTacToe, 9).games, 255_168);
check('Connect Four, positions by ply', countPositions(connectFour, 6), [7, 49, 238, 1_120, 4_263, 16_422]);
check('Draughts, sequences by depth', countSequences(draughts, 6).byDepth, [7, 49, 302, 1_469, 7_361, 36_768]);
