import { type Refusal, refusal } from '../../base/errors';
import { jsonEqual, own, sortedEntries } from '../../base/json';
import { remainingSeats, seatsInPlay, withSeat } from '../../world/seating';
import type { Fields } from '../../world/state';
import type { Play } from '../context/play';
import { done, endTurn, phaseOf } from './turns';

/** The engine's own account of a refusal may describe what the step looked at, so the actor is told only this. */
const FIZZLED = 'The action failed after it had depended on something hidden.';

/** All that a seat is told of a look that it did not pay for, since it could repeat that for every cell and card. */
export const UNEXPLAINED = { code: 'fizzled', message: FIZZLED };

/** What the actor of a refused step is told, once it has paid for any look. */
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

/**
 * What a seat can see that a fizzle has cost it: its turn, its part in the phase or the game, or a balance. A prompt does
 * not count, since the seat may be able to raise it again.
 */
function stakeOf({ rules, world, seat }: Play): unknown[] {
  const accounts = [...rules.accounts.values()].filter((account) => account.seat === seat);
  return [
    ...(['turn', 'done', 'eliminated', 'outcome'] as const).map((name) => world.field(name)),
    ...accounts.map(({ name }) => world.field('resources')[name]),
  ];
}

/**
 * Carries into a fresh step what stands of a refused one, and gives the result of `penalize`. The step's first event tells
 * the actor, and says why only if the fizzle has cost it something.
 */
export function recordFizzle(play: Play, refused: Play, costs: Costs, penalize: () => unknown): unknown {
  const { rules, seat } = play;
  const stake = stakeOf(play);
  keepCosts(play, seat, costs);
  const { first: look, drewRandom } = refused.looks;
  play.looks.disclose(look!);
  play.looks.drewRandom = drewRandom;
  const { code: trueCode, message: detail } = refused.guard.refusal!;
  const seenBy = rules.schema.seats.only(seat);
  const event = { type: 'fizzled' as const, ...UNEXPLAINED, trueCode, detail, seenBy };
  play.cascade.record(event);
  const result = penalize();
  if (!jsonEqual(stake, stakeOf(play))) {
    event.code = trueCode;
    event.message = refusalToTell(refused).message;
  }
  return result;
}

/**
 * What a fizzle costs unless the game says otherwise: the actor's turn, or its part in the phase. A prompt is used up anyway.
 * With neither to lose, an `anyTime` action is barred for a while. No other is, since a game may be waiting for it.
 */
export function forfeit(play: Play, type: string): void {
  const { rules, world } = play;
  const seat = play.seat!;
  const { built } = rules.actions.get(type)!;
  const turn = world.field('turn');
  const mode = phaseOf(rules, world)?.mode;
  if (built?.isPrompt) return;
  if (turn?.seat === seat) endTurn(play);
  else if (mode === 'together' && remainingSeats(world).includes(seat) && !world.field('done')?.includes(seat))
    done(play);
  else if (built?.anyTime && (turn || mode)) {
    const barred = world.field('barred') ?? {};
    const seats = withSeat(world, own(barred, type), seat);
    world.setField('barred', Object.fromEntries(sortedEntries({ ...barred, [type]: seats })));
  }
}
