import type { Patch } from 'immer';
import { mistake, quote, type Refusal, refusal, requireInteger, requireKnownKeys } from '../base/errors';
import type { Change } from '../base/immer';
import { applyPatches } from '../base/patches';
import type { AnyTypes, GameState, GameTypes, Step } from '../game/api/types';
import type { Game } from '../game/game';

/** What may be undone. The defaults suit a game between people; an editor or a solitaire can lift them. */
export interface UndoOptions {
  /** How many steps back. 1,000 by default; 0 turns undo off, and `Infinity` keeps every step. */
  readonly depth?: number;
  /** Whether a step that drew randomness, or showed its actor something hidden, can be undone. */
  readonly revealing?: boolean;
  /** Whether a seat can undo and redo another's step. */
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

/** A step that can be taken back or taken again. One that must stand has no patches. */
interface Memo {
  readonly seat: string;
  readonly patches?: readonly Patch[];
  readonly inversePatches?: readonly Patch[];
}

/** One answer for every cause, since which of them holds may depend on what is hidden. */
function irreversible(): Refusal {
  return refusal('irreversible', 'That step drew randomness or showed something hidden, so it stands.');
}

/** A state with its undo and redo stacks. A match and a recheck both run on one, and so keep the same rules. */
export class Timeline {
  private done: Memo[] = [];
  private undone: Memo[] = [];
  /** How many at the end of `done` are within the depth. The rest are dropped in batches. */
  private reach = 0;
  /** For each seat that has made a step that stands, how many of its later steps are in effect. */
  private readonly sinceStanding = new Map<string, number>();

  constructor(
    private readonly game: Game,
    private readonly policy: UndoPolicy,
    public state: GameState,
  ) {}

  /** Works out an undo or redo, and changes nothing. */
  rewind(kind: Rewind['kind'], seat: string | undefined): Rewind | Refusal {
    if (seat !== undefined && !this.game.seats.includes(seat)) {
      return refusal('unknown_seat', `There is no seat ${quote(seat)}.`);
    }
    const memo = kind === 'redo' ? this.undone.at(-1) : this.reach > 0 ? this.done.at(-1) : undefined;
    // The seat's own last step decides, so that the answer does not change with a step that it has not seen.
    const ownStands = kind === 'undo' && seat !== undefined && this.sinceStanding.get(seat) === 0;
    if (ownStands && !this.policy.anySeat && this.policy.depth !== 0) return irreversible();
    // One answer for no step and for another's step, which the asker may not have seen.
    if (memo === undefined || (seat !== undefined && seat !== memo.seat && !this.policy.anySeat)) {
      return refusal(`nothing_to_${kind}`, `There is no step ${seat === undefined ? '' : 'of yours '}to ${kind}.`);
    }
    if (!memo.patches || !memo.inversePatches) return irreversible();
    const patches = kind === 'undo' ? memo.inversePatches : memo.patches;
    const inversePatches = kind === 'undo' ? memo.patches : memo.inversePatches;
    const { state: previous } = this;
    const state = applyPatches(previous, patches);
    return { ok: true, kind, seat: seat ?? null, previous, state, patches, inversePatches };
  }

  /** Makes an entry that was worked out on the current state. */
  commit(entry: Entry): void {
    this.state = entry.state;
    if ('action' in entry) this.remember(entry);
    else if (entry.kind === 'undo') {
      this.count(this.done.at(-1)!.seat, -1);
      this.undone.push(this.done.pop()!);
      this.reach--;
    } else {
      this.count(this.undone.at(-1)!.seat, 1);
      this.done.push(this.undone.pop()!);
      this.reach++;
    }
  }

  private count(seat: string, change: number): void {
    const steps = this.sinceStanding.get(seat);
    if (steps !== undefined) this.sinceStanding.set(seat, steps + change);
  }

  private remember({ action: { seat }, patches, inversePatches, drewRandom, disclosed }: Step): void {
    const depth = this.policy.depth ?? Infinity;
    if (this.undone.length > 0) this.undone = [];
    if ((drewRandom || disclosed) && !this.policy.revealing) {
      this.done = [{ seat }];
      this.sinceStanding.set(seat, 0);
      this.reach = Math.min(1, depth);
      return;
    }
    this.count(seat, 1);
    // The lists are copied because the caller gets the step too.
    this.done.push({ seat, patches: patches.slice(), inversePatches: inversePatches.slice() });
    this.reach = Math.min(this.reach + 1, depth);
    if (this.done.length > 1.25 * this.reach) this.done.splice(0, this.done.length - this.reach);
  }
}
