import { createMatch, type Step } from 'waygate';
import game from './game';
import type { Seat } from './pieces';
import { collector, type Player, thief } from './players';
import type { Types } from './world';

const PLAYERS: Record<Seat, Player> = { north: collector, south: thief };
const MOST_TURNS = 1000;

/** Plays a seeded game to its end, and reports each accepted step. */
export function play(seed: string, onStep: (step: Step<Types>) => void) {
  const match = createMatch(game, { seed });
  for (let turns = 0; match.state.outcome === null; turns++) {
    if (turns === MOST_TURNS) throw new Error(`The game with seed ${seed} has no winner after ${MOST_TURNS} turns.`);
    const { state } = match;
    const { seat } = state.turn;
    const offers = PLAYERS[seat]({
      seat,
      view: game.view(state, seat),
      route: (id, goal) => game.route(state, id, goal, { seat }),
    });
    for (const action of offers) {
      const step = match.dispatch(action);
      if (!step.ok) continue;
      onStep(step);
      break;
    }
  }
  return match;
}
