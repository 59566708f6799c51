import { quote, type Refusal } from '../../base/errors';
import { type TraceEntry, Worklist } from '../../rules/settlement';
import type { GameEvent } from '../../view/events';
import type { Transaction } from '../api/transaction';
import type { AnyTypes } from '../api/types';

export type Cause = TraceEntry<GameEvent> | null;

/** An arrival effect or trigger that is waiting for its wave. */
export type Task = (tx: Transaction<AnyTypes, string | null>, cause: Cause) => void;

/** The events of one step, each with its cause, and the tasks that they have set off. */
export class Cascade extends Worklist<GameEvent, Task> {
  /** The job that is running, which is the cause of whatever happens now. */
  cause: Cause = null;

  constructor(maxJobs: number) {
    super(maxJobs, describeJob);
  }

  override record(event: GameEvent, cause: Cause = this.cause): TraceEntry<GameEvent> {
    return super.record(event, cause);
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
