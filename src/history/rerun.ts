import { printable, quote, type Refusal, refusal } from '../base/errors';
import { jsonEqual } from '../base/json';
import { applyPatches, Misfit } from '../base/patches';
import type { AnyAction, GameState, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { describeDivergence, firstDivergence } from './difference';
import { digestOf } from './digest';
import type { EntryLine, HeaderLine } from './format';
import { firstState } from './opening';
import { caughtStep } from './rule-errors';
import type { Entry, Timeline } from './timeline';
import type { Finding } from './verdict';

/** How often a run that differs from the record is repeated, to see whether it differs from itself. */
const REPEATS = 20;

/** How many items of lists one line's patches may shift. */
const MAX_SHIFTED = 100_000_000;

type Run<Result> = () => Result | Refusal;

/** Runs the setup again, and compares it with a header. */
export function rerunSetup(game: Game, header: HeaderLine): { readonly ok: true; readonly state: GameState } | Finding {
  const run = () => ({ ok: true as const, state: firstState(game, header) });
  const start = attempt(run);
  if (!start.ok) return blameRules(run, start, `The setup fails: ${printable(start.message)}`);
  if (digestOf(start.state) === header.stateDigest) return start;
  return blameRules(run, start, 'The setup gives another first state than the one recorded.');
}

/** Makes a line's entry again, unless it `ran` just now, and compares the effect of its patches with that of the recorded ones. */
export function rerunEntry(game: Game, timeline: Timeline, line: EntryLine, ran?: Entry | Refusal): Entry | Finding {
  const run: Run<Entry> = () =>
    line.kind === 'action'
      ? game.step(timeline.state, line.action)
      : timeline.rewind(line.kind, line.seat ?? undefined, true);
  const entry = ran ?? attempt(run);
  if (entry.ok && jsonEqual(line.patches, entry.patches)) return entry;
  const caught = line.kind === 'action' ? stepPastThrow(game, timeline.state, line.action) : undefined;
  if (caught?.ok && jsonEqual(line.patches, caught.patches)) return caught;
  if (!entry.ok) {
    return blameRules(run, entry, `The ${line.kind} now fails with ${quote(entry.code)}: ${printable(entry.message)}`);
  }
  const recorded = applyRecorded(timeline.state, line);
  if (!recorded.ok) return recorded;
  const divergence = firstDivergence(recorded.state, entry.state);
  return divergence ? { ...blameRules(run, entry, describeDivergence(divergence)), ...divergence } : entry;
}

/** What a server that catches errors would have recorded. Undefined if the rules do not throw. */
function stepPastThrow(game: Game, state: GameState, action: AnyAction): Step | Refusal | undefined {
  const errors: unknown[] = [];
  const step = caughtStep(game, state, action, (error) => errors.push(error));
  return errors.length > 0 ? step : undefined;
}

/** The state that a line's own patches lead to. */
export function applyRecorded(
  state: GameState,
  line: EntryLine,
): { readonly ok: true; readonly state: GameState } | Finding {
  try {
    return { ok: true, state: applyPatches(state, line.patches, MAX_SHIFTED) };
  } catch (error) {
    if (error instanceof Misfit) return refusal('malformed', `Its patches cannot be applied: ${error.message}.`);
    throw error;
  }
}

/** A recorded action may be anything, so rules that throw on it are a finding too. */
export function attempt<Result>(run: Run<Result>): Result | Refusal {
  try {
    return run();
  } catch (error) {
    return refusal('exception', error instanceof Error ? error.message : quote(error));
  }
}

function blameRules<Result extends { readonly ok: true; readonly state: GameState }>(
  run: Run<Result>,
  first: Result | Refusal,
  detail: string,
): Finding {
  const essence = (result: Result | Refusal): unknown => (result.ok ? result.state : result.code);
  for (let i = 0; i < REPEATS; i++) {
    if (!jsonEqual(essence(attempt(run)), essence(first))) {
      return refusal('not_deterministic', `The rules give different results for the same input. ${detail}`);
    }
  }
  return refusal('rules_changed', `The rules are not those that made this record. ${detail}`);
}
