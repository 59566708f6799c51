import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { Outcome } from '../../world/state';
import { listOf } from '../compile/checks';
import type { Play } from '../context/play';

export function endTurn({ rules, world, names }: Play, next?: string): void {
  const turn = world.field('turn');
  if (turn === null) throw mistake('this game has no turns to end. Add turns: true to its definition.');
  const seats = rules.schema.seats.names;
  const seat = next === undefined ? seats[(seats.indexOf(turn.seat) + 1) % seats.length]! : names.seat(next);
  world.setField('turn', { number: turn.number + 1, seat });
}

/** What a fizzle costs its actor unless the game says otherwise: its turn, if it has it. */
export function forfeit(play: Play): void {
  if (play.world.field('turn')?.seat === play.seat) endTurn(play);
}

export function finish({ world, names }: Play, outcome: Outcome): void {
  requireKnownKeys(outcome, ['winners', 'reason'], 'an outcome');
  const { winners = null!, reason } = outcome;
  if (reason !== undefined && typeof reason !== 'string')
    throw mistake(`an outcome's reason is a string, not ${quote(reason)}.`);
  const seats = listOf(winners, "an outcome's winners").map((seat) => names.seat(seat));
  world.setField('outcome', reason === undefined ? { winners: seats } : { reason, winners: seats });
}
