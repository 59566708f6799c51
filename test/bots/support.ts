import { createMatch } from 'waygate';
import { createBot } from 'waygate/bots';
import connectFour from '../../examples/connect-four';
import draughts from '../../examples/draughts';
import duel from '../../examples/duel/game';
import dungeon from '../../examples/dungeon/game';
import gemRun from '../../examples/showcase/game';
import ticTacToe from '../../examples/tic-tac-toe';

export const EXAMPLES: [string, any][] = [ticTacToe, connectFour, draughts, duel, dungeon, gemRun].map((game) => [
  game.id,
  game,
]);

/** A bot that follows one seat of a match. */
export function follow(game, match, seat, options = {}, create: any = createBot): any {
  const { view } = match.subscribe(seat, (delta) => bot.observe(delta));
  const bot = create(game, { view, seed: 'bot', ...options });
  return bot;
}

/** A match, a bot for one of its seats, and a way to act that must be accepted. */
export function table(game, seat, options = {}, start = {}) {
  const match: any = createMatch(game, { seed: 'match', ...start });
  const act = (actor, type, payload?) => {
    const result = match.dispatch({ type, seat: actor, ...(payload && { payload }) });
    if (!result.ok) throw new Error(result.message);
  };
  return { match, bot: follow(game, match, seat, options), act };
}
