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
import { hideNamed } from './context/hidden-names';
import { Play } from './context/play';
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
    const play = this.run(empty, null, (tx) => setup?.(tx as Transaction<AnyTypes, null>));
    if (play.refused) throw mistake(`setup was refused (${play.refused.code}): ${play.refused.message}`);
    return play.world.snapshot();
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

    const act = (tx: Tx, payload: unknown): unknown => rule.run(tx as Transaction, payload);
    const hides =
      rule.namesHidden || read.value === undefined
        ? undefined
        : hideNamed(new World(rules.schema, state), rules.schema.seats.bitOf(seat), parsed.value, (payload, note) => {
            this.run(state, seat, (tx) => act(tx, payload), note);
          });
    const play = this.run(state, seat, (tx) => act(tx, parsed.value), hides);
    if (play.refused) return play.refused;

    const { state: next, patches, inversePatches } = play.world.total();
    const { trace } = play.worklist;
    return {
      ok: true,
      state: next,
      patches,
      inversePatches,
      events: trace.map(({ job }) => job),
      trace,
      previous: state,
      action: Object.freeze(read.value === undefined ? { type, seat } : { type, seat, payload: read.value }),
      drewRandom: play.drewRandom,
      disclosed: play.disclosed || rule.namesHidden === true,
    };
  }

  private run(state: WorldState, seat: string | null, rule: (tx: Tx) => unknown, hides?: Play['hides']): Play {
    const play = new Play(this.rules, new World(this.rules.schema, state), seat);
    const outer = this.current;
    play.hides = hides;
    this.current = play;
    try {
      const result = play.requireFinished(rule(new Tx(play)));
      play.writable();
      if (isObject(result) && result.ok === false)
        throw mistake('a rule returned a refusal. Call tx.refuse(code, message).');
    } catch (error) {
      if (play.refused === undefined) throw error;
    } finally {
      play.ended = true;
      this.current = outer;
    }
    return play;
  }
}
