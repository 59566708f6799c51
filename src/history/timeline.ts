import type { Patch } from 'immer';
import { mistake, quote, type Refusal, refusal, requireInteger, requireKnownKeys } from '../base/errors';
import type { Change } from '../base/immer';
import { applyPatches } from '../base/patches';
import type { AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { editionOf } from '../world/edition';
import { noSuchSeat } from '../world/seats';
import { handsOver, mayBeFollowedUnnoticed, notices, overlap } from './undo-rules';

/** What may be undone. The defaults suit a game between people; an editor or a solitaire can lift them. */
export interface UndoOptions {
  /** How many steps back. 1,000 by default; 0 turns undo off, and `Infinity` keeps every step. */
  readonly depth?: number;
  /** Whether any step can be undone, even one that looked at something hidden, passed the turn or ended the game. */
  readonly revealing?: boolean;
  /** Whether a seat can undo and redo another's step, even one that it did not notice. */
  readonly anySeat?: boolean;
}

/** `UndoOptions` as a transcript's header holds them. A null depth has no bound. */
export interface UndoPolicy {
  readonly depth: number | null;
  readonly revealing: boolean;
  readonly anySeat: boolean;
}

export function undoPolicy(options: UndoOptions = {}): UndoPolicy {
  requireKnownKeys(options, ['depth', 'revealing', 'anySeat'], 'undo');
  const { depth = 1000, revealing = false, anySeat = false } = options;
  if (typeof revealing !== 'boolean' || typeof anySeat !== 'boolean') {
    throw mistake(`undo.revealing and undo.anySeat are true or false, not ${quote(options)}.`);
  }
  return { depth: depth === Infinity ? null : requireInteger(depth, 0, 'undo.depth'), revealing, anySeat };
}

/** An accepted undo or redo. Like a step, it holds every secret: give seats `game.delta(result, seat)`. */
export interface Rewind<T extends GameTypes = AnyTypes> extends Change<GameState<T>> {
  readonly ok: true;
  readonly kind: 'undo' | 'redo';
  /** Who asked for it, or null if no seat did. */
  readonly seat: T['seat'] | null;
  readonly previous: GameState<T>;
}

/** What one line of a transcript did. */
export type Entry = Step | Rewind;

/** A step that is in effect, or that has been undone. */
interface Memo {
  readonly seat: string;
  readonly patches: readonly Patch[];
  readonly inversePatches: readonly Patch[];
  /** Who may no longer take it back: its seat, the host too, or even a recorded line of the first edition. */
  readonly standing: Standing;
  /** The standing of its seat's step before it. */
  readonly earlier: Standing | undefined;
  /** The seats that had something to undo or redo, and noticed nothing of this step. */
  readonly unnoticedBy: readonly string[];
}

const [FREE, FOR_SEATS, FOR_HOST, FOR_RECORDS] = [0, 1, 2, 3] as const;
type Standing = 0 | 1 | 2 | 3;

const NONE: readonly never[] = [];

/** One answer for every cause, since which of them holds may depend on what is hidden. */
function irreversible(): Refusal {
  return refusal(
    'irreversible',
    'That step stands: it depended on something hidden or handed play on, or another seat could have acted since.',
  );
}

/**
 * A state with its undo and redo stacks. A match and a recheck both run on one, and so keep the same rules.
 *
 * A seat's answer never depends on a step that it did not notice. Where the game gives others somewhere to act unseen,
 * the answer is always no. Elsewhere such a step does next to nothing, and an undo passes beneath it.
 */
export class Timeline {
  private done: Memo[] = [];
  private undone: Memo[] = [];
  /** How many at the end of `done` are within the depth. The rest are dropped in batches. */
  private reach = 0;
  /** The standing of each seat's last step that is in effect. */
  private readonly lastOf = new Map<string, Standing | undefined>();

  constructor(
    private readonly game: Game,
    private readonly policy: UndoPolicy,
    public state: GameState,
  ) {}

  /** Works out an undo or redo, and changes nothing. One that `isRecorded` is held to the rules of its edition. */
  rewind(kind: Rewind['kind'], seat: string | undefined, isRecorded = false): Rewind | Refusal {
    const { game, policy, state: previous } = this;
    if (seat !== undefined && !(previous.seats ?? game.seats).includes(seat)) {
      return refusal('unknown_seat', noSuchSeat(seat));
    }
    const isLenient = isRecorded && !editionOf(previous).guardedUndo;
    const bar = isLenient ? FOR_RECORDS : seat === undefined ? FOR_HOST : FOR_SEATS;
    // The seat's own last step decides first, whatever others have done since.
    const ownStands = kind === 'undo' && seat !== undefined && (this.lastOf.get(seat) ?? FREE) >= bar;
    if (ownStands && !policy.anySeat && policy.depth !== 0) return irreversible();
    const stack = kind === 'undo' ? this.done : this.undone;
    const index = this.topOf(stack, seat);
    const memo = kind === 'undo' && index < stack.length - this.reach ? undefined : stack[index];
    const isOthers = seat !== undefined && seat !== memo?.seat && !policy.anySeat;
    // One answer for no step, for another's step, and for a step that the seat would not be let undo again.
    if (memo === undefined || isOthers || (kind === 'redo' && memo.standing >= bar)) {
      return refusal(`nothing_to_${kind}`, `There is no step ${seat === undefined ? '' : 'of yours '}to ${kind}.`);
    }
    if (memo.standing >= bar) return irreversible();
    const patches = kind === 'undo' ? memo.inversePatches : memo.patches;
    const inversePatches = kind === 'undo' ? memo.patches : memo.inversePatches;
    const state = applyPatches(previous, patches);
    return { ok: true, kind, seat: seat ?? null, previous, state, patches, inversePatches };
  }

  /** Makes an entry that was worked out on the current state. */
  commit(entry: Entry): void {
    this.state = entry.state;
    if ('action' in entry) {
      this.remember(entry);
      return;
    }
    const [from, to] = entry.kind === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const memo = from.splice(this.topOf(from, entry.seat ?? undefined), 1)[0]!;
    to.push(memo);
    this.reach += entry.kind === 'undo' ? -1 : 1;
    this.lastOf.set(memo.seat, entry.kind === 'undo' ? memo.earlier : memo.standing);
  }

  /** The top of a stack, as far as a seat knows. */
  private topOf(stack: readonly Memo[], seat: string | undefined): number {
    if (seat === undefined || this.policy.anySeat) return stack.length - 1;
    return stack.findLastIndex(({ unnoticedBy }) => !unnoticedBy.includes(seat));
  }

  private remember(step: Step): void {
    const { seat } = step.action;
    const standing = this.standingOf(step);
    const unnoticedBy = this.unawareOf(step);
    const earlier = this.lastOf.get(seat);
    this.lastOf.set(seat, standing);
    if (this.undone.length > 0) this.undone = this.undone.filter((memo) => unnoticedBy.includes(memo.seat));
    if (standing === FOR_RECORDS && unnoticedBy.length === 0) {
      this.done = [];
      this.reach = 0;
    }
    // The lists are copied because the caller gets the step too.
    const patches = standing === FOR_RECORDS ? NONE : step.patches.slice();
    const inversePatches = standing === FOR_RECORDS ? NONE : step.inversePatches.slice();
    this.done.push({ seat, patches, inversePatches, standing, earlier, unnoticedBy });
    this.reach = Math.min(this.reach + 1, this.policy.depth ?? Infinity);
    if (this.done.length > 1.25 * this.reach) this.done.splice(0, this.done.length - this.reach);
  }

  private standingOf(step: Step): Standing {
    if (this.policy.revealing) return FREE;
    if (step.look === null && !step.disclosed) {
      const stands = handsOver(step) || (!this.policy.anySeat && mayBeFollowedUnnoticed(this.game, step));
      return stands ? FOR_SEATS : FREE;
    }
    return editionOf(step.state).guardedUndo || step.drewRandom || step.disclosed ? FOR_RECORDS : FOR_HOST;
  }

  /** The seats whose undo or redo may pass beneath this step. */
  private unawareOf(step: Step): readonly string[] {
    if (this.policy.revealing || this.policy.anySeat) return NONE;
    const unaware = this.game.seats.filter((seat) => {
      const isOwn = (memo: Memo): boolean => memo.seat === seat;
      if (seat === step.action.seat || (this.lastOf.get(seat) !== FREE && !this.undone.some(isOwn))) return false;
      const isDisturbed = (memo: Memo): boolean => isOwn(memo) && overlap(memo.patches, step.patches);
      return !notices(this.game, step, seat) && !this.done.some(isDisturbed) && !this.undone.some(isDisturbed);
    });
    return unaware.length === 0 ? NONE : unaware;
  }
}
