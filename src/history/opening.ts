import { mistake } from '../base/errors';
import { isDigest } from '../base/hash';
import { frozenJson, type Json } from '../base/json';
import { readSeed } from '../base/random';
import type { Start } from '../game/api/position';
import type { GameState } from '../game/api/types';
import type { Game } from '../game/game';
import { frozenPosition } from '../game/position/read-position';
import { NEWEST_EDITION } from '../world/edition';
import { digestOf } from './digest';
import type { HeaderLine } from './format';
import { type UndoOptions, undoPolicy } from './timeline';

/** What a header records. */
export interface StartOptions extends Start {
  readonly continues?: string;
  readonly undo?: UndoOptions;
  /** Whatever a host wants on record before play begins. The engine does not read it. */
  readonly host?: Json;
}

/** The part of a header that decides the first state. */
type Provenance = Start & Pick<HeaderLine, 'format' | 'seed'>;

/** The one place where a header becomes a state, for a new match and for a reader alike. */
export function firstState(game: Game, { format, seed, seats, options, position }: Provenance): GameState {
  return game.start({ seed, edition: format, seats, options, position });
}

/** The header and the first state of a new match. */
export function newOpening(game: Game, start: StartOptions): { header: HeaderLine; state: GameState } {
  const { seats, options, position, continues, host } = start;
  const seed = readSeed(start.seed);
  if (continues !== undefined && !(isDigest(continues) && position)) {
    throw mistake('continues takes the digest that match.close() gave, and goes with a position from that match.');
  }
  const undo = undoPolicy(start.undo);
  const origin = {
    format: NEWEST_EDITION.number,
    seed,
    ...(options !== undefined && { options: frozenJson(options, 'options') as Json }),
    ...(position !== undefined && { position: frozenPosition(position) }),
  };
  const state = firstState(game, { ...origin, seats });
  const header: HeaderLine = {
    kind: 'transcript',
    game: game.id,
    version: game.version,
    ...origin,
    ...(seats !== undefined && state.seats && { seats: state.seats }),
    ...(continues !== undefined && { continues }),
    undo,
    ...(host !== undefined && { host: frozenJson(host, 'host') }),
    stateDigest: digestOf(state),
  };
  return { header, state };
}
