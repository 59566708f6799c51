import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at } from 'waygate';
import connectFour from '../../examples/connect-four';
import draughts from '../../examples/draughts';
import ticTacToe from '../../examples/tic-tac-toe';
import { countPositions, countSequences, successors } from './counting';

/** The last state of a game in which `picks` choose the moves, over and over. */
function playedOut(game, picks: number[]) {
  let state = game.init({ seed: 'a' });
  for (let i = 0; !state.outcome; i++) {
    const moves = [...game.moves(state, state.turn.seat)];
    state = game.step(state, moves[picks[i % picks.length] % moves.length]).state;
  }
  return state;
}
const picks = fc.array(fc.nat(100), { minLength: 42, maxLength: 60 });

test('tic-tac-toe has 5,478 positions and 255,168 games', () => {
  const gamesFrom = new Map<string, number>();
  const count = (state): number => {
    const key = JSON.stringify(ticTacToe.positionOf(state));
    if (!gamesFrom.has(key)) {
      gamesFrom.set(key, state.outcome ? 1 : successors(ticTacToe, state).reduce((sum, next) => sum + count(next), 0));
    }
    return gamesFrom.get(key);
  };
  expect(count(ticTacToe.init({ seed: 'a' }))).toBe(255_168);
  expect(gamesFrom.size).toBe(5_478);
});

describe('Connect Four', () => {
  test('has the published number of positions at each ply', () => {
    expect(countPositions(connectFour, 4)).toEqual([7, 49, 238, 1_120]);
  });

  test('is won by the seat that has four in a line', () => {
    const directions = [
      [1, 0],
      [0, 1],
      [1, 1],
      [1, -1],
    ];
    const property = fc.property(picks, (chosen) => {
      const state = playedOut(connectFour, chosen);
      const discs = connectFour.positionOf(state).containers.grid;
      const ownerAt = (x, y) => discs.find(({ at }) => at[0] === x && at[1] === y)?.entity.owner;
      const startsLine = ({ at: [x, y], entity }) =>
        directions.some(([dx, dy]) => [1, 2, 3].every((n) => ownerAt(x + n * dx, y + n * dy) === entity.owner));
      expect(state.outcome.winners).toEqual([...new Set(discs.filter(startsLine).map(({ entity }) => entity.owner))]);
      if (state.outcome.winners.length === 0) expect(discs).toHaveLength(42);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('draughts', () => {
  /** Each piece is written as its side, its kind and its square, and is named after all three. Black is to move. */
  function position(pieces: string[], quietMoves = 0) {
    const board = pieces.map((id) => {
      const [owner, kind, square] = id.split(' ');
      return { entity: { id, owner, kind }, at: square.split(',').map(Number) };
    });
    return draughts.init({ seed: 'a', position: { containers: { board }, vars: { quietMoves } } });
  }
  const pathsIn = (state) => [...draughts.moves(state, 'black')].map(({ payload }) => payload.path.join(' ')).sort();

  test('has the published number of sequences at each depth', () => {
    expect(countSequences(draughts, 4).byDepth).toEqual([7, 49, 302, 1_469]);
  });

  test('a jump is forced and whole, but need not be the longest', () => {
    const state = position(['black man 3,6', 'black man 6,7', 'white man 2,5', 'white man 4,5', 'white man 4,3']);
    expect(pathsIn(state)).toEqual(['1,4', '5,4 3,2']);
    expect(successors(draughts, state).map((next) => draughts.contents(next, 'board').length)).toEqual([4, 3]);
  });

  test('a man that reaches the far row is crowned, and jumps no further', () => {
    const state = position(['black man 1,2', 'white man 2,1', 'white man 4,1']);
    expect(pathsIn(state)).toEqual(['3,0']);
    expect(draughts.entity(successors(draughts, state)[0], 'black man 1,2').kind).toBe('king');
  });

  test('a king may jump round to where it began, either way, and wins by taking every piece', () => {
    const state = position(['black king 3,6', 'white man 2,5', 'white man 4,5', 'white man 2,3', 'white man 4,3']);
    expect(pathsIn(state)).toEqual(['1,4 3,2 5,4 3,6', '5,4 3,2 1,4 3,6']);
    const [next] = successors(draughts, state);
    expect(draughts.locationOf(next, 'black king 3,6')).toEqual(at('board', [3, 6]));
    expect(next.outcome.winners).toEqual(['black']);
  });

  test('a side that is blocked loses', () => {
    const state = position(['white man 7,6', 'black man 6,7', 'black man 0,3']);
    const payload = { id: 'black man 0,3', path: [[1, 2]] };
    expect(draughts.step(state, { type: 'move', seat: 'black', payload }).state.outcome.winners).toEqual(['black']);
  });

  test("the eightieth quiet move draws, and a man's move starts the count again", () => {
    const state = position(['black king 0,7', 'black man 7,4', 'white king 1,0'], 79);
    const [byKing, byMan] = successors(draughts, state);
    expect(byKing.outcome.winners).toEqual([]);
    expect([byMan.outcome, byMan.vars.quietMoves]).toEqual([null, 0]);
  });

  test('every game ends, in a win or by the draw rule', () => {
    const property = fc.property(picks, (chosen) => {
      const { outcome, vars } = playedOut(draughts, chosen);
      expect(outcome.winners.length === 1 || vars.quietMoves === 80).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});
