import type { Refusal } from '../base/errors';
import type { GameView } from '../game/api/types';
import type { Game } from '../game/game';
import type { ActionOf, TypesOf } from '../game/infer';
import type { SeatQuestions } from '../pages/table/seat';
import type { Delta } from '../view/types';
import type { NoteStorage } from './notes';
import type { Played, Terms } from './protocol';
import type { Fair } from './verify';

/** How to join a match. */
export interface JoinOptions {
  readonly id: string;
  /** A seat's key, or the spectators'. */
  readonly key: string;
  /** Goes to the host's `authenticate`. A function is called for each new connection. */
  readonly token?: string | (() => string | Promise<string>);
  /** Such as `localStorage`. With it, `verify` still knows the whole match after a reload. */
  readonly storage?: NoteStorage;
}

/** `over` comes once the transcript is signed, and stays. `closed` is for good too. */
export type SeatStatus = 'waiting' | 'playing' | 'reconnecting' | 'over' | 'closed';

type WithoutSeat<Action> = Action extends unknown ? Omit<Action, 'seat'> : never;

/** A place in a hosted match. `G` is `typeof game`. A question or a download that is refused throws a `HostError`. */
export interface RemoteSeat<G = Game> extends SeatQuestions {
  /** Null for a spectator. */
  readonly name: TypesOf<G>['seat'] | null;
  readonly terms: Terms;
  /** Null until every seat has joined. It is frozen, and the same object until something in it changes. */
  readonly view: GameView<TypesOf<G>> | null;
  readonly status: SeatStatus;
  /** The seats that have yet to join. */
  readonly absent: readonly string[];
  /** While this seat's clock runs, the `Date.now()` at which a bot takes over. */
  readonly deadline: number | null;
  /** Why the client has closed, unless it left. */
  readonly error: Refusal | null;
  /** Calls the listener after each change to the fields above, with the delta if there is one. Returns a way to stop. */
  subscribe(listener: (delta?: Delta) => void): () => void;
  /** Resolves once the action is stored and `view` shows it, or is refused. It is played once, whatever the network does. */
  act(action: WithoutSeat<ActionOf<G>>): Promise<Played | Refusal>;
  undo(): Promise<Played | Refusal>;
  redo(): Promise<Played | Refusal>;
  canUndo(): Promise<boolean>;
  /** The signed transcript, with every secret. Only a seat gets it, and only once the match is over. */
  transcript(): Promise<string>;
  /**
   * Checks the transcript against the host's commitment, this client's bytes, its moves and all that it was shown.
   * Given the game, it plays every step again too. Given a key, it demands a signature by that one.
   */
  verify(demands?: { readonly game?: G; readonly publicKey?: string }): Promise<Fair | Refusal>;
  leave(): void;
}
