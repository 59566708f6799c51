import { randomFrom } from './random-actions';

/** Plays legal moves at random, and yields each state with the move that is about to be made in it. */
export function* randomPlay(game, seed, { steps = Infinity, ...start }: any = {}) {
  const random = randomFrom(seed);
  let state = game.init({ seed: `${seed}`, ...start });
  for (let count = 0; count < steps && state.outcome === null; count++) {
    const seat = random.pick(game.waitingOn(state));
    const moves = [...game.moves(state, seat)];
    // By type first, so that an action with few moves is played too.
    const type = random.pick([...new Set(moves.map((move: any) => move.type))]);
    const move = random.pick(moves.filter((other: any) => other.type === type));
    const step = game.step(state, move);
    if (!step.ok) throw new Error(`${JSON.stringify(move)} is listed, and refused: ${step.message}`);
    yield { state, seat, moves, move, step, random } as any;
    state = step.state;
  }
}
