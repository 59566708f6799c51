import { mistake, quote } from '../../base/errors';
import { isObject, isWhole, jsonEqual } from '../../base/json';
import { isAsk } from '../../world/agenda';
import { broken, hasKeys, isListOf, requireJson } from '../../world/invariants-shape';
import type { WorldState } from '../../world/state';
import type { Rulebook } from './rulebook';

/** A setup that ends the game starts no phase. */
function hasKnownPhase({ phases }: Rulebook, { phase, outcome }: WorldState): boolean {
  return phase === undefined ? phases.size === 0 || outcome !== null : phases.has(phase);
}

/** Phases are not in a game's fingerprint, so that a state outlives the adding of one. It must be in one of them, though. */
export function requireKnownPhase(rules: Rulebook, state: WorldState): WorldState {
  if (hasKnownPhase(rules, state)) return state;
  const where = state.phase === undefined ? 'no phase' : `the phase ${quote(state.phase)}`;
  throw mistake(
    `this state is in ${where}, and the game has the phases ${quote([...rules.phases.keys()])}. ` +
      'Use the game that made it, or move it by its position.',
  );
}

/** Checks who is playing, whose move it is, and what waits to be done. */
export function checkFlow(rules: Rulebook, state: WorldState): void {
  const { names } = rules.schema.seats;
  const { seats = names, eliminated, phase, done, barred, orders, prompts, turn, outcome } = state;
  const requireValue = (name: keyof WorldState, holds: boolean): void => {
    if (!holds) broken(`the ${name} cannot be ${quote(state[name])}`);
  };
  const isSubset = (list: unknown, of: readonly string[]): boolean =>
    Array.isArray(list) &&
    list.length > 0 &&
    jsonEqual(
      list,
      of.filter((seat) => list.includes(seat)),
    );
  const isSeat = (seat: unknown): boolean => seats.includes(seat as string);
  const isBySeat = (record: unknown, isValue: (value: unknown) => boolean): boolean =>
    record === undefined || (hasKeys(record, [], seats) && Object.values(record).every(isValue));

  requireValue('seats', isSubset(seats, names));
  requireValue('eliminated', eliminated === undefined || isSubset(eliminated, seats));
  requireValue('phase', hasKnownPhase(rules, state));
  const mode = phase === undefined ? undefined : rules.phases.get(phase)!.mode;
  const isTurn = hasKeys(turn, ['seat', 'number']) && isSeat(turn.seat) && isWhole(turn.number, 1);
  requireValue('turn', mode === 'turns' || rules.start.turn !== null ? isTurn : turn === null);
  requireValue('done', done === undefined || (mode !== undefined && mode !== 'turns' && isSubset(done, seats)));
  const isBar = ([type, list]: [string, unknown]) => rules.actions.get(type)?.built?.anyTime && isSubset(list, seats);
  requireValue('barred', barred === undefined || (isObject(barred) && Object.entries(barred).every(isBar)));

  const isOrder = (order: unknown): boolean =>
    hasKeys(order, ['type'], ['payload']) && rules.actions.has(order.type as string);
  const isSealed = mode === 'sealed' && isBySeat(orders, isOrder);
  requireValue(
    'orders',
    orders === undefined || (isSealed && Object.keys(orders).every((seat) => done?.includes(seat))),
  );

  const isErrand = (errand: unknown): boolean => {
    if (!isObject(errand)) return false;
    if (errand.hook === 'end') return hasKeys(errand, ['hook']);
    if (errand.hook === 'turn') return hasKeys(errand, ['hook', 'number']) && isWhole(errand.number, 1);
    if (errand.hook === 'start') {
      const isStart =
        hasKeys(errand, ['hook', 'phase'], ['seat', 'isDefault']) && rules.phases.has(errand.phase as string);
      return isStart && (errand.seat === undefined || isSeat(errand.seat));
    }
    const built = rules.actions.get(errand.name as string)?.built;
    const isFor =
      errand.later === undefined ? isSeat(errand.seat) : errand.later === true && built?.choices.length === 0;
    const hasSeat = errand.seat === null || isSeat(errand.seat);
    return hasKeys(errand, ['seat', 'name', 'context'], ['later']) && built?.isPrompt === true && isFor && hasSeat;
  };
  requireValue('prompts', prompts === undefined || (isListOf(prompts, isErrand) && isAsk(state.prompts![0])));
  requireJson([orders ?? null, prompts ?? null], 'the orders and prompts');

  const isOutcome =
    hasKeys(outcome, ['winners'], ['reason', 'ranks', 'scores']) &&
    isListOf(outcome.winners, isSeat) &&
    typeof (outcome.reason ?? '') === 'string' &&
    isBySeat(outcome.ranks, (rank) => isWhole(rank, 1)) &&
    isBySeat(outcome.scores, Number.isFinite);
  requireValue('outcome', outcome === null || isOutcome);
}
