import { firstDifference } from '../base/difference';
import { quote } from '../base/errors';
import type { AnyAction, GameState } from '../game/api/types';
import { pointer } from '../view/json-patch';
import { type Move, renamed, type Script } from './script';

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
  /** Replaces another seat's action. */
  readonly actionFor?: (action: AnyAction, step: number) => AnyAction;
}

/** The first place at which the observer can tell two games apart. Step 0 is the first view. */
export interface Leak {
  readonly step: number;
  readonly path: string;
  readonly values: readonly [script: unknown, twin: unknown];
}

export interface Comparison {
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
    if (discloses.has(move.action.type)) break;
    const echo = replay(script, twin, state, i);
    if (echo === undefined || goesApart(script, move, echo)) break;
    if (echo.result.ok) {
      state = echo.result.state;
      if (twin.varied && isShown(observation.shown(state, echo.result.events))) break;
    }
    differs ||= JSON.stringify(move.action) !== JSON.stringify(echo.action);
    if (differs && (move.output !== '{}' || echo.output !== '{}')) compared++;
    const leak = leakBetween(i + 1, move.output, echo.output);
    if (leak) return { compared, leak };
  }
  return { compared };
}

/** Undefined if the rules throw, which means that the twin is a state that they never meant to reach. */
export function replay({ observation, moves }: Script, twin: Twin, state: GameState, index: number): Move | undefined {
  let { action } = moves[index]!;
  if (action.seat !== observation.observer) {
    if (twin.names && action.payload !== undefined)
      action = { ...action, payload: renamed(action.payload, twin.names) };
    action = twin.actionFor?.(action, index + 1) ?? action;
  }
  try {
    return observation.play(state, action);
  } catch {
    return undefined;
  }
}

/** Whether the rules openly took another course: another seat's move was not legal, a portal said no, or play ended. */
function goesApart({ observation }: Script, move: Move, echo: Move): boolean {
  const [a, b] = [move.result, echo.result];
  if ((a.ok && a.state.outcome !== null) || (b.ok && b.state.outcome !== null)) return true;
  if (a.ok && b.ok && !a.fizzled !== !b.fizzled) return move.action.seat !== observation.observer;
  if (!a.ok || !b.ok) return a.ok !== b.ok && move.action.seat !== observation.observer;
  const [was, is] = [a, b].map(({ events }) =>
    events.flatMap((event) => (event.type === 'rejected' ? event.code : [])),
  );
  return was!.join() !== is!.join();
}

export function leakBetween(step: number, expected: string, actual: string): Leak | undefined {
  if (expected === actual) return undefined;
  const [a, b] = [JSON.parse(expected), JSON.parse(actual)];
  const { path, values } = firstDifference(a, b, { first: Object.keys(a), keyOrder: true })!;
  // A patch is better known by what it changes than by its place in the list.
  const [list, index, part, ...inside] = path;
  const isInPatch = list === 'patches' && part === 'value';
  const [root, keys] = isInPatch ? [`/view${a.patches[index!].path}`, inside] : ['', path];
  return { step, path: keys.reduce<string>(pointer, root), values };
}

export function describeLeak(
  { observation, moves }: Script,
  { part }: Pick<Twin, 'part'>,
  { step, path, values }: Leak,
): string {
  const { observer } = observation;
  const action = moves[step - 1]?.action;
  const when = action ? `step ${step} (${quote(action.type)} by ${quote(action.seat)})` : 'the first view';
  const [was, is] = values.map((value) => (value === undefined ? 'nothing' : quote(value)));
  return (
    `waygate: ${when} leaks to ${observer === null ? 'a spectator' : quote(observer)} at ${quote(path)}: ` +
    `it gets ${was}, but ${is} after a change to ${part}. ` +
    'If the rules mean to tell this, list the action in "discloses" or the part in "keep".'
  );
}
