import { mistake, quote, refusal } from '../base/errors';
import { jsonEqual } from '../base/json';
import type { Game } from '../game/game';
import { hashLine, MAX_LINE_LENGTH, mendLine } from './format';
import { parseObject } from './json-text';
import type { PatchPlayer } from './patch-player';
import { isTorn } from './torn';
import type { Finding, Recheck, TranscriptFault } from './verdict';
import { Verifier, type Witness } from './verifier';

/** A line that ends like this, and with a line break, was written whole: if it is not JSON, it was damaged later. */
const WHOLE_ENDING = /"hash":"[0-9a-f]{64}"\}$/;

const LAYOUT = 'A transcript is UTF-8, with one whole JSON object on each line, ended by LF or CRLF.';

/** How many characters of a stream are read before other work gets a turn: about a thousand ordinary steps. */
const SLICE = 1 << 19;

/** A line that stops short. It is damage if anything but its mending line follows. */
interface Torn {
  /** The line that would disown it. */
  readonly mend: string;
  readonly fault: TranscriptFault;
  /** Whether it can be the start of a line that was being written. */
  readonly isPartial: boolean;
}

/** Cuts the text of a transcript into lines for a `Verifier`, in whatever pieces it arrives. */
export class TranscriptReader {
  readonly verifier: Verifier;
  /** After `end`, what must be appended to the file before another line can be. */
  repair = '';
  private fault: TranscriptFault | undefined;
  private torn: Torn | undefined;
  private line = 1;
  private rest = '';

  constructor(game: Game, witness?: Witness, player?: PatchPlayer) {
    this.verifier = new Verifier(game, witness, player);
  }

  /** Gives false once a fault has been found, after which nothing more is read. */
  write(chunk: string): boolean {
    requireChunk(chunk);
    for (let start = 0; !this.fault; this.line++) {
      const found = chunk.indexOf('\n', start);
      const end = found < 0 ? chunk.length : found;
      // The slack is for a byte-order mark and a carriage return.
      if (this.rest.length + end - start > MAX_LINE_LENGTH + 2) {
        this.fault = this.place(refusal('too_large', `The line is longer than ${MAX_LINE_LENGTH} characters.`));
        break;
      }
      this.rest += chunk.slice(start, end);
      if (found < 0) break;
      this.take(this.rest, true);
      this.rest = '';
      start = end + 1;
    }
    return !this.fault;
  }

  /** `write` for each chunk, with pauses in which the event loop can turn, however large or ready the chunks are. */
  async writeAll(chunks: AsyncIterable<string> | Iterable<string>): Promise<void> {
    let room = SLICE;
    for await (const chunk of typeof chunks === 'string' ? [chunks] : chunks) {
      requireChunk(chunk);
      for (let start = 0; start < chunk.length; ) {
        const slice = chunk.slice(start, start + room);
        if (!this.write(slice)) return;
        start += slice.length;
        room -= slice.length;
        if (room > 0) continue;
        await new Promise((resolve) => setTimeout(resolve));
        room = SLICE;
      }
    }
  }

  end(): Recheck {
    if (!this.fault) this.takeLast(this.rest);
    const { fault, torn, verifier } = this;
    if (fault) return fault;
    if (torn && !torn.isPartial) return torn.fault;
    if (!verifier.match) {
      return { ...refusal('cut_off', `The file ${torn ? 'stops inside its header' : 'is empty'}.`), step: 0, line: 1 };
    }

    const { steps, chain, closing, header, seal } = verifier.match.tally;
    const { seed, host, position, continues } = header;
    const hosted = { seed, ...(host !== undefined && { host }), ...(seal !== undefined && { seal }) };
    const verified = {
      state: verifier.state,
      steps,
      digest: closing ?? chain,
      ...(position && { fromPosition: continues === undefined ? {} : { continues } }),
      ...((host !== undefined || seal !== undefined) && { hosted }),
    };
    if (closing && !torn) return { ok: true, ...verified };
    const line = torn?.fault.line ?? this.line;
    const unfinished = torn
      ? refusal('cut_off', `The file is cut off inside line ${line}, which is lost. It holds up to step ${steps}.`)
      : refusal(
          'unclosed',
          `The file holds up to step ${steps}, and has no closing line. It is unfinished or cut short.`,
        );
    return { ...unfinished, step: steps + 1, line, ...verified };
  }

  private takeLast(text: string): void {
    // A crash may tear the mending line too, and then the repair is the rest of it.
    if (this.torn && text.length < this.torn.mend.length && this.torn.mend.startsWith(text)) {
      this.repair = `${this.torn.mend.slice(text.length)}\n`;
      return;
    }
    this.take(text, false);
    this.repair = (text === '' ? '' : '\n') + (this.torn ? `${this.torn.mend}\n` : '');
  }

  private take(raw: string, hasBreak: boolean): void {
    // This drops a byte-order mark too.
    const text = raw.trim();
    if (text === '' || (!this.torn && this.verifier.acceptAsWritten(text))) return;
    const parsed = parseObject(text);
    if (this.torn) {
      if (!parsed.ok || !jsonEqual(parsed.fields, JSON.parse(this.torn.mend))) this.fault = this.torn.fault;
      this.torn = undefined;
    } else if (parsed.ok) {
      const finding = this.verifier.accept(parsed.fields);
      if (finding) this.fault = this.place(finding);
    } else {
      const code = parsed.code === 'too_large' ? 'too_large' : 'malformed';
      const fault = this.place(refusal(code, `The line ${parsed.message} ${LAYOUT}`));
      const isPartial = !(hasBreak && WHOLE_ENDING.test(text.slice(-80)));
      if (parsed.code !== 'not_json' || !isTorn(text)) this.fault = fault;
      else
        this.torn = { fault, isPartial, mend: hashLine(this.verifier.match?.tally.chain ?? '', mendLine(text)).text };
    }
  }

  private place(finding: Finding): TranscriptFault {
    const { line, verifier } = this;
    const step = verifier.match ? verifier.match.tally.steps + 1 : 0;
    return { ...finding, message: `Line ${line}, step ${step}: ${finding.message}`, step, line };
  }
}

function requireChunk(chunk: string): void {
  if (typeof chunk === 'string') return;
  throw mistake(`a transcript is text, not ${quote(chunk)}. Read the file with the encoding "utf8".`);
}
