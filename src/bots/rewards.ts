import { mistake, quote } from '../base/errors';
import { put } from '../base/json';
import type { BotAdvice } from '../game/api/bots';
import type { Rulebook } from '../game/compile/rulebook';
import { holderOf } from '../game/context/holder';
import { Lookup } from '../game/context/lookup';
import { Reader } from '../game/context/reader';
import { remainingSeats, seatsInPlay } from '../world/seating';
import type { Outcome } from '../world/state';
import type { World } from '../world/world';
import type { Proof } from './node';

/** Turns numbers of any size into rewards, by how they compare with those before them. */
class Scale {
  private count = 0;
  private mean = 0;
  private squares = 0;

  /** Between 0.1 and 0.9, so that winning is better than any estimate, and losing worse. */
  rewardFor(value: number): number {
    const gap = value - this.mean;
    this.mean += gap / ++this.count;
    this.squares += gap * (value - this.mean);
    const spread = Math.sqrt(this.squares / this.count);
    return 0.5 + (spread > 0 ? 0.4 * Math.tanh((value - this.mean) / spread / 2) : 0);
  }
}

/** How much of a reward comes from the score, where there are also places to play for. */
const SCORE_SHARE = 0.1;

/** Says how well a playout has gone for a seat, from 0 to 1. */
export class Rewards {
  private readonly scales = new Map<string, Scale>();
  private readonly reader: Reader;

  constructor(
    private readonly rules: Rulebook,
    private readonly world: World,
    private readonly evaluate: BotAdvice['evaluate'],
  ) {
    this.reader = new Reader(new Lookup(rules, world));
  }

  of(seat: string): number {
    const { world } = this;
    const outcome = world.field('outcome');
    if (outcome) return this.ofOutcome(outcome, seat);
    if (!remainingSeats(world).includes(seat)) return 0;
    const value = this.evaluate ? this.evaluate(this.reader, seat) : this.lead(seat);
    if (!Number.isFinite(value)) throw mistake(`evaluate gave ${quote(value)}. Return a finite number.`);
    return this.scaled(`estimate ${seat}`, value);
  }

  /** The end of the game as a proof. Scores give none, since their scale moves as the search goes on. */
  proof(): Proof | undefined {
    const outcome = this.world.field('outcome');
    if (outcome === null || outcome.scores) return undefined;
    const rewards: Record<string, number> = {};
    for (const seat of seatsInPlay(this.world)) put(rewards, seat, this.ofOutcome(outcome, seat));
    return { rewards, winner: outcome.winners.length === 1 ? outcome.winners[0] : undefined, moves: 0 };
  }

  private ofOutcome({ winners, ranks, scores }: Outcome, seat: string): number {
    const seats = seatsInPlay(this.world);
    let place = winners.includes(seat) ? 1 : winners.length === 0 && seats.length > 1 ? 0.5 : 0;
    if (ranks === undefined) return place;
    const others = seats.filter((other) => other !== seat);
    if (others.length > 0) {
      const rankOf = (each: string): number => ranks[each] ?? seats.length + 1;
      const beaten = mean(others.map((other) => (Math.sign(rankOf(other) - rankOf(seat)) + 1) / 2));
      // Seats that all share the first place have either drawn or won together, and the winners say which.
      place = others.every((other) => rankOf(other) === rankOf(seat)) && !scores ? place : beaten;
    }
    const score = scores?.[seat];
    if (score === undefined) return place;
    const lead = score - mean(others.map((other) => scores![other] ?? score));
    return place * (1 - SCORE_SHARE) + this.scaled(`score ${seat}`, lead) * (others.length > 0 ? SCORE_SHARE : 1);
  }

  /** With no word from the author, more is taken to be better: pieces, cards in hand and resources, beside the others'. */
  private lead(seat: string): number {
    const { rules, world } = this;
    const holdings = new Map(seatsInPlay(world).map((each) => [each, 0]));
    const add = (holder: string | null | undefined, amount: number): void => {
      if (holdings.has(holder!)) holdings.set(holder!, holdings.get(holder!)! + amount);
    };
    for (const row of world.filled('entities')) add(holderOf(rules, world, row), 1);
    for (const { name, seat: holder } of rules.accounts.values()) add(holder, world.field('resources')[name]!);
    const own = holdings.get(seat)!;
    holdings.delete(seat);
    return own - mean([...holdings.values()]);
  }

  private scaled(name: string, value: number): number {
    if (!this.scales.has(name)) this.scales.set(name, new Scale());
    return this.scales.get(name)!.rewardFor(value);
  }
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}
