import { firstDifference } from '../base/difference';
import { quote } from '../base/errors';
import type { AnyAction, GameState } from '../game/api/types';
import { pointer } from '../view/json-patch';
import { renamed, type Script, type ScriptStep } from './script';

/** A game that differs from the script's only in what is hidden from the observer. */
export interface Twin {
  /** The hidden part that differs. */
  readonly part: string;
  /** It stands in for the script's state of this number. */
  readonly start: number;
  readonly state: GameState;
  /** Entities that go by another id here, which is how other seats must name them. */
  readonly names?: ReadonlyMap<string, string>;
  /** Entities that differ. Once the observer is shown one, the two games may differ too. */
  readonly varied?: ReadonlySet<string>;
  /** Whether the rules made this state themselves, so that its first view is evidence too. */
  readonly fromSetup?: boolean;
  /** Every game has a generator, so varying it is no sign that the script hid anything. */
  readonly isUncounted?: boolean;
  /** Replaces another seat's action. */
  readonly actionFor?: (action: AnyAction, step: number) => AnyAction;
}

/** The first place at which the observer can tell two games apart. Step 0 is the first view. */
export interface Leak {
  readonly step: number;
  readonly path: string;
  readonly values: readonly [script: unknown, twin: unknown];
}

interface Comparison {
  /** How many outputs were compared while the two games differed. */
  readonly compared: number;
  readonly leak?: Leak;
}

/** Replays a twin up to state `end`, or for as long as the observer has no right to tell it from the script. */
export function compare(script: Script, twin: Twin, end: number, discloses: ReadonlySet<string>): Comparison {
  const { observation, moves, states } = script;
  let { state } = twin;
  const isShown = (ids: string[]): boolean => ids.some((id) => twin.varied?.has(id));
  if (twin.varied && isShown(observation.shown(state))) return { compared: 0 };
  const leak = leakBetween(twin.start, observation.viewOf(states[twin.start]!), observation.viewOf(state));
  if (leak) return { compared: 1, leak };

  let compared = twin.fromSetup ? 1 : 0;
  let differs = state !== states[twin.start];
  for (let i = twin.start; i < end; i++) {
    const move = moves[i]!;
    const echo = replay(script, twin, state, i);
    if (echo === undefined) break;
    if (echo.result.ok) state = echo.result.state;
    // Whatever the rules mean to tell, they may not tell it for nothing.
    const mayDiffer =
      !move.isFree &&
      !echo.isFree &&
      (discloses.has(move.action.type) ||
        goesApart(move, echo) ||
        (twin.varied && echo.result.ok && isShown(observation.shown(state, echo.result.events))));
    if (mayDiffer) break;
    differs ||= JSON.stringify(move.action) !== JSON.stringify(echo.action);
    if (differs && (move.output !== '{}' || echo.output !== '{}')) compared++;
    const leak = leakBetween(i + 1, move.output, echo.output);
    if (leak) return { compared, leak };
  }
  return { compared };
}

/** An action of the script as its seat would take it in a twin. */
export function actionIn({ observation, moves }: Script, twin: Twin, index: number): AnyAction {
  let { action } = moves[index]!;
  if (action.seat === observation.observer) return action;
  if (twin.names && action.payload !== undefined) action = { ...action, payload: renamed(action.payload, twin.names) };
  return twin.actionFor?.(action, index + 1) ?? action;
}

/** Undefined if the rules throw, which means that the twin is a state that they never meant to reach. */
function replay(script: Script, twin: Twin, state: GameState, index: number): ScriptStep | undefined {
  const action = actionIn(script, twin, index);
  try {
    return script.observation.play(state, action);
  } catch {
    return undefined;
  }
}

/** Whether the rules openly took another course: a move was not legal or fizzled, a portal said no, or play ended. */
function goesApart({ result: a }: ScriptStep, { result: b }: ScriptStep): boolean {
  if (!a.ok || !b.ok) return a.ok !== b.ok;
  if (a.state.outcome !== null || b.state.outcome !== null) return true;
  const [was, is] = [a, b].map(({ events }) => events.flatMap((event) => ('code' in event ? event.code : [])));
  return was!.join() !== is!.join();
}

function leakBetween(step: number, expected: string, actual: string): Leak | undefined {
  if (expected === actual) return undefined;
  const [a, b] = [JSON.parse(expected), JSON.parse(actual)];
  const { path, values } = firstDifference(a, b, { first: Object.keys(a), keyOrder: true })!;
  // A patch is better known by what it changes than by its place in the list.
  const [list, index, part, ...inside] = path;
  const isInPatch = list === 'patches' && part === 'value';
  const [root, keys] = isInPatch ? [`/view${a.patches[index!].path}`, inside] : ['', path];
  return { step, path: keys.reduce<string>(pointer, root), values };
}

export function describeLeak({ observation, moves }: Script, { part }: Twin, { step, path, values }: Leak): string {
  const { observer } = observation;
  const action = moves[step - 1]?.action;
  const when = action ? `step ${step} (${quote(action.type)} by ${quote(action.seat)})` : 'the first view';
  const advice = moves[step - 1]?.isFree
    ? 'The action is refused or can be undone, so the seat learns this for nothing. Read only through tx, or call tx.preventUndo() first.'
    : 'If the rules mean to tell this, list the action in "discloses" or the part in "keep".';
  const [was, is] = values.map((value) => (value === undefined ? 'nothing' : quote(value)));
  return (
    `waygate: ${when} leaks to ${observer === null ? 'a spectator' : quote(observer)} at ${quote(path)}: ` +
    `it gets ${was}, but ${is} after a change to ${part}. ${advice}`
  );
}
