import { type Refusal, refusal } from '../base/errors';
import { jsonEqual, own } from '../base/json';
import type { Game } from '../game/game';
import { digestOf } from '../history/digest';
import { type EntryLine, type HeaderLine, hashLine, type Line, shapeProblem } from '../history/format';
import { parseObject } from '../history/json-text';
import { applyDelta } from '../view/json-patch';
import { checkSeal, type Pledge, recheckSealed, type Seal, type Viewing } from './fairness';
import { extend, type Testimony } from './notes';
import type { SeatMove } from './protocol';

/** A match that agrees with all that this client knows of it. */
export interface Fair {
  readonly ok: true;
  /** The final digest. Seats that have the same one were given the same transcript. */
  readonly digest: string;
  /** The key that signed it. */
  readonly publicKey: string;
  /** How many moves the host made in this seat, after its clock ran out. */
  readonly movesByClock: number;
}

/** What a host hands to a seat at the end. */
export interface Proof {
  readonly transcript: string;
  readonly viewing: Viewing;
}

/** The first that can be hosted. */
const FORMAT = 2;

const OR_ANOTHER_DEVICE = 'Either the host cheated, or the seat was also played from somewhere else.';

/** Holds a host's proof against a seat's testimony, and against the rules if they are at hand. */
export async function verifyProof(
  { transcript, viewing }: Proof,
  seat: string,
  testimony: Testimony,
  { game, publicKey = testimony.terms.publicKey }: { readonly game?: Game; readonly publicKey?: string },
): Promise<Fair | Refusal> {
  const read = readSealed(transcript);
  if (!read) return refusal('edited', 'The transcript is not whole, or a line of it does not match its hash.');
  const { header, entries, digest, seal } = read;
  const unsealed = checkSeal(header, digest, seal, publicKey);
  if (unsealed) return unsealed;

  const { terms, bytes } = header.host as Pledge;
  if (!jsonEqual(terms, testimony.terms)) {
    return refusal('wrong_commitment', 'The host committed to something else when this seat joined.');
  }
  if (own(bytes ?? {}, seat) !== testimony.bytes) {
    return refusal('wrong_bytes', `The seed was made without this client's bytes. ${OR_ANOTHER_DEVICE}`);
  }

  const mine = entries.filter((line) => (line.kind === 'action' ? line.action.seat : (line.seat ?? seat)) === seat);
  const asked = mine.flatMap((line) =>
    line.request === undefined ? [] : { request: line.request, move: moveOf(line) },
  );

  const isAllowed = ({ request, kind }: EntryLine) =>
    request !== undefined || (kind === 'action' && terms.clock !== null);
  if (asked.reduce(extend, '') !== testimony.requests || !mine.every(isAllowed)) {
    return refusal('wrong_moves', `This seat's moves are not those that this client made. ${OR_ANOTHER_DEVICE}`);
  }
  if (digestOf(viewing) !== own(seal.shown, seat) || !agrees(viewing, testimony)) {
    return refusal('wrong_view', 'This client was shown something else than the host signed for.');
  }

  const verdict = game && (await recheckSealed(game, [transcript], publicKey));
  if (verdict && !verdict.ok) return refusal(verdict.code, verdict.message);
  return { ok: true, digest, publicKey, movesByClock: mine.length - asked.length };
}

/** The move that a line records, in the form in which a client sends it. */
export function moveOf(line: EntryLine): SeatMove {
  if (line.kind !== 'action') return line.kind;
  const { seat: _, ...move } = line.action;
  return move as SeatMove;
}

/** A header, entries, a closing line and a seal, each chained to the last. This needs no rules. */
function readSealed(transcript: string) {
  const lines: Line[] = [];
  const hashes = [''];
  for (const text of transcript.trimEnd().split('\n')) {
    const parsed = parseObject(text);
    if (!parsed.ok) return undefined;
    const { hash, ...fields } = parsed.fields;
    if (shapeProblem(fields, FORMAT) || hashLine(hashes.at(-1)!, fields).hash !== hash) return undefined;
    lines.push(fields as unknown as Line);
    hashes.push(hash);
  }
  const [header, close, last] = [lines[0], lines.at(-2), lines.at(-1)];
  const entries = lines.slice(1, -2);
  if (header?.kind !== 'transcript' || close?.kind !== 'close' || last?.kind !== 'seal') return undefined;
  if (!entries.every((line) => 'step' in line)) return undefined;
  return { header: header as HeaderLine, entries, digest: hashes.at(-2)!, seal: last.seal as Seal };
}

/** Whether each span is a part of the viewing, and none of them goes back on an earlier one. */
function agrees({ view, deltas }: Viewing, { spans }: Testimony): boolean {
  let applied = 0;
  let seen = 0;
  try {
    for (const span of spans) {
      if (span.from < seen) return false;
      for (; applied < span.from; applied++) view = applyDelta(view, deltas[applied]!);
      seen = span.from + span.count;
      if (digestOf(view) !== span.view || deltas.slice(span.from, seen).reduce(extend, '') !== span.deltas)
        return false;
    }
  } catch {
    // The viewing has too few deltas, or one that does not fit.
    return false;
  }
  return seen === deltas.length;
}
