import type { BotAdvice } from '../game/api/bots';
import type { AnyAction, AnyTypes, GameState, GameTypes, GameView } from '../game/api/types';
import type { Delta } from '../view/types';
import type { Considered } from './search';

/** All that a bot is told of a match. None of it is hidden from its seat. */
export interface RandomBotOptions<T extends GameTypes = AnyTypes> {
  /** The view of the seat that it plays. The earlier in the match, the more it can remember. */
  readonly view: GameView<T>;
  /** The seat's deltas since that view, as its replay has them. */
  readonly deltas?: Iterable<Delta>;
  /** The bot's own, and never the match's. With the same seed and feed, it makes the same moves. Default: a fresh one. */
  readonly seed?: string;
}

/** `evaluate`, `imagine` and `depth` take the place of those under `bots` in the game's definition. */
export interface BotOptions<T extends GameTypes = AnyTypes> extends RandomBotOptions<T>, BotAdvice<T> {
  /** How many games it plays out for each move. Default 1,000. */
  readonly iterations?: number;
  /** The options that the match was started with. No view shows them. */
  readonly options?: T['options'];
}

/** When to stop thinking: at the first of these. With neither `ms` nor `iterations`, after the bot's own `iterations`. */
export interface ThinkOptions {
  readonly ms?: number;
  readonly iterations?: number;
  /** An abort gives the best move so far. */
  readonly signal?: AbortSignal;
}

/** A player of one seat. */
export interface RandomBot<T extends GameTypes = AnyTypes, Action = AnyAction> {
  /** What its seat sees now. */
  readonly view: GameView<T>;
  /** Give it every delta of its seat, in order. */
  observe(delta: Delta): void;
  /** A legal move, or null if the game is not waiting for the seat or `game.moves` has none for it. */
  choose(): Action | null;
  /** `choose`, without holding up the event loop. If a delta comes meanwhile, the move is for the new view. */
  think(options?: ThinkOptions): Promise<Action | null>;
}

/** A player that searches. */
export interface Bot<T extends GameTypes = AnyTypes, Action = AnyAction> extends RandomBot<T, Action> {
  /** The moves that it tried for its last choice, most visited first. None if it had no choice to make. */
  readonly considered: readonly Considered<Action>[];
  /** A state that it could be in, for all that it knows, and another each time. */
  sample(): GameState<T>;
}
