import { mistake } from '../../base/errors';
import { isObject, isWhole } from '../../base/json';
import type { Order, Prompt } from '../../world/agenda';
import type { Position } from '../api/position';
import { strayPart } from '../choices/payload';
import { parseWith } from '../compile/checks';
import type { ActionRule } from '../compile/flow';
import type { Rulebook } from '../compile/rulebook';
import { expectKeys, expectOneOf, expectSomeOf, expectThat, fieldsAt, itemsAt, wrong } from './paths';
import { phaseIn } from './write-position';

/** Checks whose move it is, and what waits to be done. */
export function checkProgress(rules: Rulebook, position: Position, seats: readonly string[]): void {
  const { phase, turn, outcome, eliminated, done, orders } = position;
  if (phase !== undefined) expectOneOf(phase, 'position.phase', [...rules.phases.keys()]);
  const { name, mode } = phaseIn(rules, position);
  const requireMode = (key: keyof Position, ...modes: string[]): void => {
    if (position[key] !== undefined && !modes.includes(mode!))
      wrong(`position.${key}`, `only a phase of mode ${modes.join(' or ')} has this`);
  };
  requireMode('turn', 'turns');
  requireMode('done', 'together', 'sealed');
  requireMode('orders', 'sealed');
  expectSomeOf(eliminated, 'position.eliminated', seats);
  expectSomeOf(done, 'position.done', seats);
  if (turn !== undefined) {
    expectKeys(turn, 'position.turn', ['seat', 'number']);
    expectOneOf(turn.seat, 'position.turn.seat', seats);
    const { number = 1 } = turn;
    expectThat(isWhole(number, 1), number, 'position.turn.number', 'a whole number from 1 up');
  }
  if (outcome !== undefined) {
    expectKeys(outcome, 'position.outcome', ['winners', 'reason', 'ranks', 'scores']);
    const { winners = null!, reason = '', ranks, scores } = outcome;
    // `tx.finish` keeps the list as it is given, so a winner may be named twice.
    for (const [winner, path] of itemsAt(winners, 'position.outcome.winners')) expectOneOf(winner, path, seats);
    expectThat(typeof reason === 'string', reason, 'position.outcome.reason', 'a string');
    for (const [rank, path] of fieldsAt(ranks, 'position.outcome.ranks', seats))
      expectThat(isWhole(rank, 1), rank, path, 'a whole number from 1 up');
    for (const [score, path] of fieldsAt(scores, 'position.outcome.scores', seats))
      expectThat(typeof score === 'number', score, path, 'a number');
  }
  for (const [order, path] of fieldsAt(orders, 'position.orders', seats)) checkOrder(rules, order, path, name!);
  checkPrompts(rules, position, seats);
}

function actionsWhere({ actions }: Rulebook, test: (rule: ActionRule) => unknown): string[] {
  return [...actions].filter(([, rule]) => test(rule)).map(([name]) => name);
}

/** Whether its choices are on offer is asked when it runs, as for any order. */
function checkOrder(rules: Rulebook, order: Order, path: string, phase: string): void {
  expectKeys(order, path, ['type', 'payload']);
  const types = actionsWhere(
    rules,
    ({ built, anyTurn }) => !anyTurn && !built?.anyTime && !built?.isPrompt && built?.phases?.includes(phase) !== false,
  );
  expectOneOf(order.type, `${path}.type`, types);
  const { built, payload: schema } = rules.actions.get(order.type)!;
  const { payload = built && {} } = order;
  const stray = built && strayPart(built, payload);
  if (stray) wrong(`${path}.payload`, stray.message.slice(0, -1));
  const parsed = schema && parseWith(schema, payload, `${path}.payload`);
  if (parsed && 'problem' in parsed) throw mistake(parsed.problem);
}

/** The engine's own errands, which only `positionOf` writes, are left to the check of the state. */
function checkPrompts(rules: Rulebook, { prompts }: Position, seats: readonly string[]): void {
  itemsAt(prompts, 'position.prompts').forEach(([prompt, path], i) => {
    if (i > 0 && isObject(prompt) && 'hook' in prompt) return;
    expectKeys(prompt, path, i === 0 ? ['seat', 'name', 'context'] : ['seat', 'name', 'context', 'later']);
    const { seat, name, later } = prompt as Prompt;
    if (later !== undefined) expectOneOf(later, `${path}.later`, [true]);
    expectOneOf(seat, `${path}.seat`, later ? [...seats, null] : seats);
    expectOneOf(
      name,
      `${path}.name`,
      actionsWhere(rules, ({ built }) => built?.isPrompt && !(later && built.choices.length > 0)),
    );
  });
}
