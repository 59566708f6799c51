import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { ActionDefinition, AnyDefinition } from '../api/definition';
import type { PhaseDefinition } from '../api/flow';
import type { AnyTypes } from '../api/types';
import { entriesOf, requireName, requireSchema, requireTypes, unknownName } from './checks';

export type ActionRule = ActionDefinition<AnyTypes, unknown>;

/** A game's phases and actions, checked against each other. */
export interface Flow extends Pick<AnyDefinition, 'firstPhase' | 'afterAction' | 'onFizzle'> {
  readonly phases: ReadonlyMap<string, PhaseDefinition>;
  /** In code-unit order. */
  readonly actions: ReadonlyMap<string, ActionRule>;
}

export function compileFlow(definition: AnyDefinition): Flow {
  requireTypes(definition, 'function', ['afterAction', 'onFizzle'], 'the game');
  const { firstPhase, afterAction, onFizzle } = definition;
  const phases = compilePhases(definition);
  return { phases, actions: compileActions(definition, phases), firstPhase, afterAction, onFizzle };
}

function compilePhases({ phases: given, firstPhase, turns }: AnyDefinition): Flow['phases'] {
  const phases = new Map(entriesOf(given, 'phases'));
  if (phases.size === 0 && firstPhase === undefined) return phases;
  if (turns) throw mistake('a game with phases has no use for turns: true. Give a phase the mode "turns".');
  if (firstPhase === undefined)
    throw mistake(`a game with phases needs firstPhase: one of ${quote([...phases.keys()])}.`);
  if (!phases.has(firstPhase)) throw unknownName('in firstPhase, the phase', firstPhase, phases.keys());
  for (const [name, phase] of phases) {
    const what = `phase ${quote(name)}`;
    requireName(name, 'a phase');
    requireKnownKeys(phase, ['mode', 'next', 'onStart', 'onTurnStart', 'onEnd'], what);
    requireTypes(phase, 'function', ['onStart', 'onTurnStart', 'onEnd'], what);
    const { mode, next } = phase;
    if (mode !== 'turns' && mode !== 'together' && mode !== 'sealed') {
      throw mistake(`${what} has mode ${quote(mode)}. Use "turns", "together" or "sealed".`);
    }
    if (next !== undefined && !phases.has(next)) throw unknownName(`in ${what}, the next phase`, next, phases.keys());
    if (phase.onTurnStart && mode !== 'turns') throw mistake(`${what} has onTurnStart, and no turns. Use onStart.`);
  }
  return phases;
}

function compileActions({ actions }: AnyDefinition, phases: Flow['phases']): Flow['actions'] {
  if (actions === undefined)
    throw mistake('a game needs actions, such as (action) => ({ pass: action.run((tx) => {}) }).');
  return new Map(
    entriesOf(actions, 'actions').map(([name, rule]) => {
      const what = `action ${quote(name)}`;
      const action = typeof rule === 'function' ? { run: rule } : rule;
      if (action && 'choose' in action) throw mistake(`${what} has no rule. End it with .run((tx, payload) => …).`);
      requireKnownKeys(action, ['run', 'payload', 'anyTurn', 'namesHidden', 'built'], what);
      requireTypes(action, 'function', ['run'], what, false);
      requireTypes(action, 'boolean', ['anyTurn', 'namesHidden'], what);
      requireSchema(action.payload, `the payload of ${what}`);
      const stray = action.built?.phases?.find((phase) => !phases.has(phase));
      if (stray !== undefined) throw unknownName(`in ${what}, the phase`, stray, phases.keys());
      return [name, { ...action }];
    }),
  );
}
