import assert from 'node:assert/strict';
import type { Game, GameState } from 'waygate';

/** The state after each legal move. */
export function successors(game: Game, state: GameState): GameState[] {
  const moves = game.waitingOn(state).flatMap((seat) => [...game.moves(state, seat)]);
  return moves.map((move) => {
    const step = game.step(state, move);
    assert.ok(step.ok && !step.fizzled, `a listed move was refused: ${JSON.stringify(move)}`);
    return step.state;
  });
}

/** How many sequences of 1, 2, … `depth` moves there are, and how many of them all end the game. */
export function countSequences(game: Game, depth: number) {
  const byDepth: number[] = Array(depth).fill(0);
  let games = 0;
  const visit = (state: GameState, played: number) => {
    if (state.outcome) games++;
    if (played === depth) return;
    for (const next of successors(game, state)) {
      byDepth[played]++;
      visit(next, played + 1);
    }
  };
  visit(game.init({ seed: 'count' }), 0);
  return { byDepth, games };
}

/** How many distinct positions there are after 1, 2, … `depth` moves. */
export function countPositions(game: Game, depth: number): number[] {
  let states = [game.init({ seed: 'count' })];
  return Array.from({ length: depth }, () => {
    const next = states.flatMap((state) => successors(game, state));
    states = [...new Map(next.map((state) => [JSON.stringify(game.positionOf(state)), state])).values()];
    return states.length;
  });
}
