import { refusal } from '../base/errors';
import type { Game } from '../game/game';
import { describeDivergence } from './difference';
import { digestOf } from './digest';
import {
  type CloseLine,
  checkFormat,
  checkGame,
  type HeaderLine,
  type Line,
  type MoveLine,
  type Sealed,
  seal,
  shapeProblem,
} from './format';
import { rerunMove, rerunSetup } from './rerun';
import { type Move, Timeline } from './timeline';
import type { Finding } from './verdict';

/** Is told each header and move that holds, with the line as waygate writes it. A header has no move. */
export type Witness = (text: string, move: Move | undefined) => void;

/** Checks the parsed lines of one transcript in order: the chain of hashes, then the rules. */
export class Verifier {
  /** Undefined until the header has passed. */
  timeline: Timeline | undefined;
  steps = 0;
  /** The hash of the header or the last move. Closing and mending lines hang from the chain and do not extend it. */
  chain = '';
  /** The hash of the closing line, if one has come since the last move. */
  closing: string | undefined;

  constructor(
    private readonly game: Game,
    private readonly witness?: Witness,
  ) {}

  accept({ hash, ...fields }: Readonly<Record<string, unknown>>): Finding | undefined {
    const foreign = this.timeline ? undefined : checkFormat(fields, 'transcript');
    if (foreign) return foreign;
    const problem = shapeProblem(fields) ?? (typeof hash === 'string' ? undefined : 'it has no "hash"');
    if (problem) return refusal('malformed', `This is not a line of a transcript: ${problem}.`);

    const line = fields as unknown as Line;
    if (line.kind === 'transcript' && this.timeline) {
      return refusal('malformed', 'A second transcript starts here. Keep one in each file.');
    }
    const sealed = seal(this.chain, line);
    if (sealed.hash !== hash) return this.explainEdit(line);
    if (line.kind === 'transcript') return this.open(line, sealed);
    if (line.kind === 'close') return this.close(line, sealed);
    if (line.kind === 'mend') return refusal('edited', 'The torn line that this one disowns was changed or removed.');
    return this.advance(line, sealed);
  }

  private open(header: HeaderLine, { text, hash }: Sealed): Finding | undefined {
    const start = checkGame(header, this.game) ?? rerunSetup(this.game, header);
    if (!start.ok) return start;
    this.timeline = new Timeline(this.game, header.undo, start.state);
    this.chain = hash;
    this.witness?.(text, undefined);
    return undefined;
  }

  private advance(line: MoveLine, { text, hash }: Sealed): Finding | undefined {
    if (line.step !== this.steps + 1) return refusal('edited', `This line says that it is step ${line.step}.`);
    const move = rerunMove(this.game, this.timeline!, line);
    if (!move.ok) return move;
    this.timeline!.commit(move);
    this.steps++;
    this.chain = hash;
    this.closing = undefined;
    this.witness?.(text, move);
    return undefined;
  }

  private close({ steps, stateDigest }: CloseLine, { hash }: Sealed): Finding | undefined {
    if (this.closing) return refusal('edited', 'The closing line is there twice.');
    if (steps !== this.steps || stateDigest !== digestOf(this.timeline!.state)) {
      return refusal('edited', 'The closing line does not describe the steps before it.');
    }
    this.closing = hash;
    return undefined;
  }

  /** Says as much about a line with a wrong hash as its content shows. */
  private explainEdit(line: Line): Finding {
    const edited = (detail: string): Finding => refusal('edited', `The file was edited: ${detail}`);
    const wrongHash = 'this line does not match its hash.';
    if (!('step' in line)) return edited(wrongHash);
    if (line.step !== this.steps + 1) return edited(`the line in this place is step ${line.step}.`);
    const move = rerunMove(this.game, this.timeline!, line);
    if (move.ok || move.path === undefined) return edited(wrongHash);
    return { ...move, ...edited(`${wrongHash} ${describeDivergence({ ...move, path: move.path })}`) };
  }
}
