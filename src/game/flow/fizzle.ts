import { type Refusal, refusal } from '../../base/errors';
import type { Fields } from '../../world/state';
import type { ActionRule } from '../compile/flow';
import type { Play } from '../context/play';
import { done, endTurn, phaseOf } from './turns';

/** The engine's own account of a refusal may describe what the step looked at, so the actor is told only this. */
const FIZZLED = 'The action failed after it had depended on something hidden.';

/** What the actor of a refused step is told. */
export function refusalToTell({ guard, looks }: Play): Refusal {
  return guard.isAuthored || looks.pending ? guard.refusal! : refusal(guard.refusal!.code, FIZZLED);
}

/** Carries into a fresh step what stands of a refused one: its draws, and whatever its actor's balances lost. */
export function keepCosts(play: Play, refused: Play, left: Pick<Fields, 'resources' | 'random'>): void {
  const { rules, world, seat } = play;
  const balances = { ...world.field('resources') };
  for (const account of rules.accounts.values()) {
    if (account.seat === seat)
      balances[account.name] = Math.min(balances[account.name]!, left.resources[account.name]!);
  }
  world.setField('resources', balances);
  world.setField('random', left.random);

  const { first: look, drewRandom } = refused.looks;
  play.looks.disclose(look!);
  play.looks.drewRandom = drewRandom;
  const { code, message } = refusalToTell(refused);
  const detail = refused.guard.refusal!.message;
  play.cascade.record({ type: 'fizzled', code, message, detail, seenBy: rules.schema.seats.only(seat) });
}

/** What a fizzle costs unless the game says otherwise: the actor's turn, or its part in the phase. A prompt is used up anyway. */
export function forfeit(play: Play, { built }: ActionRule): void {
  const { rules, world, seat } = play;
  if (built?.isPrompt) return;
  if (world.field('turn')?.seat === seat) endTurn(play);
  else if (phaseOf(rules, world)?.mode === 'together') done(play);
}
