import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { deepFreeze, isObject, readJson } from '../base/json';
import { keyedState, seededState } from '../base/random';
import type { Edition } from '../world/edition';
import { emptyWorld, type WorldState } from '../world/state';
import { World } from '../world/world';
import type { Transaction } from './api/transaction';
import type { AnyTypes, GameState, Step } from './api/types';
import { contextOf } from './choices/listing';
import { PAYLOAD_LIMITS } from './choices/payload';
import type { ActionRule } from './compile/flow';
import type { Rulebook } from './compile/rulebook';
import { Play } from './context/play';
import { admission } from './flow/admission';
import { advance, begin } from './flow/advance';
import { type Costs, costsOf, forfeit, recordFizzle, refusalToTell } from './flow/fizzle';
import { isSealed, keepOrder } from './flow/orders';
import { RuleRunner } from './runner';

/** How a match starts. The seats and the options have been checked. */
interface Beginning {
  readonly seed: string;
  readonly edition: Edition;
  /** Left out if all play. */
  readonly seats?: readonly string[] | undefined;
  readonly options?: unknown;
}

/** Turns setups and actions of one game into states. */
export class Engine {
  readonly runner: RuleRunner;

  constructor(readonly rules: Rulebook) {
    this.runner = new RuleRunner(rules);
  }

  init({ seed, edition, seats, options }: Beginning): GameState {
    const { schema, start, setup, fingerprint } = this.rules;
    const fields = {
      ...start,
      random: edition.keyedRandom ? keyedState(seed) : seededState(seed),
      ...(edition.number > 1 && { edition: 2 as const, fingerprint }),
      ...(seats && { seats: [...seats], turn: start.turn && { ...start.turn, seat: seats[0]! } }),
    };
    const world = new World(schema, deepFreeze(emptyWorld(fields, schema.cellCount, schema.fogged.length > 0)));
    const play = this.runner.run(world, null, (tx) => setup?.(tx as Transaction<AnyTypes, never>, options));
    const { refusal } = play.guard;
    if (refusal) throw mistake(`setup was refused (${refusal.code}): ${refusal.message}`);
    begin(play, this.runner);
    return world.snapshot();
  }

  step(state: WorldState, request: unknown): Step | Refusal {
    const { rules } = this;
    if (!isObject(request))
      return refusal('invalid_action', `An action is { type, seat, payload }, not ${quote(request)}.`);
    const { type, seat } = request as { type: string; seat: string };
    const rule = rules.actions.get(type);
    if (rule === undefined) return refusal('unknown_action', `There is no action ${quote(type)}.`);
    const open = (): World => new World(rules.schema, state);
    const refused = admission(open(), type, rule, seat);
    if (refused) return refused;
    const read =
      request.payload === undefined ? { value: undefined } : readJson(request.payload, 'payload', PAYLOAD_LIMITS);
    if ('problem' in read) return refusal('invalid_payload', `${read.problem}.`);

    const action = Object.freeze(read.value === undefined ? { type, seat } : { type, seat, payload: read.value });
    const taken = this.take(open, rule, action);
    return 'code' in taken ? taken : stepOf(taken, state, action);
  }

  /**
   * Takes an action that has been admitted, and leaves its writes waiting in the play's world. `open` gives the world as it
   * stands before the action, and may end the use of the last one that it gave. A payload that `isChosen` has just been
   * made from its options, and is not checked again.
   */
  take(open: () => World, rule: ActionRule, action: Step['action'], isChosen = false): Play | Refusal {
    const { rules, runner } = this;
    const { seat } = action;
    const before = open();
    const context = contextOf(before, rule);
    const isOrder = isSealed(rules, before, rule);
    // An order is only tried now, and then thrown away. One from outside is tried to its end, so that a payload on which
    // the rule throws fails its own step, and not that of the last seat to give an order.
    const openTrial = isOrder ? () => before.layer() : open;
    const tried = isChosen
      ? runner.runAction(openTrial(), seat, rule, action.payload, { context, stopsAtLook: isOrder })
      : runner.perform(openTrial, seat, rule, action.payload, context);
    if ('code' in tried) return tried;
    const { refusal } = tried.guard;
    if (refusal && tried.looks.pending) return refusal;

    let play = tried;
    if (isOrder) {
      play = new Play(rules, before, seat);
      keepOrder(play, action);
    } else if (refusal) {
      const costs = costsOf(tried);
      if (costs === undefined) return refusal;
      play = this.fizzle(open, action.type, tried, costs);
    } else if (rule.namesHidden) tried.looks.disclose('an action that may name hidden entities');
    advance(play, runner, rule.built?.isPrompt === true);
    return play;
  }

  /** A step that was refused after a look cannot be taken back, so it is recorded as having failed. */
  private fizzle(open: () => World, type: string, refused: Play, costs: Costs): Play {
    const { rules, runner } = this;
    const { onFizzle, afterAction } = rules;
    const { seat, context } = refused;
    const withHooks = runner.run(
      open(),
      seat,
      (tx, play) =>
        recordFizzle(play, refused, costs, () =>
          onFizzle ? onFizzle(tx, refusalToTell(refused)) : forfeit(play, type),
        ),
      { context },
      afterAction,
    );
    if (withHooks.guard.refusal === undefined) return withHooks;

    // If a refusal in a hook or a trigger undid the fizzle, the look would be free after all. So it stands without them.
    const play = new Play(rules, open(), seat);
    recordFizzle(play, refused, costs, () => forfeit(play, type));
    return play;
  }
}

function stepOf(play: Play, previous: WorldState, action: Step['action']): Step {
  const { world, cascade, looks } = play;
  const { state, patches, inversePatches } = world.total();
  const { trace } = cascade;
  const step: Step = {
    ok: true,
    state,
    patches,
    inversePatches,
    events: trace.map(({ job }) => job),
    trace,
    previous,
    action,
    look: looks.first ?? null,
    drewRandom: looks.drewRandom,
    disclosed: looks.disclosed,
  };
  const first = trace[0]?.job;
  return first?.type === 'fizzled' ? { ...step, fizzled: { code: first.code, message: first.message } } : step;
}
