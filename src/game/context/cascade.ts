import { quote, type Refusal } from '../../base/errors';
import { type TraceEntry, Worklist } from '../../rules/settlement';
import type { GameEvent } from '../../view/events';
import type { Transaction, TransitRequest } from '../api/transaction';
import type { AnyTypes } from '../api/types';

export type Cause = TraceEntry<GameEvent> | null;

/** An arrival effect or trigger that is waiting for its wave. */
export type Task = (tx: Transaction<AnyTypes, string | null>, cause: Cause) => void;

/** The requests that wait for one plan, by the id of their entity. */
export type TransitQueue = Map<string, { readonly request: TransitRequest; readonly cause: Cause }>;

/** The events of one step, each with its cause, and the tasks that they have set off. */
export class Cascade extends Worklist<GameEvent, Task> {
  /** The job that is running, which is the cause of whatever happens now. */
  cause: Cause = null;
  /** By the wave in which they were filled. */
  private queues: Map<number, TransitQueue> | undefined;
  /** The plan of the queue that a rule itself has filled, which waits for that rule to return. */
  private held: Task | undefined;

  constructor(maxJobs: number) {
    super(maxJobs, describeJob);
  }

  override record(event: GameEvent, cause: Cause = this.cause): TraceEntry<GameEvent> {
    return super.record(event, cause);
  }

  /** The queue of the wave that is running. `plan` gets it in the next wave, once. */
  transitQueue(plan: (queue: TransitQueue) => void): TransitQueue {
    const wave = this.cause?.wave ?? -1;
    const known = this.queues?.get(wave);
    if (known !== undefined) return known;
    const queue: TransitQueue = new Map();
    this.queues = (this.queues ?? new Map()).set(wave, queue);
    const task = (): void => {
      this.queues!.delete(wave);
      plan(queue);
    };
    if (this.cause === null) this.held = task;
    else this.schedule(task, this.cause);
    return queue;
  }

  /** Schedules what was waiting for a rule to return. */
  release(): void {
    if (this.held !== undefined) this.schedule(this.held, null);
    this.held = undefined;
  }

  /** Runs the waiting tasks, or says that they did not come to rest. Inside a task, they wait for their wave instead. */
  settle(tx: Transaction<AnyTypes, string | null>): Refusal | undefined {
    if (this.cause !== null) return undefined;
    const limit = this.drain((task, cause) => task(tx, cause));
    this.cause = null;
    return limit;
  }
}

/** Names only what the definition names, since this reaches the actor in the report of a loop. */
function describeJob(event: GameEvent): string {
  if (event.type === 'arrived') return `arrival ${quote(event.effect)}`;
  if (event.type === 'triggered') return `trigger ${quote(event.trigger)}`;
  if (event.type === 'gate') return `gate ${quote(event.gate)}`;
  return event.type === 'transit' ? `portal ${quote(event.edgeId)}` : event.type;
}
