import { mistake, quote } from '../base/errors';
import { frozenJson, type Json } from '../base/json';
import { freshSeed } from '../base/random';
import type { GameState } from '../game/api/types';
import type { Game } from '../game/game';
import { NEWEST_EDITION } from '../world/edition';
import { digestOf } from './digest';
import type { HeaderLine } from './format';
import { type UndoOptions, undoPolicy } from './timeline';

/** What a header records. */
export interface StartOptions {
  readonly seed?: string;
  readonly undo?: UndoOptions;
  /** Whatever a host wants on record before play begins. The engine does not read it. */
  readonly host?: Json;
}

/** The part of a header that decides the first state. */
type Origin = Pick<HeaderLine, 'format' | 'seed'>;

/** The one place where a header becomes a state, for a new match and for a reader alike. */
export function firstState(game: Game, { format, seed }: Origin): GameState {
  return game.start({ seed, edition: format });
}

/** The header and the first state of a new match. */
export function newOpening(game: Game, options: StartOptions): { header: HeaderLine; state: GameState } {
  const { seed = freshSeed(), host } = options;
  if (typeof seed !== 'string') throw mistake(`a seed is a string, not ${quote(seed)}.`);
  const undo = undoPolicy(options.undo);
  const origin: Origin = { format: NEWEST_EDITION.number, seed };
  const state = firstState(game, origin);
  const header: HeaderLine = {
    kind: 'transcript',
    game: game.id,
    version: game.version,
    ...origin,
    undo,
    ...(host !== undefined && { host: frozenJson(host, 'host') }),
    stateDigest: digestOf(state),
  };
  return { header, state };
}
