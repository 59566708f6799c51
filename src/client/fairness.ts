// The arithmetic of fair play, which the host that seals a match shares with whoever checks it.
import { ed25519 } from '@noble/curves/ed25519';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import { type Refusal, refusal } from '../base/errors';
import { isObject, type Json, jsonEqual } from '../base/json';
import type { GameState, GameView } from '../game/api/types';
import type { Game } from '../game/game';
import { canonical, digestOf } from '../history/digest';
import { noticedDelta } from '../history/feed';
import type { HeaderLine } from '../history/format';
import { TranscriptReader } from '../history/reader';
import { isFault, type Recheck } from '../history/verdict';
import type { Delta } from '../view/types';
import type { Terms } from './protocol';

type Chunks = AsyncIterable<string> | Iterable<string>;
type PerSeat<Value> = { readonly [seat: string]: Value };

/** The `host` field of a header. */
export type Pledge = { readonly terms: Terms; readonly bytes: PerSeat<string> };

/** The last line of a transcript. `shown` has the digest of each seat's viewing. */
export type Seal = { readonly secret: string; readonly shown: PerSeat<string>; readonly signature: string };

/** All that one seat was shown: its first view, and each delta since. */
export interface Viewing {
  readonly view: GameView;
  readonly deltas: Delta[];
}

const NOT_AS_PLEDGED = refusal(
  'wrong_commitment',
  'The secret or the set-up is not the one that the host committed to.',
);

export function commitmentOf(secret: string, options: Json | undefined): string {
  return digestOf({ options: options ?? null, secret });
}

export function seedOf(secret: string, pledge: Pledge): string {
  return digestOf({ ...pledge, secret });
}

export function publicKeyOf(signingKey: string): string {
  return bytesToHex(ed25519.getPublicKey(signingKey));
}

const statement = (digest: string, shown: Seal['shown']) => utf8ToBytes(canonical({ digest, kind: 'seal', shown }));

export function digestsOf(viewings: PerSeat<Viewing>): Seal['shown'] {
  return Object.fromEntries(Object.entries(viewings).map(([seat, viewing]) => [seat, digestOf(viewing)]));
}

export function makeSeal(digest: string, shown: Seal['shown'], secret: string, signingKey: string): Seal {
  return { secret, shown, signature: bytesToHex(ed25519.sign(statement(digest, shown), signingKey)) };
}

/** Checks a transcript's signature, and that its start was fixed by the host's commitment and the seats' bytes. */
export function checkSeal(
  header: HeaderLine,
  digest: string,
  content: unknown,
  publicKey: string,
): Refusal | undefined {
  if (!isSigned(content, digest, publicKey)) {
    return refusal('wrong_signature', 'The transcript does not end in a signature by this key.');
  }
  const pledge = header.host as Pledge | undefined;
  const terms = pledge?.terms;

  if (!terms || !isSetUpBy(terms, header) || terms.commitment !== commitmentOf(content.secret, header.options)) {
    return NOT_AS_PLEDGED;
  }
  if (header.seed === seedOf(content.secret, pledge!)) return undefined;
  return refusal('wrong_seed', "The seed does not come from the host's secret and the seats' bytes.");
}

function isSetUpBy(terms: Terms, { game, version, seats = terms.seats, position, undo }: HeaderLine): boolean {
  const isPlain = position === undefined && !undo.anySeat && !undo.revealing;
  return isPlain && jsonEqual([game, version, seats], [terms.game, terms.version, terms.seats]);
}

function isSigned(seal: unknown, digest: string, publicKey: string): seal is Seal {
  if (!isObject(seal) || !isObject(seal.shown) || !/^[0-9a-f]{128}$/.test(String(seal.signature))) return false;
  return ed25519.verify(String(seal.signature), statement(digest, seal.shown as Seal['shown']), publicKey);
}

/** A transcript that has been played again by the rules. */
interface Audit {
  readonly verdict: Recheck;
  /** Undefined if not even the header holds. */
  readonly header: HeaderLine | undefined;
  /** What the rules show to each seat in play. */
  readonly viewings: PerSeat<Viewing>;
  /** Whether it has an undo or redo that no seat asked for. */
  readonly isRewound: boolean;
}

export async function audit(game: Game, chunks: Chunks): Promise<Audit> {
  let viewings: [string, Viewing][] = [];
  let isRewound = false;
  const reader: TranscriptReader = new TranscriptReader(game, (_, entry) => {
    if (!entry) viewings = firstViewings(game, reader.verifier.state);
    else if ('kind' in entry && entry.seat === null) isRewound = true;
    for (const [seat, { deltas }] of viewings) {
      const delta = entry && noticedDelta(game, entry, seat);
      if (delta) deltas.push(delta);
    }
  });
  await reader.writeAll(chunks);
  return {
    verdict: reader.end(),
    header: reader.verifier.match?.tally.header,
    viewings: Object.fromEntries(viewings),
    isRewound,
  };
}

function firstViewings(game: Game, state: GameState): [string, Viewing][] {
  return (state.seats ?? game.seats).map((seat) => [seat, { view: game.view(state, seat), deltas: [] }]);
}

/** A recheck that also checks the seal, and that what the host signed for showing each seat is what the rules show. */
export async function recheckSealed(game: Game, chunks: Chunks, publicKey: string): Promise<Recheck | Refusal> {
  const { verdict, header, viewings, isRewound } = await audit(game, chunks);
  if (isFault(verdict)) return verdict;
  const seal = verdict.hosted?.seal;
  const unsealed = checkSeal(header!, verdict.digest, seal, publicKey);
  if (unsealed) return unsealed;
  if (isRewound) return refusal('wrong_moves', 'The host took a step back by itself.');
  if (verdict.state.outcome === null) return refusal('not_over', 'The host sealed a game that was not over.');
  if (!jsonEqual(Object.keys(viewings).sort(), (header!.host as Pledge).terms.seats.toSorted())) return NOT_AS_PLEDGED;
  if (jsonEqual(digestsOf(viewings), (seal as Seal).shown)) return verdict;
  return refusal('wrong_view', 'The host signed for showing a seat something else than the rules show it.');
}
