import type { AnyAction } from '../../game/api/types';
import type { Game } from '../../game/game';
import { createMatch } from '../../history/match';
import { randomPlayers, scriptedPlayers } from './players';
import { leakTo, type ShownSymptom, unsteadyStep } from './reruns';
import { type Checks, type GameStart, type Players, Run, type Symptom } from './run';
import { shortened } from './shorten';
import type { PlaytestFault, PlaytestOptions } from './types';

/** A symptom and a way to it. The last action is the one that throws, if `isLastFatal`. */
interface Case {
  readonly symptom: Symptom;
  readonly deal: GameStart;
  readonly actions: readonly AnyAction[];
  readonly isLastFatal: boolean;
  /** The seat that a leak was looked for on behalf of. */
  readonly observer: string | undefined;
}

const MOST_RANDOM_STEPS = 1000;

const keyOf = ({ symptom: { kind, action } }: Case): string => `${kind} ${action}`;

/** An error's message, and the line that threw it. */
const originOf = (stack: string | undefined): string | undefined => stack?.split('\n', 2).join();

const isSameError = (a: Symptom, b: Symptom): boolean =>
  a.stack !== undefined && originOf(a.stack) === originOf(b.stack);

/** Keeps, for each kind of fault and action, the shortest way to it that the runs have shown. */
export class Faults {
  private readonly cases = new Map<string, Case>();

  constructor(
    private readonly game: Game,
    private readonly checks: Checks,
    private readonly options: PlaytestOptions,
  ) {}

  has(kind: Symptom['kind']): boolean {
    return [...this.cases.values()].some(({ symptom }) => symptom.kind === kind);
  }

  /** Looking for leaks costs many runs, so it is done only for an `observer`. */
  examine(run: Run, observer?: string): void {
    const found = this.caseOf(run, observer);
    const known = found && this.cases.get(keyOf(found));
    if (found && found.actions.length < (known?.actions.length ?? Infinity)) this.cases.set(keyOf(found), found);
  }

  list(): PlaytestFault[] {
    const cases = [...this.cases.values()];
    // A rule that throws may also do so while a player tries it, and then nothing says which action it was.
    const isNamedElsewhere = ({ symptom }: Case): boolean =>
      symptom.action === undefined &&
      cases.some((other) => other.symptom.action && isSameError(other.symptom, symptom));
    return cases
      .filter((found) => !isNamedElsewhere(found))
      .map((first) => {
        // Any shorter game has not gone on for too long.
        const found = first.symptom.kind === 'endless' ? first : this.shortest(first);
        const { symptom, deal, isLastFatal } = found;
        const actions = isLastFatal ? found.actions.slice(0, -1) : found.actions;
        return {
          ...symptom,
          seed: deal.seed,
          seats: deal.seats,
          actions,
          transcript: this.transcriptOf(deal, actions),
        };
      });
  }

  private caseOf(run: Run, observer: string | undefined): Case | undefined {
    const { game, options } = this;
    const { deal, actions, symptom, fatal } = run;
    const upTo = (sighted: ShownSymptom | undefined): Case | undefined =>
      sighted && {
        symptom: sighted.symptom,
        deal,
        actions: actions.slice(0, sighted.length),
        isLastFatal: false,
        observer,
      };
    // Rules that do not repeat themselves may be the cause of any other symptom.
    const unsteady = run.first && upTo(unsteadyStep(game, run));
    if (unsteady) return unsteady;
    if (symptom)
      return { symptom, deal, actions: fatal ? [...actions, fatal] : actions, isLastFatal: !!fatal, observer };
    return observer === undefined ? undefined : upTo(leakTo(observer, game, run, options));
  }

  /** Cutting steps out keeps the moves that remain, so other moves are tried too, in games that stop sooner. */
  private shortest(first: Case): Case {
    const cut = (found: Case): Case => shortened(found, (actions) => this.retry(first, scriptedPlayers(actions)));
    let best = cut(first);
    for (let tries = 0; tries * best.actions.length < MOST_RANDOM_STEPS && best.actions.length > 1; tries++) {
      const found = this.retry(first, randomPlayers(this.game, `${first.deal.seed} ${tries}`, best.actions.length - 1));
      if (found && found.actions.length < best.actions.length) best = cut(found);
    }
    return best;
  }

  private retry(first: Case, players: Players): Case | undefined {
    const run = new Run(this.game, first.deal, () => players, this.checks);
    const found = this.caseOf(run, first.symptom.kind === 'leak' ? first.observer : undefined);
    return found && keyOf(found) === keyOf(first) ? found : undefined;
  }

  private transcriptOf(deal: GameStart, actions: readonly AnyAction[]): string | null {
    let transcript: (() => string) | undefined;
    try {
      const match = createMatch(this.game, deal);
      transcript = match.transcript;
      for (const action of actions) match.dispatch(action);
    } catch {
      // The setup is at fault, or rules that do not repeat themselves have thrown sooner. What was played is kept.
    }
    return transcript?.() ?? null;
  }
}
