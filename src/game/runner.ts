import { mistake, type Refusal, refusal } from '../base/errors';
import { isObject, type Json } from '../base/json';
import type { Order, Prompt } from '../world/agenda';
import { seatsInPlay } from '../world/seating';
import type { World } from '../world/world';
import type { Transaction } from './api/transaction';
import { Listing, type RuleTest } from './choices/listing';
import { hasInput, readChosen } from './choices/payload';
import { seenBy } from './choices/seen';
import { parseWith } from './compile/checks';
import type { ActionRule } from './compile/flow';
import type { Rulebook } from './compile/rulebook';
import { requireFinished } from './context/guard';
import { Guesses, type GuessFilter } from './context/guesses';
import { Play, type PlayOptions } from './context/play';
import { outOfPhase } from './flow/admission';
import type { Runner } from './flow/advance';
import { settleRule } from './ops/settle';
import { Tx } from './tx';

/** The one place where an author's rule is handed a `tx`. */
export class RuleRunner implements Runner {
  /** The rule that is running, if any. Reads through `game` inside an action keep to what it hides. */
  current: Play | undefined;
  readonly listing: Listing;
  private readonly runsToEnd: RuleTest = (world, seat, rule, payload, context) =>
    this.runAction(world.layer(), seat, rule, payload, { context }).guard.refusal === undefined;

  constructor(private readonly rules: Rulebook) {
    this.listing = new Listing(rules, (world, seat, rule, payload, context) => {
      const { guard, looks } = this.runAction(world.layer(), seat, rule, payload, { context, stopsAtLook: true });
      return guard.refusal === undefined || !looks.pending;
    });
  }

  /** Checks an action's payload, and runs its rule. `open` gives a fresh world, as it stands before the action. */
  perform(
    open: () => World,
    seat: string | null,
    rule: ActionRule,
    payload: Json | undefined,
    context: Json | undefined,
  ): Play | Refusal {
    const world = open();
    const { built } = rule;
    let read: { readonly value: unknown } | Refusal = { value: payload };
    if (built) read = readChosen(built, seenBy(this.rules, world, seat!, context), payload);
    else if (rule.payload) {
      const parsed = parseWith(rule.payload, payload, 'payload');
      read = 'problem' in parsed ? refusal('invalid_payload', parsed.problem) : parsed;
    }
    if ('code' in read) return read;

    // Options come from what the seat sees, so only free input can hold a guess.
    const mayGuess = built ? hasInput(built) : !rule.namesHidden;
    const rehearse = (disguised: unknown, guesses: GuessFilter): Play =>
      this.runAction(open(), seat, rule, disguised, { context, guesses });
    const guesses = mayGuess && payload !== undefined ? new Guesses(read.value, rehearse) : undefined;
    return this.runAction(world, seat, rule, read.value, { context, guesses });
  }

  runAction(world: World, seat: string | null, rule: ActionRule, payload: unknown, options: PlayOptions): Play {
    return this.run(world, seat, (tx) => rule.run(tx, payload), options, this.rules.afterAction);
  }

  runStored(world: World, seat: string | null, { type, payload }: Order, context?: Json): Play | Refusal {
    const rule = this.rules.actions.get(type)!;
    return outOfPhase(world, type, rule) ?? this.perform(() => world.layer(), seat, rule, payload, context);
  }

  canAnswer(world: World, { seat, name, context }: Prompt & { readonly seat: string }): boolean {
    if (outOfPhase(world, name, this.rules.actions.get(name)!)) return false;
    // A lone seat's answer cannot fizzle, so a prompt whose every answer is refused after a look would wait for ever.
    const test = seatsInPlay(world).length === 1 ? this.runsToEnd : this.listing.isLegal;
    return this.listing.menu(world, seat, name, context, test)?.leadsOn() ?? false;
  }

  /**
   * A refusal is left in the play's guard. Anything else that the rule throws is thrown on.
   * `after` runs when the rule has, unless that ended the game.
   */
  run(
    world: World,
    seat: string | null,
    rule: (tx: Transaction, play: Play) => unknown,
    options?: PlayOptions,
    after?: Rulebook['afterAction'],
  ): Play {
    const play = new Play(this.rules, world, seat, options);
    const tx = new Tx(play) as Transaction;
    const outer = this.current;
    this.current = play;
    try {
      conclude(play, tx, rule(tx, play));
      if (after && world.field('outcome') === null) conclude(play, tx, after(tx));
    } catch (error) {
      if (play.guard.refusal === undefined) throw error;
    } finally {
      play.guard.ended = true;
      this.current = outer;
    }
    return play;
  }
}

function conclude(play: Play, tx: Transaction, result: unknown): void {
  requireFinished(result);
  play.guard.requireOpen();
  if (isObject(result) && result.ok === false)
    throw mistake('a rule returned a refusal. Call tx.refuse(code, message).');
  settleRule(play, tx);
}
