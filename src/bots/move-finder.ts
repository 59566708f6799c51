import { frozenJson, type Json } from '../base/json';
import type { Choice, Chosen } from '../game/api/offers';
import type { Seen } from '../game/api/reader';
import type { Step } from '../game/api/types';
import { countOf, givenOptions, type Many, optionsOf, withChoice } from '../game/choices/choice';
import { contextOf } from '../game/choices/listing';
import { listAt, MOST_TRIALS } from '../game/choices/menu';
import { isOffered } from '../game/choices/payload';
import { seenBy } from '../game/choices/seen';
import type { ActionRule } from '../game/compile/flow';
import type { Rulebook } from '../game/compile/rulebook';
import { admission } from '../game/flow/admission';
import type { World } from '../world/world';
import type { Dice } from './dice';

export type Move = Step['action'];

/** Makes the choices of a move, one at a time: its action, each of its options and, for a list, first its length. */
export interface Chooser {
  /** The index of one of the options, of which there is at least one. */
  pick(options: readonly unknown[]): number;
  /** The last pick that still stands has led to no legal move. */
  takeBack(): void;
}

export function atRandom(dice: Dice): Chooser {
  return { pick: (options) => dice.below(options.length), takeBack() {} };
}

/** An action that bots play. */
interface PlayedAction {
  readonly type: string;
  readonly rule: ActionRule;
}

/** Finds a legal move with no list of them all: it picks an option, tries it, and on a refusal picks another. */
export class MoveFinder {
  private readonly played: readonly PlayedAction[];
  private chooser!: Chooser;
  private seen!: Seen;
  private type!: string;
  private choices!: readonly Choice[];
  private trials = 0;

  /** `attempt` says whether a move is legal. If it is not, it leaves the world as it was. */
  constructor(
    private readonly rules: Rulebook,
    private readonly world: World,
    private readonly attempt: (move: Move) => boolean,
  ) {
    const played = [...rules.actions].filter(
      ([, { built }]) => built?.anyTime === false && built.choices.every(({ kind }) => kind !== 'input'),
    );
    this.played = played.map(([type, rule]) => ({ type, rule }));
  }

  /** The first move that `attempt` accepts, if the seat has any. */
  find(seat: string, chooser: Chooser): Move | undefined {
    const { played } = this;
    this.chooser = chooser;
    this.trials = 0;
    // In a game of one action, there is no action to pick.
    if (played.length === 1) return this.isAdmitted(seat, played[0]!) ? this.begin(seat, played[0]!) : undefined;
    return this.pickAction(seat);
  }

  private isAdmitted(seat: string, { type, rule }: PlayedAction): boolean {
    return admission(this.world, type, rule, seat) === undefined;
  }

  private pickAction(seat: string): Move | undefined {
    const types = this.played.filter((each) => this.isAdmitted(seat, each)).map(({ type }) => type);
    return this.among(types, (type) => this.begin(seat, { type, rule: this.rules.actions.get(type)! }));
  }

  private begin(seat: string, { type, rule }: PlayedAction): Move | undefined {
    this.type = type;
    this.choices = rule.built!.choices;
    this.seen = seenBy(this.rules, this.world, seat, contextOf(this.world, rule));
    return isOffered(rule.built!, this.seen) ? this.complete(0, {}) : undefined;
  }

  private complete(index: number, chosen: Chosen): Move | undefined {
    if (index < this.choices.length) return this.choose(index, chosen);
    const move = { type: this.type, seat: this.seen.seat, payload: chosen as Json };
    this.trials++;
    return this.attempt(move) ? move : undefined;
  }

  private choose(index: number, chosen: Chosen): Move | undefined {
    const choice = this.choices[index] as Exclude<Choice, { kind: 'input' }>;
    const next = (value: unknown): Move | undefined => this.complete(index + 1, withChoice(chosen, choice.name, value));
    if (choice.kind === 'many') return this.list(choice, chosen, next);
    return this.among(givenOptions(choice, this.seen, chosen), next);
  }

  private list(choice: Many, chosen: Chosen, next: (list: Json) => Move | undefined): Move | undefined {
    const options = optionsOf(choice, this.seen, chosen);
    const { min, max } = countOf(choice, this.seen, chosen);
    // Once an option has failed, so has every list that holds it, and it is left out of those that follow.
    const add = (picked: readonly Json[], free: readonly Json[], more: number): Move | undefined => {
      if (more > free.length) return undefined;
      if (more > 0)
        return this.among(free, (option, i, left) => add([...picked, option], left.toSpliced(i, 1), more - 1));
      const positions = picked.map((option) => options.indexOf(option));
      return next(listAt(options, positions.sort(ascending)));
    };
    const lengths = Array.from({ length: Math.min(max, options.length) - min + 1 }, (_, i) => min + i);
    return this.among(lengths, (length) => add([], options, length));
  }

  private among<T>(
    options: readonly T[],
    follow: (option: T, index: number, left: readonly T[]) => Move | undefined,
  ): Move | undefined {
    for (let left = options; left.length > 0 && this.trials < MOST_TRIALS; ) {
      const index = this.chooser.pick(left);
      const move = follow(left[index]!, index, left);
      if (move) return move;
      this.chooser.takeBack();
      left = left.toSpliced(index, 1);
    }
    return undefined;
  }
}

const ascending = (a: number, b: number): number => a - b;

/** A move as a seat sends it. Its payload is a copy, and an action with no choices has none. */
export function sendable(move: Move): Move {
  return Object.keys(move.payload as Chosen).length > 0
    ? { ...move, payload: frozenJson(move.payload, 'payload') }
    : { type: move.type, seat: move.seat };
}
