import { mistake, quote, type Refusal, refusal } from '../../base/errors';
import { type TraceEntry, Worklist } from '../../rules/settlement';
import type { GameEvent } from '../../view/events';
import { litFor } from '../../world/fog';
import type { Mask } from '../../world/seats';
import { rederiveVisibility } from '../../world/visibility';
import { World } from '../../world/world';
import type { Transaction } from '../api/transaction';
import type { AnyTypes } from '../api/types';
import type { Rulebook } from '../compile/rulebook';
import type { Hides } from './hidden-names';
import { Lookup, Reader } from './reader';

export type Cause = TraceEntry<GameEvent> | null;

/** An arrival effect or trigger that is waiting for its wave. */
export type Task = (tx: Transaction<AnyTypes, string | null>, cause: Cause) => void;

/** Unwinds an action. It is no `Error`, since a refusal is routine and a stack trace is dear. */
export class Refused {
  constructor(readonly refusal: Refusal) {}
}

/** One step in the making: its world, its trace, and what it has shown to whom. */
export class Play extends Lookup {
  readonly worklist: Worklist<GameEvent, Task>;
  /** The acting seat's bit, or 0 in setup. */
  readonly actor: Mask;
  /** The job that is running, which is the cause of whatever happens now. */
  cause: Cause = null;
  /** Kept here as well as thrown, so that a rule which catches it cannot keep half of a write. */
  refused: Refusal | undefined;
  /** What a write threw, kept for the same reason. */
  failed: { readonly error: unknown } | undefined;
  ended = false;
  drewRandom = false;
  disclosed = false;
  /** Ids that must look as if they did not exist. */
  hides: Hides | undefined;
  private readonly start: World;
  private dealt: Set<string> | undefined;
  private readOnly: Reader | undefined;

  constructor(
    rules: Rulebook,
    world: World,
    readonly actingSeat: string | null,
  ) {
    super(rules, world);
    this.worklist = new Worklist(rules.maxJobs, describeJob);
    this.actor = rules.schema.seats.bitOf(actingSeat);
    this.start = new World(rules.schema, world.base);
  }

  /** The world as the definition's callbacks get it. */
  get reader(): Reader {
    this.readOnly ??= new Reader(this);
    return this.readOnly;
  }

  /** This step, if it may still be written to. */
  writable(): this {
    if (this.ended) throw mistake('this tx belongs to a step that is over. Do not keep it, or use it after an await.');
    if (this.refused) throw new Refused(this.refused);
    if (this.failed) throw this.failed.error;
    return this;
  }

  /** An async rule would have made only the writes before its first `await`. */
  requireFinished<T>(result: T): T {
    if (!(result instanceof Promise)) return result;
    result.catch(() => {});
    throw mistake('a rule returned a promise. Rules are synchronous: take out async and await.');
  }

  override refuse(code: string, message: string): never {
    this.refused ??= refusal(code, message);
    throw new Refused(this.refused);
  }

  /** Refuses with a message that may describe an entity, unless the actor could not see that entity to begin with. */
  refuseAbout(id: string, { code, message }: Pick<Refusal, 'code' | 'message'>): never {
    return this.refuse(code, this.wasHidden(id) ? 'The rules refuse this for an entity that is hidden.' : message);
  }

  override find(id: unknown): number | null {
    return this.hides !== undefined && typeof id === 'string' && this.hides(id, this.dealt?.has(id))
      ? null
      : super.find(id);
  }

  /** The id of an entity that the engine has picked for the rule, which is therefore not the client's guess. */
  deal(row: number): string {
    const { id } = this.world.entity(row);
    if (this.hides !== undefined) this.dealt = (this.dealt ?? new Set<string>()).add(id);
    return id;
  }

  override noteRead(viewers: Mask): void {
    this.disclosed ||= this.actor !== 0 && !(viewers & this.actor);
  }

  record(event: GameEvent, cause: Cause = this.cause): TraceEntry<GameEvent> {
    return this.worklist.record(event, cause);
  }

  /** Brings visibility up to date, and notes whether anything hidden from the actor has come to light. */
  rederive(): void {
    const { world, start, actor } = this;
    if (world.hypothetical || (world.stale === undefined && world.newlyLit === undefined)) return;
    const changed = rederiveVisibility(world);
    if (actor !== 0 && !this.disclosed) {
      this.disclosed =
        changed.some((row) => this.hasComeToLight(row)) ||
        (world.newlyLit?.some((cell) => litFor(world, cell) & ~litFor(start, cell) & actor) ?? false);
    }
    world.newlyLit = undefined;
  }

  /** Another seat's new knowledge counts too: after an undo, the actor might draw the card that it saw. */
  private hasComeToLight(row: number): boolean {
    const was = this.start.rowOf(this.world.entity(row).id);
    if (was === null || this.start.knows(this.actor, was)) return false;
    const [knew, sensed] = this.start.visibility(was);
    const [knows, senses] = this.world.visibility(row);
    return (knows & ~knew) !== 0 || (senses & ~sensed & this.actor) !== 0;
  }

  /** Whether an entity was there before this step, unseen by the actor. */
  wasHidden(id: string): boolean {
    const row = this.start.rowOf(id);
    return row !== null && !this.start.knows(this.actor, row);
  }
}

/** Names only what the definition names, since this reaches the actor in the report of a loop. */
function describeJob(event: GameEvent): string {
  if (event.type === 'arrived') return `arrival ${quote(event.effect)}`;
  if (event.type === 'triggered') return `trigger ${quote(event.trigger)}`;
  if (event.type === 'gate') return `gate ${quote(event.gate)}`;
  return event.type === 'transit' ? `portal ${quote(event.edgeId)}` : event.type;
}
