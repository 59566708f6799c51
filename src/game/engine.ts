import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { deepFreeze, isObject, readJson } from '../base/json';
import { keyedState, seededState } from '../base/random';
import type { Edition } from '../world/edition';
import { emptyWorld, type WorldState } from '../world/state';
import { World } from '../world/world';
import type { Transaction } from './api/transaction';
import type { AnyTypes, GameState, Step } from './api/types';
import { parseWith } from './compile/checks';
import type { Rulebook } from './compile/rulebook';
import { requireFinished } from './context/guard';
import { Guesses, type GuessFilter } from './context/guesses';
import { Play } from './context/play';
import { fizzleOf, keepCosts } from './flow/fizzle';
import { forfeit } from './flow/turns';
import { Tx } from './tx';

/** The depth leaves room for a rule to keep a payload inside an entity or a variable. */
const PAYLOAD_LIMITS = { size: 1 << 20, depth: 32 };

/** Runs setups and actions of one game. */
export class Engine {
  /** The step that is running, if any. Reads through `game` inside an action keep to what it hides. */
  current: Play | undefined;

  constructor(readonly rules: Rulebook) {}

  init(seed: string, edition: Edition): GameState {
    const { schema, start, setup, fingerprint } = this.rules;
    const random = edition.keyedRandom ? keyedState(seed) : seededState(seed);
    const fields = { ...start, random, ...(edition.number > 1 && { edition: 2 as const, fingerprint }) };
    const empty = deepFreeze(emptyWorld(fields, schema.cellCount, schema.fogged.length > 0));
    const { guard, world } = this.run(empty, null, (tx) => setup?.(tx as Transaction<AnyTypes, null>));
    if (guard.refusal) throw mistake(`setup was refused (${guard.refusal.code}): ${guard.refusal.message}`);
    return world.snapshot();
  }

  step(state: WorldState, request: unknown): Step | Refusal {
    const { rules } = this;
    if (!isObject(request))
      return refusal('invalid_action', `An action is { type, seat, payload }, not ${quote(request)}.`);
    const { type, seat } = request as { type: string; seat: string };
    const rule = rules.actions.get(type);
    if (rule === undefined) return refusal('unknown_action', `There is no action ${quote(type)}.`);
    if (rules.schema.seats.bitOf(seat) === 0) return refusal('unknown_seat', `There is no seat ${quote(seat)}.`);
    if (state.outcome !== null) return refusal('game_over', 'The game is over.');
    if (state.turn !== null && state.turn.seat !== seat && !rule.anyTurn) {
      return refusal('out_of_turn', `It is the turn of ${quote(state.turn.seat)}.`);
    }

    const read =
      request.payload === undefined ? { value: undefined } : readJson(request.payload, 'payload', PAYLOAD_LIMITS);
    if ('problem' in read) return refusal('invalid_payload', `${read.problem}.`);
    const parsed = rule.payload ? parseWith(rule.payload, read.value, 'payload') : read;
    if ('problem' in parsed) return refusal('invalid_payload', parsed.problem);

    const attempt = (payload: unknown, guesses: GuessFilter | undefined): Play =>
      this.run(state, seat, (tx) => rule.run(tx as Transaction, payload), guesses);
    const mayGuess = !rule.namesHidden && read.value !== undefined;
    const play = attempt(parsed.value, mayGuess ? new Guesses(parsed.value, attempt) : undefined);
    // A lone seat has nobody to cheat.
    if (play.guard.refusal && (play.looks.pending || rules.schema.seats.names.length === 1)) return play.guard.refusal;

    const action = Object.freeze(read.value === undefined ? { type, seat } : { type, seat, payload: read.value });
    if (play.guard.refusal) return this.fizzle(play, state, action);
    if (rule.namesHidden) play.looks.disclose('an action that may name hidden entities');
    return stepOf(play, state, action);
  }

  /** A step that was refused after a look cannot be taken back, so it is recorded as having failed. */
  private fizzle(refused: Play, state: WorldState, action: Step['action']): Step {
    const told = fizzleOf(refused);
    const settle = (onFizzle: Rulebook['onFizzle']): Play =>
      this.run(state, action.seat, (tx, play) => {
        keepCosts(play, refused);
        return onFizzle ? onFizzle(tx as Transaction, told) : forfeit(play);
      });
    const play = settle(this.rules.onFizzle);
    // If a refusal in the hook undid the fizzle, the look would be free after all.
    const step = stepOf(play.guard.refusal ? settle(undefined) : play, state, action);
    return { ...step, fizzled: { code: told.code, message: told.message } };
  }

  private run(
    state: WorldState,
    seat: string | null,
    rule: (tx: Tx, play: Play) => unknown,
    guesses?: GuessFilter,
  ): Play {
    const play = new Play(this.rules, new World(this.rules.schema, state), seat, guesses);
    const outer = this.current;
    this.current = play;
    try {
      const result = requireFinished(rule(new Tx(play), play));
      play.guard.requireOpen();
      if (isObject(result) && result.ok === false)
        throw mistake('a rule returned a refusal. Call tx.refuse(code, message).');
    } catch (error) {
      if (play.guard.refusal === undefined) throw error;
    } finally {
      play.guard.ended = true;
      this.current = outer;
    }
    return play;
  }
}

function stepOf({ world, cascade, looks }: Play, previous: WorldState, action: Step['action']): Step {
  const { state, patches, inversePatches } = world.total();
  const { trace } = cascade;
  return {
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
}
