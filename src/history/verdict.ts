import type { Refusal } from '../base/errors';
import type { Json } from '../base/json';
import type { AnyTypes, GameState, GameTypes } from '../game/api/types';
import type { Divergence } from './difference';

/** What the lines that hold lead to. */
interface Verified<T extends GameTypes = AnyTypes> {
  readonly state: GameState<T>;
  /** How many actions, undos and redos. */
  readonly steps: number;
  /** The last hash. Kept somewhere else, it pins down every line before it. */
  readonly digest: string;
  /** Set if the match began from a position, which a recheck takes on trust. `continues` is the digest that it names. */
  readonly fromPosition?: { readonly continues?: string };
  /** What a host put in the header and in the seal, if anything. A recheck hands them back and does not judge them. */
  readonly hosted?: { readonly seed: string; readonly host?: Json; readonly seal?: Json };
}

/** Why a transcript cannot be trusted or read. */
export type FaultCode =
  | 'edited'
  | 'rules_changed'
  | 'not_deterministic'
  | 'wrong_game'
  | 'wrong_version'
  | 'newer_format'
  | 'malformed'
  | 'too_large';

/** A fault, before it has been given its place in the file. */
export type Finding = Refusal<FaultCode> & Partial<Divergence>;

interface LinePosition {
  /** The first step that does not hold, counted from 1. The header is step 0. */
  readonly step: number;
  /** The line of the file, counted from 1. */
  readonly line: number;
}

/** The first thing that is wrong with a transcript. Here `cut_off` means that not even the header is whole. */
export interface TranscriptFault extends Refusal<FaultCode | 'cut_off'>, LinePosition, Partial<Divergence> {}

/** Every whole line holds, but the file has no closing line (`unclosed`) or stops inside a line (`cut_off`). */
interface Unfinished<T extends GameTypes = AnyTypes>
  extends Refusal<'unclosed' | 'cut_off'>,
    LinePosition,
    Verified<T> {}

/** The verdict on a transcript. */
export type Recheck<T extends GameTypes = AnyTypes> =
  ({ readonly ok: true } & Verified<T>) | Unfinished<T> | TranscriptFault;

export function isFault<T extends GameTypes>(verdict: Recheck<T>): verdict is TranscriptFault {
  return !('state' in verdict);
}

/** What to tell someone who goes on with a transcript that has no fault. */
export function warningsOf(verdict: Recheck): readonly string[] {
  return Object.freeze(!verdict.ok && verdict.code === 'cut_off' ? [verdict.message] : []);
}
