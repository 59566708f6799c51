import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { createRandom, type Random, seededState } from '../base/random';
import type { Start } from '../game/api/position';
import type { Transaction } from '../game/api/transaction';
import type { AnyAction, AnyTypes, GameState, GameTypes } from '../game/api/types';
import { listOf, requireTypes, unknownName } from '../game/compile/checks';
import type { Game } from '../game/game';
import { Observation, Script } from './script';
import { compare, describeLeak, type Leak, type Twin } from './twin';
import { EntityVariations, groupBy } from './vary-entities';
import { redealt, rewritten } from './vary-rules';
import { generatorTwins, valueTwins } from './vary-values';

/** Whom to check, from what start, on what play, and what the rules tell on purpose. */
export interface NoLeakOptions<T extends GameTypes = AnyTypes, Action = AnyAction> extends Omit<Start<T>, 'seed'> {
  /** A seat, or null for a spectator. */
  readonly observer: T['seat'] | null;
  /** A script, or a function that chooses the next action and returns undefined to stop. Refused actions count too. */
  readonly actions: readonly Action[] | ((state: GameState<T>, random: Random) => Action | undefined);
  /** The most actions to choose. Default 50. */
  readonly steps?: number;
  /** For the game, the chooser and the variations. */
  readonly seed?: string;
  /** How often to draw each variation. Default 3. */
  readonly rounds?: number;
  /** Actions that tell something hidden on purpose, such as a showdown. Those with `namesHidden` always count. */
  readonly discloses?: readonly (Action extends { readonly type: infer Type } ? Type : never)[];
  /** What not to vary: ids of entities or containers, `secrets.name`, `seatVars.name`, `resources.name` or `random`. */
  readonly keep?: readonly string[];
  /** Your own variation, in place of the default ones. */
  readonly vary?: {
    /** Changes what is hidden in the first state. Its draws do not move the game's generator. */
    state?(tx: Transaction<T>): void;
    /** Replaces an action of another seat. Steps count from 1. */
    action?(action: Action, step: number): Action;
  };
}

/** What a check that found no leak covered. */
export interface LeakReport {
  /** The hidden parts that were changed, in code-unit order. */
  readonly varied: readonly string[];
  /** How many views, deltas and refusals were compared between games that differed. */
  readonly compared: number;
}

/** The default variations are tried from this many steps to the end of the script. */
const LONG_RUNS = 4;

/** They are tried for a step alone on up to this many steps of each action and seat, so that a long game stays cheap. */
const SHORT_RUNS = 8;

/**
 * Plays a game, replays it with what the observer cannot see changed, and throws unless the observer is sent the very
 * same bytes: first view, deltas, events, refusals, fizzles and whether it may undo. The error has the `step` that leaks.
 * It also throws if there was nothing to change.
 */
export function assertNoLeak<T extends GameTypes, Action>(
  game: Game<T, Action>,
  options: NoLeakOptions<NoInfer<T>, NoInfer<Action>>,
): LeakReport;
export function assertNoLeak(game: Game, options: NoLeakOptions): LeakReport {
  const { leak, ...report } = findLeak(game, options);
  if (leak) throw leak;
  if (report.compared > 0) return report;
  throw mistake(
    'assertNoLeak found nothing hidden from the observer to vary, so it proves nothing. Play on, or give "vary".',
  );
}

/** What was compared, and the error that describes the earliest leak, if there is one. */
export function findLeak(game: Game, options: NoLeakOptions): LeakReport & { leak?: Error & { step: number } } {
  checkOptions(game, options);
  const { seed = 'no leak', rounds = 3, seats, options: matchOptions, position } = options;
  const start = { seed, seats, options: matchOptions, position };
  const random = createRandom(seededState(`variations of ${seed}`), () => {});
  const script = playScript(new Script(new Observation(game, options.observer), start), options, random);
  const guesses = [...game.rules.actions].flatMap(([type, { namesHidden }]) => (namesHidden ? [type] : []));
  const discloses = new Set([...guesses, ...(options.discloses ?? [])]);
  const variations = options.vary
    ? ownVariation(script, options.vary, random)
    : defaultVariations(script, options, random);

  const varied = new Set<string>();
  let total = 0;
  let first: { twin: Twin; leak: Leak } | undefined;
  for (let round = 0; round < rounds; round++) {
    for (const [twin, end] of variations()) {
      const { compared, leak } = compare(script, twin, end, discloses);
      if (leak && leak.step < (first?.leak.step ?? Infinity)) first = { twin, leak };
      if (twin.isUncounted) continue;
      if (compared > 0) varied.add(twin.part);
      total += compared;
    }
  }
  const leak =
    first && Object.assign(new Error(describeLeak(script, first.twin, first.leak)), { step: first.leak.step });
  return { varied: [...varied].sort(), compared: total, leak };
}

function checkOptions(game: Game, options: NoLeakOptions): void {
  if (game?.rules === undefined) throw mistake(`assertNoLeak needs a game from defineGame, not ${quote(game)}.`);
  requireKnownKeys(
    options,
    ['observer', 'actions', 'steps', 'seed', 'rounds', 'discloses', 'keep', 'vary', 'seats', 'options', 'position'],
    'assertNoLeak',
  );
  const { actions, steps = 0, rounds = 1, vary = {} } = options;
  if (!Array.isArray(actions) && typeof actions !== 'function') {
    throw mistake(`"actions" is ${quote(actions)}. Give a list of actions, or a function that chooses one.`);
  }
  requireInteger(steps, 0, '"steps"');
  requireInteger(rounds, 1, '"rounds"');
  requireKnownKeys(vary, ['state', 'action'], '"vary"');
  requireTypes(vary, 'function', ['state', 'action'], '"vary"');
  listOf(options.keep, '"keep"');
  for (const type of listOf(options.discloses, '"discloses"')) {
    if (!game.rules.actions.has(type)) throw unknownName('in "discloses", the action', type, game.rules.actions.keys());
  }
}

function playScript(script: Script, { actions, steps = 50 }: NoLeakOptions, random: Random): Script {
  if (typeof actions !== 'function') for (const action of actions) script.add(action);
  else {
    while (script.moves.length < steps && script.last.outcome === null) {
      const action = actions(script.last, random);
      if (action === undefined) break;
      script.add(action);
    }
  }
  // A mistyped action runs no rule, and so would pass whatever the rules did.
  for (const [i, { action, result }] of script.moves.entries()) {
    const { rules, seats } = script.observation.game;
    if (!result.ok && !(rules.actions.has(action?.type) && seats.includes(action.seat))) {
      throw mistake(`step ${i + 1} of the script is not an action of this game. ${result.message}`);
    }
  }
  const first = script.moves[0]?.result;
  if (first && !first.ok && !script.moves.some(({ result }) => result.ok)) {
    throw mistake(`no action of the script was accepted, so it proves little. Step 1: ${first.message}`);
  }
  return script;
}

/** One round of twins, each with the number of the state up to which it is replayed. */
type Variations = () => Iterable<readonly [twin: Twin, end: number]>;

function ownVariation(script: Script, vary: NonNullable<NoLeakOptions['vary']>, random: Random): Variations {
  return () => {
    const state = vary.state ? rewritten(script, vary.state, random) : script.states[0]!;
    const fromSetup = state !== script.states[0];
    return [[{ part: 'what "vary" changes', start: 0, state, fromSetup, actionFor: vary.action }, script.moves.length]];
  };
}

function defaultVariations(script: Script, options: NoLeakOptions, random: Random): Variations {
  const keep = new Set(options.keep);
  const entities = new EntityVariations(script, random, keep);
  const last = script.moves.length;
  const stride = Math.ceil(last / LONG_RUNS);
  const { game } = script.observation;
  const alike = groupBy(script.moves.keys(), (i) => `${script.moves[i]!.action.seat} ${script.moves[i]!.action.type}`);

  return function* () {
    for (const end of new Set([0, last])) {
      for (const twin of redealt(script, entities.movable(0, end), random)) yield [twin, end];
    }
    const runs = [...alike.values()].flatMap((starts) =>
      random
        .shuffle(starts)
        .slice(0, SHORT_RUNS)
        .map((start): [number, number] => [start, start + 1]),
    );
    for (let start = 0; start < last - 1; start += stride) runs.push([start, last]);
    for (const [start, end] of runs) {
      if (!keep.has('random')) for (const twin of generatorTwins(script, start, random)) yield [twin, start + 1];
      for (const twin of [...entities.twins(start, end), ...valueTwins(script, start, random, keep)]) {
        // The game's own schema may rule a variation out.
        if (!twin.varied || game.check(twin.state) === undefined) yield [twin, end];
      }
    }
  };
}
