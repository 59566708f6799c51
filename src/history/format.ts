import type { Patch } from 'immer';
import { quote, type Refusal, refusal } from '../base/errors';
import { isObject } from '../base/json';
import type { AnyAction, GameState } from '../game/api/types';
import type { Game } from '../game/game';
import { canonical, digestOf, hashText } from './digest';
import type { Move, UndoPolicy } from './timeline';

/** The version of transcripts and snapshots, and with them of the layout of state. */
export const FORMAT = 1;

/** In UTF-16 code units. Shuffling 100,000 cards takes about a tenth of it. */
export const MAX_LINE_LENGTH = 1 << 26;

export interface HeaderLine {
  readonly kind: 'transcript';
  readonly format: number;
  readonly game: string;
  readonly version: number;
  readonly seed: string;
  readonly undo: UndoPolicy;
  readonly stateDigest: string;
}

export type MoveLine = { readonly step: number; readonly patches: readonly Patch[] } & (
  | { readonly kind: 'action'; readonly action: AnyAction }
  | { readonly kind: 'undo' | 'redo'; readonly seat: string | null }
);

export interface CloseLine {
  readonly kind: 'close';
  readonly steps: number;
  readonly stateDigest: string;
}

/** Disowns the torn line before it, so that a file can go on by appending alone. */
export interface MendLine {
  readonly kind: 'mend';
  readonly tornDigest: string;
}

/** A line without its hash. */
export type Line = HeaderLine | MoveLine | CloseLine | MendLine;

/** A line as it is written, without its line break. */
export interface Sealed {
  readonly text: string;
  readonly hash: string;
}

/** Chains a line to the hash before it, which for a header is ''. */
export function seal(previousHash: string, line: object): Sealed {
  const body = canonical(line);
  const hash = hashText(previousHash + body);
  return { text: `${body.slice(0, -1)},"hash":"${hash}"}`, hash };
}

export function headerLine(game: Game, seed: string, undo: UndoPolicy, state: GameState): HeaderLine {
  const { id, version } = game;
  return { kind: 'transcript', format: FORMAT, game: id, version, seed, undo, stateDigest: digestOf(state) };
}

export function moveLine(step: number, move: Move): MoveLine {
  const { patches } = move;
  return 'action' in move
    ? { action: move.action, kind: 'action', patches, step }
    : { kind: move.kind, patches, seat: move.seat, step };
}

export function closeLine(steps: number, state: GameState): CloseLine {
  return { kind: 'close', steps, stateDigest: digestOf(state) };
}

export function mendLine(torn: string): MendLine {
  return { kind: 'mend', tornDigest: hashText(torn) };
}

type Fields = Readonly<Record<string, unknown>>;

const isText = (value: unknown): boolean => typeof value === 'string';
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
const isSeat = (value: unknown): boolean => value === null || isText(value);
const isPolicy = (value: unknown): boolean =>
  isObject(value) &&
  (value.depth === null || isCount(value.depth)) &&
  typeof value.revealing === 'boolean' &&
  typeof value.anySeat === 'boolean';

const SHAPES: Readonly<Record<Line['kind'], Readonly<Record<string, (value: unknown) => boolean>>>> = {
  transcript: {
    format: isCount,
    game: isText,
    version: Number.isFinite,
    seed: isText,
    undo: isPolicy,
    stateDigest: isText,
  },
  action: { step: isCount, action: isObject, patches: Array.isArray },
  undo: { step: isCount, seat: isSeat, patches: Array.isArray },
  redo: { step: isCount, seat: isSeat, patches: Array.isArray },
  close: { steps: isCount, stateDigest: isText },
  mend: { tornDigest: isText },
};

/** What keeps these fields from being a `Line`, if anything. */
export function shapeProblem(fields: Fields): string | undefined {
  const { kind } = fields;
  if (typeof kind !== 'string' || !Object.hasOwn(SHAPES, kind)) return `its "kind" cannot be ${quote(kind)}`;
  const shape = SHAPES[kind as Line['kind']];
  for (const key in shape) if (!shape[key]!(fields[key])) return `its "${key}" cannot be ${quote(fields[key])}`;
  const extra = Object.keys(fields).find((key) => key !== 'kind' && !Object.hasOwn(shape, key));
  return extra === undefined ? undefined : `it cannot have a key ${quote(extra)}`;
}

/** Refuses a header or snapshot that is of another kind or format. This comes first, as a later format may differ in all else. */
export function checkFormat(
  { kind, format }: Fields,
  expected: 'transcript' | 'snapshot',
): Refusal<'malformed' | 'newer_format'> | undefined {
  if (isCount(format) && (format as number) > FORMAT) {
    return refusal('newer_format', `The file has format ${format}, and this waygate reads ${FORMAT}. Upgrade waygate.`);
  }
  if (kind === expected && format === FORMAT) return undefined;
  return refusal(
    'malformed',
    `A ${expected} starts with kind "${expected}" and format ${FORMAT}, not ${quote(kind)} and ${quote(format)}.`,
  );
}

/** Refuses a header or snapshot that another game, or another version of this one, has made. */
export function checkGame(
  made: { readonly game?: unknown; readonly version?: unknown },
  { id, version }: Game,
): Refusal<'wrong_game' | 'wrong_version'> | undefined {
  if (made.game !== id) return refusal('wrong_game', `The file is of the game ${quote(made.game)}, not ${quote(id)}.`);
  if (made.version === version) return undefined;
  return refusal('wrong_version', `The file is of version ${quote(made.version)} of the game, not ${version}.`);
}
