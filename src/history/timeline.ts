import type { Patch } from 'immer';
import { mistake, quote, type Refusal, refusal, requireInteger, requireKnownKeys } from '../base/errors';
import type { Change } from '../base/immer';
import { applyPatches } from '../base/patches';
import type { AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Game } from '../game/game';
import { editionOf } from '../world/edition';
import { noSuchSeat } from '../world/seats';
import { handsOver, mayBeFollowedUnnoticed, mayGoUnnoticed, notices, overlap, withoutDraws } from './undo-rules';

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
  patches: readonly Patch[];
  inversePatches: readonly Patch[];
  /** Who may no longer take it back: its seat, the host too, or even a recorded line of the first edition. */
  readonly standing: Standing;
  /** The standing of its seat's step before it. */
  readonly earlier: Standing | undefined;
  /** The seats that had something to undo or redo, and noticed nothing of this step. */
  readonly unnoticedBy: readonly string[];
  /** How many steps had been taken when it was, and when it was last undone. */
  readonly time: number;
  undoneAt?: number;
}

const [FREE, FOR_SEATS, FOR_HOST, FOR_RECORDS] = [0, 1, 2, 3] as const;
type Standing = 0 | 1 | 2 | 3;

const NONE: readonly never[] = [];

/** How many steps are kept beyond the depth for having gone unnoticed. Only a seat that floods a match comes near it. */
const MOST_UNNOTICED = 10_000;

const countsForDepth = (memo: Memo): boolean => memo.unnoticedBy.length === 0;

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
 * the answer is always no. Elsewhere such a step does next to nothing: an undo passes beneath it or takes it along, and it
 * does not count towards the depth.
 */
export class Timeline {
  private readonly done: Memo[] = [];
  private readonly undone: Memo[] = [];
  /** How many of the steps that count, at the end of `done`, are within the depth. The rest are dropped in batches. */
  private reach = 0;
  private trimAt = 0;
  private time = 0;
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
    const top = kind === 'undo' ? this.lastKnownTo(seat) : this.undone.at(-1);
    const memo = kind === 'undo' && this.reach === 0 && top && countsForDepth(top) ? undefined : top;
    const isOthers = seat !== undefined && seat !== memo?.seat && !policy.anySeat;
    // One answer for no step, for another's step, and for a step that the seat would not be let undo again.
    const nothing = (): Refusal =>
      refusal(`nothing_to_${kind}`, `There is no step ${seat === undefined ? '' : 'of yours '}to ${kind}.`);
    if (memo === undefined || isOthers || (kind === 'redo' && memo.standing >= bar)) return nothing();
    if (memo.standing >= bar) return irreversible();
    const { patches, inversePatches } = changeOf(kind, memo, this.entangledWith(kind, memo));
    const state = applyPatches(previous, patches);
    const rewind: Rewind = { ok: true, kind, seat: seat ?? null, previous, state, patches, inversePatches };
    const isGuarded = kind === 'undo' && bar === FOR_SEATS && !policy.anySeat && !policy.revealing;
    return isGuarded && mayGoUnnoticed(game, rewind) ? nothing() : rewind;
  }

  /** Makes an entry that was worked out on the current state. */
  commit(entry: Entry): void {
    this.state = entry.state;
    if ('action' in entry) {
      this.remember(entry);
      return;
    }
    const { done, undone } = this;
    const isUndo = entry.kind === 'undo';
    const memo = isUndo ? this.lastKnownTo(entry.seat)! : undone.at(-1)!;
    const entangled = this.entangledWith(entry.kind, memo);
    if (isUndo) {
      // What is taken along is a part of this step from now on, unless an undone step expects a state without it.
      const kept = entangled.filter(({ time }) => time <= (undone.at(-1)?.undoneAt ?? time));
      ({ patches: memo.inversePatches, inversePatches: memo.patches } = changeOf('undo', memo, kept));
      memo.undoneAt = this.time;
      undone.push(...done.splice(done.lastIndexOf(memo), 1));
    } else done.push(undone.pop()!);
    for (const other of entangled) other.patches = other.inversePatches = NONE;
    if (countsForDepth(memo)) this.reach += isUndo ? -1 : 1;
    this.lastOf.set(memo.seat, isUndo ? memo.earlier : memo.standing);
  }

  /** The last step in effect that a seat knows of. The host knows of all. */
  private lastKnownTo(seat: string | null | undefined): Memo | undefined {
    return this.done.findLast(({ unnoticedBy }) => !unnoticedBy.includes(seat!));
  }

  /** The unnoticed steps that a rewind passes, if any of them rewrote what its step or an undone one did. Else it leaves them be. */
  private entangledWith(kind: Rewind['kind'], memo: Memo): readonly Memo[] {
    const { done, undone } = this;
    if (kind === 'undo' ? memo === done.at(-1) : memo.undoneAt === this.time) return NONE;
    const passed =
      kind === 'undo'
        ? done.slice(done.lastIndexOf(memo) + 1)
        : done.filter((other) => other.time > memo.undoneAt! && !countsForDepth(other));
    const writes = passed.flatMap(({ patches }) => patches);
    return writes.length > 0 && [memo, ...undone].some(({ patches }) => overlap(patches, writes)) ? passed : NONE;
  }

  private remember(step: Step): void {
    const { seat } = step.action;
    const standing = this.standingOf(step);
    const unnoticedBy = this.unawareOf(step);
    const earlier = this.lastOf.get(seat);
    this.lastOf.set(seat, standing);
    // An undone step is kept only for a seat that may redo it and knows no better. Those that wait behind a lost one go too.
    const lost = this.undone.findLastIndex((memo) => memo.standing !== FREE || !unnoticedBy.includes(memo.seat));
    this.undone.splice(0, lost + 1);
    const isNoticed = unnoticedBy.length === 0;
    const isFinal = isNoticed && standing === FOR_RECORDS;
    if (isFinal) this.reach = this.done.length = 0;
    // The lists are copied because the caller gets the step too.
    const copy = (patches: readonly Patch[]) =>
      isFinal ? NONE : standing === FOR_RECORDS ? withoutDraws(patches) : patches.slice();
    const [patches, inversePatches] = [copy(step.patches), copy(step.inversePatches)];
    this.done.push({ seat, patches, inversePatches, standing, earlier, unnoticedBy, time: ++this.time });
    if (isNoticed) this.reach = Math.min(this.reach + 1, this.policy.depth ?? Infinity);
    if (this.done.length > this.trimAt) this.trim();
  }

  /** Drops the last step that is beyond the depth, and all before it. */
  private trim(): void {
    const { done, policy } = this;
    let counted = 0;
    const last = done.findLastIndex((memo) => countsForDepth(memo) && ++counted > this.reach);
    done.splice(0, Math.max(last + 1, done.length - (policy.depth ?? Infinity) - MOST_UNNOTICED));
    this.trimAt = 1.25 * done.length;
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
    if (this.policy.revealing || this.policy.anySeat || this.policy.depth === 0) return NONE;
    return this.game.seats.filter((seat) => {
      const mayRewind = this.lastOf.get(seat) === FREE || this.undone.some((memo) => memo.seat === seat);
      return seat !== step.action.seat && mayRewind && !notices(this.game, step, seat);
    });
  }
}

/** The patches of a rewind that first takes back some later steps. */
function changeOf(kind: Rewind['kind'], memo: Memo, later: readonly Memo[]): Omit<Change<GameState>, 'state'> {
  const [forth, back] = kind === 'undo' ? [memo.inversePatches, memo.patches] : [memo.patches, memo.inversePatches];
  if (later.length === 0) return { patches: forth, inversePatches: back };
  return {
    patches: [...later.toReversed().flatMap(({ inversePatches }) => inversePatches), ...forth],
    inversePatches: [...back, ...later.flatMap(({ patches }) => patches)],
  };
}
