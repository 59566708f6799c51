import { type Refusal, refusal } from '../../base/errors';
import { seatsInPlay } from '../../world/seating';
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

/** The balances and the generator, as a refused rule left them. */
export type Costs = Pick<Fields, 'resources' | 'random'>;

/** What must stand of a refused rule. Undefined if the refusal is free: it came before a look, or there is nobody to cheat. */
export function costsOf({ world, looks }: Play): Costs | undefined {
  if (looks.first === undefined || seatsInPlay(world).length === 1) return undefined;
  return { resources: world.field('resources'), random: world.field('random') };
}

/** Moves the generator on, and takes from the seat's balances whatever they lost. Gains are not kept. */
export function keepCosts({ rules, world }: Play, seat: string | null, { resources, random }: Costs): void {
  const balances = { ...world.field('resources') };
  for (const { name, seat: holder } of rules.accounts.values()) {
    if (holder === seat) balances[name] = Math.min(balances[name]!, resources[name]!);
  }
  world.setField('resources', balances);
  world.setField('random', random);
}

/** Carries into a fresh step what stands of a refused one, and tells the actor. */
export function recordFizzle(play: Play, refused: Play, costs: Costs): void {
  const { rules, seat } = play;
  keepCosts(play, seat, costs);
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
