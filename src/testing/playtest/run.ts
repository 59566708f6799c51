import { messageOf, quote } from '../../base/errors';
import type { AnyAction, GameState, Step } from '../../game/api/types';
import type { ActionRule } from '../../game/compile/flow';
import { admission } from '../../game/flow/admission';
import type { Game } from '../../game/game';
import { World } from '../../world/world';
import { obstacleTo } from './obstacles';
import type { PlaytestFault, PlaytestOptions } from './types';

/** How one game of a playtest begins. */
export interface GameStart {
  readonly seed: string;
  readonly seats: number;
  readonly options: unknown;
}

/** A fault, before the way to it has been shortened and written down. */
export type Symptom = Pick<PlaytestFault, 'kind' | 'message' | 'action' | 'stack' | 'reasons'>;

/** Whoever chooses the moves of a run. */
export interface Players {
  /** `movers` are the seats that have a move. Undefined stops the run. */
  next(state: GameState, movers: readonly string[]): AnyAction | undefined;
  told?(step: Step): void;
  /** They play a fixed list of actions, of which those that are refused are passed over. */
  readonly areScripted?: boolean;
}

export interface Checks extends Pick<PlaytestOptions, 'invariant'> {
  readonly maxSteps: number;
  /** Collects the types of the actions that some seat could take. */
  readonly legal: Set<string>;
  /** Collects, by type, the first refusal of each action that had not yet been legal. */
  readonly refusals: Map<string, string>;
}

/** Whether an action is never in `game.moves`, though the game may wait for it. */
export function isUnlisted({ built }: ActionRule): boolean {
  return built === undefined || (!built.anyTime && built.choices.some(({ kind }) => kind === 'input'));
}

/** One game, played up to its end or its first fault, with each state checked on the way. */
export class Run {
  first: GameState | undefined;
  readonly steps: Step[] = [];
  /** The action that was being taken when a rule threw. */
  fatal: AnyAction | undefined;
  symptom: Symptom | undefined;
  /** What the rules are being asked for, in case they throw. */
  private task: { readonly what: string; readonly action?: string } = { what: 'The setup' };

  constructor(
    private readonly game: Game,
    readonly deal: GameStart,
    playersAt: (first: GameState) => Players,
    private readonly checks: Checks,
  ) {
    try {
      this.first = game.init(deal);
      this.symptom = this.play(playersAt(this.first));
    } catch (error) {
      const { what, action } = this.task;
      this.symptom = {
        kind: 'throws',
        message: `${what} throws: ${messageOf(error)}`,
        action,
        stack: (error as Error)?.stack,
      };
    }
  }

  get state(): GameState {
    return this.steps.at(-1)?.state ?? this.first!;
  }

  get actions(): AnyAction[] {
    return this.steps.map(({ action }) => action);
  }

  private play(players: Players): Symptom | undefined {
    const { game, steps } = this;
    let refusals = 0;
    for (;;) {
      const { state } = this;
      const problem = this.problemOf(state);
      if (problem !== undefined) return { kind: 'invariant', message: problem, action: steps.at(-1)?.action.type };
      if (state.outcome !== null) return undefined;
      if (steps.length === this.checks.maxSteps) {
        return { kind: 'endless', message: `A game had no outcome after ${steps.length} steps.` };
      }
      const movers = game.waitingOn(state).filter((seat) => this.hasMove(state, seat));
      if (movers.length === 0 || refusals === this.checks.maxSteps) return this.standstill(state);

      this.task = { what: 'Choosing a move' };
      const action = players.next(state, movers);
      if (action === undefined) return undefined;
      this.task = { what: `The action ${quote(action)}`, action: action.type };
      this.fatal = action;
      const step = game.step(state, action);
      if (step.ok) players.told?.(step);
      this.fatal = undefined;
      if (step.ok) steps.push(step);
      // A lone seat's legal move may be refused after a look, where that of one among several would fizzle.
      else if (this.deal.seats === 1 || players.areScripted) refusals++;
      else {
        const message = `The action ${quote(action)} was listed as legal, and then refused: ${step.message}`;
        return { kind: 'not_deterministic', message, action: action.type };
      }
    }
  }

  private problemOf(state: GameState): string | undefined {
    const { game } = this;
    const damage = game.check(state);
    if (damage !== undefined) return `The state is not valid: ${damage}.`;
    this.task = { what: 'Drawing a view' };
    if (game.rules.derive) for (const seat of game.view(state, null).seats) game.view(state, seat);
    this.task = { what: 'The invariant' };
    const verdict = this.checks.invariant?.(game.read(state));
    return verdict === false ? 'The invariant does not hold.' : typeof verdict === 'string' ? verdict : undefined;
  }

  private hasMove(state: GameState, seat: string): boolean {
    const { rules, engine } = this.game;
    const world = new World(rules.schema, state);
    let hasMove = false;
    for (const [type, rule] of rules.actions) {
      this.task = { what: `Trying ${quote(type)} for ${quote(seat)}`, action: type };
      if (!engine.runner.listing.openMenu(world, seat, type)?.leadsOn()) {
        this.noteRefusal(state, seat, type);
        continue;
      }
      this.checks.legal.add(type);
      hasMove ||= !rule.built!.anyTime && !isUnlisted(rule);
    }
    return hasMove;
  }

  private noteRefusal(state: GameState, seat: string, type: string): void {
    const { legal, refusals } = this.checks;
    if (legal.has(type) || refusals.has(type)) return;
    const obstacle = obstacleTo(this.game, state, seat, type);
    if (obstacle?.isRefusal) refusals.set(type, obstacle.reason);
  }

  /** No seat has a move. That is no fault if the game may be waiting for an action that cannot be listed. */
  private standstill(state: GameState): Symptom | undefined {
    const { game } = this;
    const world = new World(game.rules.schema, state);
    const waiting = game.waitingOn(state);
    const mayGoOn = waiting.some((seat) => {
      const open = game.actions(state, seat).map(({ type }) => type);
      return [...game.rules.actions].some(([type, rule]) =>
        rule.built ? isUnlisted(rule) && open.includes(type) : !rule.anyTurn && !admission(world, type, rule, seat),
      );
    });
    if (mayGoOn) return undefined;
    const whom = waiting.length === 0 ? 'nobody' : `${waiting.map(quote).join(' and ')}, with no legal move`;
    const reasons = waiting.flatMap((seat) =>
      [...game.rules.actions]
        .filter(([, { built }]) => !built?.anyTime)
        .flatMap(([type]) => obstacleTo(game, state, seat, type)?.reason ?? []),
    );
    return { kind: 'stuck', message: `The game has no outcome, and waits for ${whom}.`, reasons };
  }
}
