import { randomBytes } from 'node:crypto';
import { messageOf, quote, refusal } from '../base/errors';
import { hashText } from '../base/hash';
import { isObject, type Json } from '../base/json';
import { commitmentOf } from '../client/fairness';
import { HostError } from '../client/http';
import type { MatchRequest, OpenedMatch, Terms } from '../client/protocol';
import type { Game } from '../game/game';
import { readOptions, readSeats } from '../game/position/opening';
import type { MatchStore } from './stores/store';
import type { Venue } from './venue';

/** All that is settled when a match is opened. It is stored once, and never changes. */
export interface Ticket {
  readonly terms: Terms;
  readonly options?: Json;
  readonly secret: string;
  /** The hash of each key, with its seat. Null is the spectators'. */
  readonly keys: readonly (readonly [hash: string, seat: string | null])[];
}

const MATCH_ID = /^[0-9a-f]{24}$/;

/** A week. A timer can wait only a few times as long. */
const LONGEST_CLOCK = 604_800;

const invalid = (message: string) => new HostError(refusal('invalid_request', message));

/** The seats that are played with a key. */
export function peopleOf({ seats, bots }: Terms): string[] {
  return seats.filter((seat) => !bots.includes(seat));
}

/** Makes and stores a match. The request may have come from anyone. */
export async function issueTicket(venue: Venue, request: MatchRequest): Promise<OpenedMatch> {
  const { game: name, seats: wanted, options, bots = [], clock, ...unknown } = request;
  const [extra] = Object.keys(unknown);
  if (extra !== undefined) throw invalid(`A match has game, seats, options, bots and clock, but no ${quote(extra)}.`);
  const game = venue.catalog.find(name);
  const seats = checkSetup(game, wanted, options);
  if (!Array.isArray(bots) || !bots.every((bot) => seats.includes(bot))) {
    throw invalid(`bots is a list of seats in play, not ${quote(bots)}.`);
  }

  if ((bots.length > 0 || clock !== undefined) && ![...game.rules.actions.values()].some(({ built }) => built)) {
    throw invalid('Bots, and so clocks, need a game whose actions are built from choices.');
  }
  if (clock !== undefined && game.rules.start.turn === null && game.rules.phases.size === 0) {
    throw invalid('A clock needs a game with turns or phases. Without them, a bot would take the seat for good.');
  }

  const id = randomBytes(12).toString('hex');
  const secret = randomBytes(32).toString('hex');
  const terms: Terms = {
    match: id,
    game: game.id,
    version: game.version,
    seats,
    bots: seats.filter((seat) => bots.includes(seat)),
    clock: checkClock(clock),
    commitment: commitmentOf(secret, options),
    publicKey: venue.publicKey,
  };
  const keys = [null, ...peopleOf(terms)].map((seat) => [seat, randomBytes(24).toString('base64url')] as const);
  const ticket: Ticket = { terms, options, secret, keys: keys.map(([seat, key]) => [hashText(key), seat]) };
  await venue.store.keep(`${id}.ticket`, JSON.stringify(ticket));
  return { id, keys: Object.fromEntries(keys.slice(1)), spectatorKey: keys[0]![1] };
}

/** Gives the seats in play. */
function checkSetup({ rules }: Game, seats: unknown, options: unknown): readonly string[] {
  try {
    readOptions(rules, options);
    return readSeats(rules, seats, 'seats');
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

function checkClock(clock: unknown): Terms['clock'] {
  if (clock === undefined) return null;
  const seconds = isObject(clock) && Object.keys(clock).length === 1 && clock.seconds;
  if (typeof seconds === 'number' && seconds > 0 && seconds <= LONGEST_CLOCK) return { seconds };
  throw invalid(`A clock is { seconds }, above 0 and up to ${LONGEST_CLOCK}, not ${quote(clock)}.`);
}

export async function readTicket(store: MatchStore, id: unknown): Promise<Ticket | undefined> {
  const text = typeof id === 'string' && MATCH_ID.test(id) ? await store.get(`${id}.ticket`) : undefined;
  return text === undefined ? undefined : JSON.parse(text);
}

/** Whose key this is. A match that does not exist gets the answer of a wrong key. */
export async function checkKey(
  store: MatchStore,
  id: unknown,
  key: unknown,
): Promise<{ terms: Terms; seat: string | null }> {
  const ticket = await readTicket(store, id);
  const hash = typeof key === 'string' && hashText(key);
  const holder = ticket?.keys.find(([kept]) => kept === hash);
  if (!holder) throw new HostError(refusal('wrong_key', 'There is no match with this id and key.'));
  return { terms: ticket!.terms, seat: holder[1] };
}
