import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { readJson } from '../base/json';
import type { GameState, GameTypes } from '../game/api/types';
import type { Game } from '../game/game';
import { editionOf } from '../world/edition';
import { checkFormat, checkGame, hashLine, strayKey } from './format';
import { parseObject } from './json-text';
import { untyped } from './recheck';
import type { FaultCode } from './verdict';

/** In UTF-16 code units. */
const MAX_SNAPSHOT_LENGTH = 1 << 28;

type SnapshotCode = Exclude<FaultCode, 'rules_changed' | 'not_deterministic'> | 'invalid_state';

/** One state as text, with no history. It holds every secret. A state that could not be loaded again throws. */
export function saveSnapshot<T extends GameTypes, Action>(game: Game<T, Action>, state: NoInfer<GameState<T>>): string {
  const problem = game.check(state);
  if (problem !== undefined) throw mistake(`this is not a state of ${quote(game.id)}: ${problem}.`);
  const format = editionOf(state).number;
  const { text } = hashLine('', { kind: 'snapshot', format, game: game.id, version: game.version, state });
  if (text.length >= MAX_SNAPSHOT_LENGTH) throw mistake('this state is too large for a snapshot. Keep its transcript.');
  return `${text}\n`;
}

/** The state in a snapshot, if its format, its game, the world's invariants and its hash all hold. */
export function loadSnapshot<T extends GameTypes, Action>(
  game: Game<T, Action>,
  text: string,
): { readonly ok: true; readonly state: GameState<T> } | Refusal<SnapshotCode> {
  if (typeof text !== 'string') {
    throw mistake(`a snapshot is text, not ${quote(text)}. Read the file with the encoding "utf8".`);
  }
  if (text.length > MAX_SNAPSHOT_LENGTH) {
    return refusal('too_large', `The snapshot is longer than ${MAX_SNAPSHOT_LENGTH} characters.`);
  }
  const parsed = parseObject(text.trim());
  if (!parsed.ok)
    return refusal(parsed.code === 'too_large' ? 'too_large' : 'malformed', `The snapshot ${parsed.message}`);

  const { hash, ...fields } = parsed.fields;
  const foreign = checkFormat(fields, 'snapshot') ?? checkGame(fields, untyped(game));
  if (foreign) return foreign;
  const stray = strayKey(fields, ['kind', 'format', 'game', 'version', 'state'], 'A snapshot');
  if (stray) return refusal('malformed', `${stray}.`);
  const problem = game.check(fields.state);
  if (problem !== undefined) return refusal('invalid_state', `The snapshot's state cannot be played on: ${problem}.`);
  if (hashLine('', fields).hash !== hash) return refusal('edited', 'The snapshot does not match its hash.');
  const state = fields.state as GameState<T>;
  if (editionOf(state).number !== fields.format)
    return refusal('malformed', "The snapshot's format is not that of its state.");
  // The hash ignores the order of keys, which a rule could see, so the copy puts them back in order.
  const { value } = readJson(state, 'state', { size: Infinity, depth: Infinity }) as { value: unknown };
  return { ok: true, state: value as GameState<T> };
}
