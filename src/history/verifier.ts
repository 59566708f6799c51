import { type Refusal, refusal } from '../base/errors';
import type { GameState, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { describeDivergence } from './difference';
import { digestOf } from './digest';
import {
  type CloseLine,
  checkFormat,
  checkGame,
  type EntryLine,
  entryLine,
  type HashedLine,
  type HeaderLine,
  hashLine,
  type Line,
  NEWEST_FORMAT,
  shapeProblem,
  writtenAction,
} from './format';
import type { PatchPlayer } from './patch-player';
import { attempt, rerunEntry, rerunSetup } from './rerun';
import { Tally } from './tally';
import { type Entry, Timeline } from './timeline';
import type { Finding } from './verdict';

/** Is told each header and entry that holds, with the line as waygate writes it. A header has no entry. */
export type Witness = (text: string, entry: Entry | undefined) => void;

/** A match as far as it has been read. */
interface MatchSoFar {
  readonly timeline: Timeline;
  readonly tally: Tally;
}

/** Checks the parsed lines of one transcript in order: the chain of hashes, then the rules. */
export class Verifier {
  /** Undefined until the header has passed. */
  match: MatchSoFar | undefined;
  /** What `acceptAsWritten` got for the line at hand. A rule that is not deterministic must not get a second try. */
  private ran: Step | Refusal | undefined;

  constructor(
    private readonly game: Game,
    private readonly witness?: Witness,
    /** If there is one, it takes over where the rules no longer give the record. */
    private readonly player?: PatchPlayer,
  ) {}

  /** The state after the last entry. The header must have passed. */
  get state(): GameState {
    return this.player?.state ?? this.match!.timeline.state;
  }

  /**
   * Accepts a line that is, to the letter, what a match would write next for its action. Nearly every line is, and writing
   * one costs far less than reading it. After false, the line is to be parsed and given to `accept`.
   */
  acceptAsWritten(text: string): boolean {
    const { match, game } = this;
    this.ran = undefined;
    if (match?.tally.header.format !== NEWEST_FORMAT || match.tally.seal !== undefined || this.player?.state)
      return false;
    const given = writtenAction(text);
    if (given === undefined) return false;
    const { timeline, tally } = match;
    this.ran = attempt(() => game.step(timeline.state, given.action));
    if (!this.ran.ok) return false;
    const line = entryLine(tally.steps + 1, this.ran, given.request);
    const hashed = hashLine(tally.chain, line);
    if (hashed.text !== text) return false;
    timeline.commit(this.ran);
    this.witness?.(text, this.ran);
    tally.add(line, hashed.hash);
    return true;
  }

  accept({ hash, ...fields }: Readonly<Record<string, unknown>>): Finding | undefined {
    const { match } = this;
    const foreign = match ? undefined : checkFormat(fields, 'transcript');
    if (foreign) return foreign;
    const format = match?.tally.header.format ?? (fields.format as number);
    const problem = shapeProblem(fields, format) ?? (typeof hash === 'string' ? undefined : 'it has no "hash"');
    if (problem) return refusal('malformed', `This is not a line of a transcript: ${problem}.`);

    const line = fields as unknown as Line;
    if (line.kind === 'transcript' && match) {
      return refusal('malformed', 'A second transcript starts here. Keep one in each file.');
    }
    if (match?.tally.seal !== undefined) return refusal('edited', 'Nothing may follow the seal.');
    const previous = line.kind === 'seal' ? match!.tally.closing : (match?.tally.chain ?? '');
    if (previous === undefined) return refusal('edited', 'The closing line before this seal is missing.');
    const hashed = hashLine(previous, line);
    if (hashed.hash !== hash) return this.explainEdit(line);
    if (line.kind === 'transcript') return this.open(line, hashed);
    if (line.kind === 'close') return this.close(line, hashed);
    if (line.kind === 'seal') return void match!.tally.end(line.seal);
    if (line.kind === 'mend') return refusal('edited', 'The torn line that this one disowns was changed or removed.');
    return this.advance(line, hashed);
  }

  private open(header: HeaderLine, { text, hash }: HashedLine): Finding | undefined {
    const foreign = checkGame(header, this.game);
    if (foreign && !this.player?.excuses(foreign, 0)) return foreign;
    const start = rerunSetup(this.game, header);
    if (!start.ok) return foreign ?? start;
    this.match = { timeline: new Timeline(this.game, header.undo, start.state), tally: new Tally(header, hash) };
    this.witness?.(text, undefined);
    return undefined;
  }

  private advance(line: EntryLine, { text, hash }: HashedLine): Finding | undefined {
    const { timeline, tally } = this.match!;
    if (line.step !== tally.steps + 1) return refusal('edited', `This line says that it is step ${line.step}.`);
    const { player } = this;
    const entry = player?.state ? undefined : rerunEntry(this.game, timeline, line, this.ran);
    if (entry?.ok) {
      timeline.commit(entry);
      this.witness?.(text, entry);
    } else {
      if (entry && !player?.excuses(entry, line.step)) return entry;
      const misfit = player!.play(this.state, line);
      if (misfit) return misfit;
    }
    tally.add(line, hash);
    return undefined;
  }

  private close({ steps, stateDigest }: CloseLine, { hash }: HashedLine): Finding | undefined {
    const { tally } = this.match!;
    if (tally.closing) return refusal('edited', 'The closing line is there twice.');
    if (steps !== tally.steps || stateDigest !== digestOf(this.state)) {
      return refusal('edited', 'The closing line does not describe the steps before it.');
    }
    tally.close(hash);
    return undefined;
  }

  /** Says as much about a line with a wrong hash as its content shows. */
  private explainEdit(line: Line): Finding {
    const edited = (detail: string): Finding => refusal('edited', `The file was edited: ${detail}`);
    const wrongHash = 'this line does not match its hash.';
    if (!('step' in line)) return edited(wrongHash);
    const { timeline, tally } = this.match!;
    if (line.step !== tally.steps + 1) return edited(`the line in this place is step ${line.step}.`);
    if (this.player?.state) return edited(wrongHash);
    const entry = rerunEntry(this.game, timeline, line, this.ran);
    if (entry.ok || entry.path === undefined) return edited(wrongHash);
    return { ...entry, ...edited(`${wrongHash} ${describeDivergence({ ...entry, path: entry.path })}`) };
  }
}
