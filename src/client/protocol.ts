// What a host and its clients say to each other. Everything travels as JSON text, which no encoder on the way alters.
import { type Refusal, refusal } from '../base/errors';
import type { Json } from '../base/json';
import type { GameView } from '../game/api/types';
import type { Delta } from '../view/types';

/** What a new match is to be. */
export interface MatchRequest {
  /** The game's id. The match takes its newest version. */
  readonly game: string;
  /** The seats in play, by name or as a count. All of the game's by default. */
  readonly seats?: readonly string[] | number;
  readonly options?: Json;
  /** The seats that the host plays. */
  readonly bots?: readonly string[];
  /** How long a seat may take over its turn, before a bot finishes the turn for it. */
  readonly clock?: { readonly seconds: number };
}

/** A new match. The host keeps only hashes of the keys, so it cannot give them again. */
export interface OpenedMatch {
  readonly id: string;
  /** One for each seat that is not a bot's. */
  readonly keys: { readonly [seat: string]: string };
  readonly spectatorKey: string;
}

/** What a host binds itself to before it hears from any seat. They go into the transcript's header. */
export type Terms = {
  readonly match: string;
  readonly game: string;
  readonly version: number;
  readonly seats: readonly string[];
  readonly bots: readonly string[];
  readonly clock: { readonly seconds: number } | null;
  /** A hash of the host's secret and of the match's options. */
  readonly commitment: string;
  /** The Ed25519 key that will sign the transcript, in hex. */
  readonly publicKey: string;
};

/** The answer to a good key. */
export interface Admission {
  /** Colyseus's pass for one socket. */
  readonly reservation: unknown;
  readonly terms: Terms;
  /** Null for a spectator. */
  readonly seat: string | null;
  readonly messageBytes: number;
}

/** What a seat may do to a match. */
export type SeatMove = { readonly type: string; readonly payload?: Json } | 'undo' | 'redo';

/** An action that was played and is stored. Only its own seat is told that it fizzled. */
export interface Played {
  readonly ok: true;
  readonly fizzled?: { readonly code: string; readonly message: string };
}

/** The answer to a question. */
export interface Answered {
  readonly ok: true;
  readonly value: unknown;
}

/** From a client. The first has `bytes`, one with an `id` gets an answer, and an empty one asks for a sign of life. */
export interface ClientMessage {
  /** The client's share of the seed, in hex. */
  readonly bytes?: string;
  readonly id?: number;
  readonly move?: SeatMove;
  /** Counts the moves of this seat that were played, this one included. It tells nothing of other seats. */
  readonly request?: number;
  /** How many deltas the seat had had when the move was made, by which the host knows one that has missed its turn. */
  readonly sequence?: number;
  readonly question?: string;
  readonly draft?: Json;
}

/** From a host. A client takes the fields in this order. */
export interface HostMessage {
  /** The seats that the match is waiting for before it starts. */
  readonly absent?: readonly string[];
  /** Once on each connection: the seat's view, how many deltas led to it, and the number of its last request. */
  readonly start?: { readonly view: GameView; readonly sequence: number; readonly request: number };
  readonly delta?: Delta;
  /** The milliseconds that this seat has left, or null once its clock has stopped. */
  readonly clock?: number | null;
  /** The game is over, and its transcript is signed. */
  readonly sealed?: true;
  readonly id?: number;
  readonly answer?: Played | Answered | Refusal;
  /** Why the host is closing this connection. */
  readonly bye?: Refusal;
}

/** The type of every Colyseus message, whose bytes are the JSON. */
export const CHANNEL = 0;

/** The code of a Colyseus error whose message is a refusal. */
export const REFUSED = 4400;

export const NOT_STARTED = refusal('not_started', 'The match starts when every seat has joined.');
