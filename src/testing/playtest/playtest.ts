import { mistake, quote, requireInteger, requireKnownKeys } from '../../base/errors';
import type { GameState, GameTypes, Step } from '../../game/api/types';
import { requireTypes } from '../../game/compile/checks';
import type { Game } from '../../game/game';
import { readOptions, readSeats } from '../../game/position/opening';
import { Faults } from './faults';
import { botPlayers, randomPlayers } from './players';
import { isUnlisted, type Players, Run } from './run';
import { type Ended, resultsOf } from './statistics';
import type { FizzleCount, PlaytestOptions, PlaytestReport } from './types';

const BOT_ITERATIONS = 200;

/** Leaks are looked for in this many games of each size for each seat. */
const LEAK_GAMES = 2;

/** Plays seeded games from a game's choices alone, and reports what is wrong with its rules and how fair they are. */
export function playtest<T extends GameTypes, Action>(
  game: Game<T, Action>,
  options?: PlaytestOptions<NoInfer<T>>,
): PlaytestReport;
export function playtest(game: Game, options: PlaytestOptions = {}): PlaytestReport {
  checkOptions(game, options);
  const { games = 100, seed = 'playtest', maxSteps = 5000, bots = false, invariant } = options;
  const sizes = game.seats
    .map((_, i) => i + 1)
    .filter((size) => (options.seats ?? Math.max(size, game.minSeats)) === size);
  const checks = { maxSteps, invariant, legal: new Set<string>(), refusals: new Map<string, string>() };
  const faults = new Faults(game, checks, options);
  const fizzles = new Map<string, FizzleCount>();
  const totals = { games: 0, steps: 0, cutShort: 0 };

  const results = sizes.map((size) => {
    const seats = game.seats.slice(0, size);
    const ended: Ended[] = [];
    // Every further game might run to the limit too.
    for (let number = 0; number < games && !faults.has('endless'); number++) {
      const deal = { seed: `${seed} ${size} ${number}`, seats: size, options: options.options };
      const playersAt = (first: GameState): Players =>
        bots ? botPlayers(game, first, deal, bots === true ? BOT_ITERATIONS : bots) : randomPlayers(game, deal.seed);
      const run = new Run(game, deal, playersAt, checks);
      faults.examine(run, number < LEAK_GAMES * size ? seats[number % size] : undefined);
      for (const step of run.steps) countFizzle(fizzles, step);
      const outcome = run.first && run.state.outcome;
      if (outcome) ended.push({ outcome, steps: run.steps.length });
      else if (!run.symptom) totals.cutShort++;
      totals.steps += run.steps.length;
      totals.games++;
      options.onProgress?.(totals.games, games * sizes.length);
    }
    return resultsOf(seats, ended);
  });

  const rules = [...game.rules.actions];
  // A prompt with no choices may be one that `tx.later` runs, which no seat ever takes.
  const offered = rules.filter(([, { built }]) => built && !(built.isPrompt && built.choices.length === 0));
  const list = faults.list();
  const neverLegal = offered.map(([type]) => type).filter((type) => !checks.legal.has(type));
  return {
    ok: list.length === 0,
    ...totals,
    faults: list,
    neverLegal,
    refusals: neverLegal.flatMap((type) => checks.refusals.get(type) ?? []),
    unlisted: rules.filter(([, rule]) => isUnlisted(rule)).map(([type]) => type),
    fizzles: [...fizzles.values()].sort((a, b) => b.count - a.count),
    results,
  };
}

function countFizzle(counts: Map<string, FizzleCount>, { events: [first], action, look }: Step): void {
  if (first?.type !== 'fizzled') return;
  const key = JSON.stringify([action.type, first.trueCode]);
  const known = counts.get(key) ?? { action: action.type, code: first.trueCode, look: look!, count: 0 };
  counts.set(key, { ...known, count: known.count + 1 });
}

const OPTION_KEYS = [
  'games',
  'seed',
  'seats',
  'options',
  'maxSteps',
  'bots',
  'invariant',
  'discloses',
  'keep',
  'onProgress',
];

function checkOptions(game: Game, options: PlaytestOptions): void {
  if (game?.rules === undefined) throw mistake(`playtest needs a game from defineGame, not ${quote(game)}.`);
  requireKnownKeys(options, OPTION_KEYS, 'playtest');
  const { games = 1, maxSteps = 1, seats = game.seats.length, bots = false, seed = '' } = options;
  requireInteger(games, 1, '"games"');
  requireInteger(maxSteps, 1, '"maxSteps"');
  readSeats(game.rules, requireInteger(seats, 1, '"seats"'), 'seats');
  readOptions(game.rules, options.options);
  if (typeof bots !== 'boolean') requireInteger(bots, 1, '"bots"');
  if (typeof seed !== 'string') throw mistake(`a seed is a string, not ${quote(seed)}.`);
  requireTypes(options, 'function', ['invariant', 'onProgress'], 'playtest');
  if ([...game.rules.actions.values()].every((rule) => isUnlisted(rule) || rule.built!.anyTime)) {
    throw mistake(
      'a playtest plays from choices, and this game has none. Build its actions with action.choose(…).run(…).',
    );
  }
}
