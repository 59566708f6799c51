import type { Patch } from 'immer';
import { quote, type Refusal, refusal } from '../base/errors';
import { hashText, isDigest } from '../base/hash';
import { isObject, isWhole, type Json } from '../base/json';
import type { Position } from '../game/api/position';
import type { AnyAction, GameState } from '../game/api/types';
import type { Game } from '../game/game';
import { type Edition, NEWEST_EDITION } from '../world/edition';
import { canonical, digestOf } from './digest';
import { parseObject } from './json-text';
import type { Entry, UndoPolicy } from './timeline';

/** A file's format is the number of the edition that its states run on. */
export const NEWEST_FORMAT = NEWEST_EDITION.number;

/** In UTF-16 code units. Shuffling 100,000 cards takes about a tenth of it. */
export const MAX_LINE_LENGTH = 1 << 26;

export interface HeaderLine {
  readonly kind: 'transcript';
  readonly format: Edition['number'];
  readonly game: string;
  readonly version: number;
  readonly seed: string;
  /** Those in play, if they are not all. */
  readonly seats?: readonly string[];
  readonly options?: Json;
  readonly position?: Position;
  /** The digest of the match that the position was taken from. */
  readonly continues?: string;
  readonly undo: UndoPolicy;
  readonly host?: Json;
  readonly stateDigest: string;
}

export type EntryLine = { readonly step: number; readonly patches: readonly Patch[]; readonly request?: number } & (
  | { readonly kind: 'action'; readonly action: AnyAction }
  | { readonly kind: 'undo' | 'redo'; readonly seat: string | null }
);

export interface CloseLine {
  readonly kind: 'close';
  readonly steps: number;
  readonly stateDigest: string;
}

/** A host's last word, such as a signature. It hangs from the closing line, and nothing follows it. */
interface SealLine {
  readonly kind: 'seal';
  readonly seal: Json;
}

/** Disowns the torn line before it, so that a file can go on by appending alone. */
interface MendLine {
  readonly kind: 'mend';
  readonly tornDigest: string;
}

/** A line without its hash. */
export type Line = HeaderLine | EntryLine | CloseLine | SealLine | MendLine;

/** A line as it is written, without its line break. */
export interface HashedLine {
  readonly text: string;
  readonly hash: string;
}

/** Chains a line to the hash before it, which for a header is ''. */
export function hashLine(previousHash: string, line: object): HashedLine {
  const body = canonical(line);
  const hash = hashText(previousHash + body);
  return { text: `${body.slice(0, -1)},"hash":"${hash}"}`, hash };
}

export function entryLine(step: number, entry: Entry, request: number | undefined): EntryLine {
  const { patches } = entry;
  const numbered = request === undefined ? undefined : { request };
  if (!('action' in entry)) return { kind: entry.kind, patches, ...numbered, seat: entry.seat, step };
  // With its keys in order, a line is quicker to write.
  const { payload, seat, type } = entry.action;
  const action = payload === undefined ? { seat, type } : { payload, seat, type };
  return { action, kind: 'action', patches, ...numbered, step };
}

const BEFORE_ACTION = '{"action":';
const AFTER_ACTION = ',"kind":"action","patches":';
const REQUEST = /,"request":(\d{1,15}),"step":\d+,"hash":"\w+"\}$/;

/** The action and the request number of a line that is laid out as `entryLine` has it. Its patches are not read. */
export function writtenAction(
  text: string,
): { readonly action: AnyAction; readonly request: number | undefined } | undefined {
  const end = text.startsWith(BEFORE_ACTION) ? text.indexOf(AFTER_ACTION) : -1;
  const parsed = end < 0 ? undefined : parseObject(text.slice(BEFORE_ACTION.length, end));
  if (!parsed?.ok) return undefined;
  const request = REQUEST.exec(text.slice(-128))?.[1];
  return {
    action: parsed.fields as unknown as AnyAction,
    request: request === undefined ? undefined : Number(request),
  };
}

export function closeLine(steps: number, state: GameState): CloseLine {
  return { kind: 'close', steps, stateDigest: digestOf(state) };
}

export function mendLine(torn: string): MendLine {
  return { kind: 'mend', tornDigest: hashText(torn) };
}

type LineFields = Readonly<Record<string, unknown>>;

const isText = (value: unknown): boolean => typeof value === 'string';
const isList = (value: unknown): boolean => Array.isArray(value);
const isRequest = (value: unknown): boolean => value === undefined || isWhole(value);
const isSeat = (value: unknown): boolean => value === null || isText(value);
const isAction = (value: unknown): boolean => isObject(value) && isText(value.type) && isText(value.seat);
const isPolicy = (value: unknown): boolean =>
  isObject(value) &&
  (value.depth === null || isWhole(value.depth)) &&
  typeof value.revealing === 'boolean' &&
  typeof value.anySeat === 'boolean';

/** It names no built-in, such as `Array.isArray`, since a bundler would then keep it for every program. */
const SHAPES: Readonly<Record<Line['kind'], Readonly<Record<string, (value: unknown) => boolean>>>> = {
  transcript: {
    format: isWhole,
    game: isText,
    version: (value) => Number.isFinite(value),
    seed: isText,
    seats: (value) => value === undefined || (Array.isArray(value) && value.every(isText)),
    options: () => true,
    position: (value) => value === undefined || isObject(value),
    continues: (value) => value === undefined || isDigest(value),
    undo: isPolicy,
    host: () => true,
    stateDigest: isText,
  },
  action: { step: isWhole, action: isAction, patches: isList, request: isRequest },
  undo: { step: isWhole, seat: isSeat, patches: isList, request: isRequest },
  redo: { step: isWhole, seat: isSeat, patches: isList, request: isRequest },
  close: { steps: isWhole, stateDigest: isText },
  seal: { seal: (value) => value !== undefined },
  mend: { tornDigest: isText },
};

const POLICY_KEYS = ['depth', 'revealing', 'anySeat'];
const ACTION_KEYS = ['type', 'seat', 'payload'];
const PATCH_KEYS = ['op', 'path', 'value'];

/** What format 2 added. */
const NEWER_KEYS = ['seats', 'options', 'position', 'continues', 'host', 'request', 'seal'];

/** What keeps these fields from being a `Line` of this format, if anything. */
export function shapeProblem(fields: LineFields, format: number): string | undefined {
  const { kind } = fields;
  if (typeof kind !== 'string' || !Object.hasOwn(SHAPES, kind)) return `its "kind" cannot be ${quote(kind)}`;
  const shape = SHAPES[kind as Line['kind']];
  for (const key in shape) if (!shape[key]!(fields[key])) return `its "${key}" cannot be ${quote(fields[key])}`;
  const extra = Object.keys(fields).find(
    (key) => key !== 'kind' && (!Object.hasOwn(shape, key) || (format === 1 && NEWER_KEYS.includes(key))),
  );
  if (extra !== undefined) return `it cannot have a key ${quote(extra)}`;
  let problem =
    strayKey(fields.undo, POLICY_KEYS, 'its "undo"') ?? strayKey(fields.action, ACTION_KEYS, 'its "action"');
  for (const patch of (fields.patches ?? []) as unknown[]) problem ??= strayKey(patch, PATCH_KEYS, 'a patch');
  return problem;
}

/** Names a key that an object should not have, if there is one. */
export function strayKey(value: unknown, known: readonly string[], what: string): string | undefined {
  const key = isObject(value) ? Object.keys(value).find((name) => !known.includes(name)) : undefined;
  return key === undefined ? undefined : `${what} cannot have a key ${quote(key)}`;
}

/** Refuses a header or snapshot that is of another kind or format. This comes first, as a later format may differ in all else. */
export function checkFormat(
  { kind, format }: LineFields,
  expected: 'transcript' | 'snapshot',
): Refusal<'malformed' | 'newer_format'> | undefined {
  if (isWhole(format) && format > NEWEST_FORMAT) {
    const message = `The file has format ${format}, and this waygate reads up to ${NEWEST_FORMAT}. Upgrade waygate.`;
    return refusal('newer_format', message);
  }
  if (kind === expected && isWhole(format) && format !== 0) return undefined;
  return refusal(
    'malformed',
    `A ${expected} starts with kind "${expected}" and a format from 1 to ${NEWEST_FORMAT}, not ${quote(kind)} and ${quote(format)}.`,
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
