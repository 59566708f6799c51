// The faults that show only when a finished run is played again.
import { messageOf, quote } from '../../base/errors';
import { jsonEqual } from '../../base/json';
import type { Game } from '../../game/game';
import { findLeak } from '../no-leak';
import type { Run, Symptom } from './run';
import type { PlaytestOptions } from './types';

/** A symptom, and how many of the run's steps it takes to show it. */
export interface ShownSymptom {
  readonly symptom: Symptom;
  readonly length: number;
}

/** Takes every step again. By now a clock has moved on, and so has any counter that the rules keep outside the state. */
export function unsteadyStep(game: Game, { deal, first, steps }: Run): ShownSymptom | undefined {
  const sighted = (length: number, what: string, action?: string): ShownSymptom => {
    const causes = 'Look for the clock, Math.random, or a variable outside the state.';
    return {
      length,
      symptom: {
        kind: 'not_deterministic',
        message: `${what} gives another result the second time. ${causes}`,
        action,
      },
    };
  };
  const repeats = (isSame: () => boolean): boolean => {
    try {
      return isSame();
    } catch {
      return false;
    }
  };
  if (!repeats(() => jsonEqual(game.init(deal), first))) return sighted(0, 'The setup');
  const index = steps.findIndex(
    ({ previous, action, patches, events }) =>
      !repeats(() => {
        const again = game.step(previous, action);
        return again.ok && jsonEqual([again.patches, again.events], [patches, events]);
      }),
  );
  const action = steps[index]?.action;
  return action && sighted(index + 1, `The action ${quote(action)}`, action.type);
}

export function leakTo(
  observer: string,
  game: Game,
  run: Run,
  { discloses, keep }: Pick<PlaytestOptions, 'discloses' | 'keep'>,
): ShownSymptom | undefined {
  const { actions } = run;
  const { leak } = findLeak(game, { ...run.deal, observer, actions, discloses, keep, rounds: 1 });
  if (leak === undefined) return undefined;
  const message = messageOf(leak).replace(/^./, (letter) => letter.toUpperCase());
  return { length: leak.step, symptom: { kind: 'leak', message, action: actions[leak.step - 1]?.type } };
}
