import type { WorldReader } from '../../game/api/reader';
import type { AnyAction, AnyTypes, GameTypes } from '../../game/api/types';

/** How much to play, and what the rules promise. */
export interface PlaytestOptions<T extends GameTypes = AnyTypes> {
  /** How many games for each number of seats. Default 100. */
  readonly games?: number;
  /** The same seed plays the same games. */
  readonly seed?: string;
  /** Only this number of seats. Default: every number that the game allows. */
  readonly seats?: number;
  /** The options of each match. */
  readonly options?: T['options'];
  /** A game that is longer counts as one that does not end. Default 5,000. */
  readonly maxSteps?: number;
  /** Bots play, in place of random moves. A number is the iterations of each search, which are 200 by default. */
  readonly bots?: boolean | number;
  /** Is asked about every state. It returns false, or a sentence, if something is wrong. */
  invariant?(world: WorldReader<T>): boolean | string | undefined;
  /** As for `assertNoLeak`: the actions that tell something hidden on purpose, and what not to vary. */
  readonly discloses?: readonly string[];
  readonly keep?: readonly string[];
  onProgress?(played: number, total: number): void;
}

export type FaultKind = 'throws' | 'stuck' | 'endless' | 'not_deterministic' | 'invariant' | 'leak';

/** Something that is wrong with a game's rules, and the shortest way to it that was found. */
export interface PlaytestFault {
  readonly kind: FaultKind;
  readonly message: string;
  /** The type of the action at fault, if one is. */
  readonly action?: string;
  /** Of what a rule threw. */
  readonly stack?: string;
  /** In a game that is stuck, why each action that a waiting seat might take has no legal move. */
  readonly reasons?: readonly string[];
  readonly seed: string;
  readonly seats: number;
  /** The steps that lead to it. */
  readonly actions: readonly AnyAction[];
  /** Of those steps. Null if the setup is at fault. */
  readonly transcript: string | null;
}

/** An action that was refused after a look. That is allowed, but is often a check that belongs earlier. */
export interface FizzleCount {
  readonly action: string;
  readonly code: string;
  /** What the first such step had looked at. */
  readonly look: string;
  readonly count: number;
}

/** How the games of one number of seats went. */
export interface PlaytestResults {
  readonly seats: number;
  /** How many came to an end. */
  readonly games: number;
  /** Each seat's share of those games, with its 95% interval. Seats that win together share the game. */
  readonly wins: { readonly [seat: string]: { readonly share: number; readonly low: number; readonly high: number } };
  /** How many had no winner. */
  readonly draws: number;
  /** In steps. Null if no game ended. */
  readonly length: { readonly min: number; readonly median: number; readonly max: number } | null;
}

/** What a playtest found. It is plain JSON. */
export interface PlaytestReport {
  /** Whether no fault was found. */
  readonly ok: boolean;
  readonly games: number;
  readonly steps: number;
  readonly faults: readonly PlaytestFault[];
  /** Built actions that no seat could ever take. */
  readonly neverLegal: readonly string[];
  /** For each of those whose choices did offer a move, the first such move and why its rule refused it. */
  readonly refusals: readonly string[];
  /** Actions that the playtest cannot play: plain ones, and those with free input. */
  readonly unlisted: readonly string[];
  /** How many games stopped where only such an action could have gone on. */
  readonly cutShort: number;
  readonly fizzles: readonly FizzleCount[];
  readonly results: readonly PlaytestResults[];
}
