import { quote, type Refusal, refusal } from '../../base/errors';
import { own } from '../../base/json';
import { isAsk } from '../../world/agenda';
import { seatsInPlay } from '../../world/seating';
import { noSuchSeat } from '../../world/seats';
import type { World } from '../../world/world';
import type { ActionRule } from '../compile/flow';

/** Why a seat may not take an action now, whatever its payload. Only public facts decide this. */
export function admission(world: World, type: string, rule: ActionRule, seat: string): Refusal | undefined {
  const { built, anyTurn } = rule;
  if (!seatsInPlay(world).includes(seat)) return refusal('unknown_seat', noSuchSeat(seat));
  if (world.field('outcome') !== null) return refusal('game_over', 'The game is over.');
  const wrongPhase = outOfPhase(world, type, rule);
  if (wrongPhase) return wrongPhase;
  if (built?.anyTime) {
    if (!own(world.field('barred') ?? {}, type)?.includes(seat)) return undefined;
    return refusal('barred', `${quote(type)} has fizzled, and must wait for the next turn or phase.`);
  }
  if (world.field('eliminated')?.includes(seat)) return refusal('eliminated', `${quote(seat)} has been eliminated.`);

  const prompt = world.field('prompts')?.[0];
  if (isAsk(prompt)) {
    if (prompt.seat === seat && prompt.name === type) return undefined;
    return refusal('prompt_pending', `${quote(prompt.seat)} must first answer with ${quote(prompt.name)}.`);
  }
  if (built?.isPrompt) return refusal('not_offered', `Nobody has been asked to answer with ${quote(type)}.`);
  if (anyTurn) return undefined;
  const turn = world.field('turn');
  if (turn !== null && turn.seat !== seat) return refusal('out_of_turn', `It is the turn of ${quote(turn.seat)}.`);
  if (world.field('done')?.includes(seat)) return refusal('out_of_turn', `${quote(seat)} is done for this phase.`);
  return undefined;
}

/** Refuses an action whose `.during` leaves out the current phase. */
export function outOfPhase(world: World, type: string, { built }: ActionRule): Refusal | undefined {
  if (built?.phases === undefined) return undefined;
  const phase = world.field('phase')!;
  if (built.phases.includes(phase)) return undefined;
  return refusal('wrong_phase', `${quote(type)} cannot be taken in the phase ${quote(phase)}.`);
}
