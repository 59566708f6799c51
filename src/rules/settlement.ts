import { mistake, quote, type Refusal, requireInteger, requireKnownKeys } from '../base/errors';
import { requireSynchronous } from '../space/options';

/** One job that has run, and why. */
export interface TraceEntry<Job> {
  /** Its position in the trace. */
  readonly id: number;
  /** 0 for a job with no cause, and otherwise one more than its cause's. */
  readonly wave: number;
  /** The id of the job that caused it. */
  readonly cause: number | null;
  readonly job: Job;
}

/** A cascade that did not come to rest. */
export interface SettlementLimit<Job> extends Refusal<'settlement_limit'> {
  /** The jobs that kept causing each other, in order, or the last chain of causes if none repeats. */
  readonly loop: readonly Job[];
}

/** How a cascade is limited and reported. */
export interface SettlementOptions<Job> {
  /** The most jobs that may be run. Default 10,000. */
  readonly maxJobs?: number;
  /** Names a job, for finding and reporting a loop. Default: its JSON. */
  describe?(job: Job): string;
}

export const DEFAULT_MAX_JOBS = 10_000;
const LONGEST_LOOP_SHOWN = 12;
const LONGEST_NAME_SHOWN = 120;

interface Waiting<Job, Task> {
  readonly task: Task;
  readonly cause: TraceEntry<Job> | null;
}

/** Runs tasks wave by wave, each wave in the order of scheduling, and keeps the trace of what they did. */
export class Worklist<Job, Task> {
  readonly trace: TraceEntry<Job>[] = [];
  private waves: Waiting<Job, Task>[][] | undefined;
  private ran = 0;

  constructor(
    private readonly maxJobs: number,
    private readonly describe: (job: Job) => string,
  ) {}

  /** Enters a job in the trace. */
  record(job: Job, cause: TraceEntry<Job> | null): TraceEntry<Job> {
    const entry = { id: this.trace.length, wave: cause ? cause.wave + 1 : 0, cause: cause ? cause.id : null, job };
    this.trace.push(entry);
    return entry;
  }

  schedule(task: Task, cause: TraceEntry<Job> | null): void {
    const wave = cause ? cause.wave + 1 : 0;
    this.waves ??= [];
    this.waves[wave] ??= [];
    this.waves[wave].push({ task, cause });
  }

  /** Runs tasks, and those that they schedule, until none is left or the limit is reached. */
  drain(run: (task: Task, cause: TraceEntry<Job> | null) => void): SettlementLimit<Job> | undefined {
    const { waves } = this;
    if (waves === undefined) return undefined;
    for (let wave = 0; wave < waves.length; wave++) {
      for (const { task, cause } of waves[wave] ?? []) {
        if (++this.ran > this.maxJobs) return this.limitReached(cause);
        run(task, cause);
      }
    }
    this.waves = undefined;
    return undefined;
  }

  private limitReached(last: TraceEntry<Job> | null): SettlementLimit<Job> {
    const chain: Job[] = [];
    for (let entry = last ?? undefined; entry; entry = entry.cause === null ? undefined : this.trace[entry.cause]) {
      chain.push(entry.job);
    }
    const names = chain.map((job) => this.describe(job));
    const length = periodOf(names);
    const shown = names
      .slice(0, Math.min(length, LONGEST_LOOP_SHOWN))
      .reverse()
      .map((name) => (name.length > LONGEST_NAME_SHOWN ? `${name.slice(0, LONGEST_NAME_SHOWN)}…` : name));
    if (length > shown.length) shown.unshift('…');
    const message = `The cascade did not settle in ${this.maxJobs} jobs. It was running: ${shown.join(' → ') || 'its first wave'}.`;
    return { ok: false, code: 'settlement_limit', message, loop: chain.slice(0, length).reverse() };
  }
}

/**
 * The length of the pattern that repeats from the start through at least half of the names, or else of all of them.
 * One name may come up twice in a lap, so the first repeat is not enough.
 */
function periodOf(names: readonly string[]): number {
  // As in Knuth-Morris-Pratt: the longest proper prefix that also ends at each position.
  const borders = [0];
  let period = names.length;
  for (let i = 1; i < names.length; i++) {
    let border = borders[i - 1]!;
    while (border > 0 && names[i] !== names[border]) border = borders[border - 1]!;
    if (names[i] === names[border]) border++;
    borders.push(border);
    if (2 * border > i && 2 * (i + 1) >= names.length) period = i + 1 - border;
  }
  return period;
}

/** Uncut, since long jobs may differ only at their ends. A job that is not JSON is quoted. */
function wholeJson(job: unknown): string {
  try {
    return JSON.stringify(job) ?? quote(job);
  } catch {
    return quote(job);
  }
}

/** A cascade that came to rest. */
export interface Settlement<S, Job> {
  readonly ok: true;
  readonly state: S;
  readonly trace: readonly TraceEntry<Job>[];
}

/**
 * Runs jobs, and the jobs that they cause, until none is left. `run` returns the next state, and may `schedule`
 * jobs for the next wave. A cascade that reaches its limit gives no state, so nothing has changed.
 */
export function settle<S, Job>(
  state: S,
  jobs: readonly Job[],
  run: (state: S, job: Job, schedule: (job: Job) => void) => S,
  options: SettlementOptions<Job> = {},
): Settlement<S, Job> | SettlementLimit<Job> {
  requireKnownKeys(options, ['maxJobs', 'describe'], 'settle');
  const { maxJobs = DEFAULT_MAX_JOBS, describe = wholeJson } = options;
  const worklist = new Worklist<Job, Job>(requireInteger(maxJobs, 1, 'maxJobs'), describe);
  if (!Array.isArray(jobs)) throw mistake(`settle needs a list of jobs, not ${quote(jobs)}.`);
  for (const job of jobs) worklist.schedule(job, null);
  let current = state;
  const limit = worklist.drain((job, cause) => {
    const entry = worklist.record(job, cause);
    const next = run(current, job, (caused) => worklist.schedule(caused, entry));
    if (next === undefined && current !== undefined)
      throw mistake(`the job ${quote(job)} gave no state. Return the next state from the function given to settle.`);
    requireSynchronous(next, 'the function given to settle');
    current = next;
  });
  return limit ?? { ok: true, state: current, trace: worklist.trace };
}
