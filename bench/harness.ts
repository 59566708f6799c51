import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
// By path, since from here 'immer' is boardgame.io's, which is far slower and would flatter every ratio.
import { enablePatches, freeze, Immer } from '../node_modules/immer/dist/immer.mjs';

export { freeze };

/** About how long a task runs before the next has its turn, in microseconds, unless one call of some task takes longer. */
const TURN = 4000;
const FEWEST_ROUNDS = 7;
/** The most spells of warming up. */
const MOST_SPELLS = 10;

setFlagsFromString('--expose-gc');
export const collectGarbage: () => void = runInNewContext('gc');

const median = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1]!;

/**
 * Starts a clock, and gives a function that reads it in microseconds. Elapsed time counts other processes, and CPU time
 * counts Node's background threads, so it gives the lesser. CPU time is 0 where its clock is too coarse.
 */
export function stopwatch(): () => number {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  return () => {
    const elapsed = (performance.now() - start) * 1000;
    const { user, system } = process.cpuUsage(cpu);
    return Math.min(elapsed, user + system || Infinity);
  };
}

export function repeat(times: number, task: () => unknown): void {
  for (let i = 0; i < times; i++) task();
}

/** Microseconds per call, over so many calls. */
export function clock(task: () => unknown, calls: number): number {
  const read = stopwatch();
  repeat(calls, task);
  return read() / calls;
}

/** The geometric mean, in which every task counts alike. */
const paceOf = (times: readonly number[]): number => times.reduce((all, time) => all * time ** (1 / times.length), 1);

/**
 * One time for each task, from its time in each round. A machine's pace drifts, so a task is first compared with the
 * others in its own round. The median of those shares is then scaled by the median pace.
 */
export function typical(rounds: readonly (readonly number[])[]): number[] {
  const pace = median(rounds.map(paceOf));
  return rounds[0]!.map((_, task) => pace * median(rounds.map((times) => times[task]! / paceOf(times))));
}

/** Gives a function that has the tasks take turns for about `ms` each, and gives their typical times. */
function relay(tasks: readonly (() => unknown)[]): (ms: number, fewestRounds: number) => number[] {
  const quickest = tasks.map(() => Infinity);
  return (ms, fewestRounds) => {
    const rounds: number[][] = [];
    let left = 1000 * ms * tasks.length;
    const turn = (task: () => unknown, i: number): number => {
      // Turns vary in length, or a collection that comes once a round could keep falling on the same task.
      const length = Math.max(TURN, ...quickest.filter(Number.isFinite)) * (0.5 + Math.random());
      const calls = Math.max(1, Math.round(length / quickest[i]!));
      const each = clock(task, calls);
      quickest[i] = Math.min(quickest[i]!, each);
      left -= each * calls;
      return each;
    };
    while (left > 0 || rounds.length < fewestRounds) rounds.push(tasks.map(turn));
    return typical(rounds);
  };
}

/** Microseconds per call of each task, collecting its garbage included. They are timed for about `ms` each. */
export function time<Name extends string>(
  tasks: Record<Name, () => unknown>,
  { ms = 300 }: { ms?: number } = {},
): Record<Name, number> {
  const run = relay(Object.values(tasks));
  // What setting the scene left behind is no task's garbage.
  collectGarbage();
  // Code is compiled bit by bit as it runs, so timing waits until no task is getting quicker.
  for (let spell = 0, before = run(ms / 3, 1); spell < MOST_SPELLS; spell++) {
    const after = run(ms / 3, 1);
    if (after.every((each, i) => each > 0.93 * before[i]!)) break;
    before = after;
  }
  const times = run(ms, FEWEST_ROUNDS);
  return Object.fromEntries(Object.keys(tasks).map((name, i) => [name, times[i]])) as Record<Name, number>;
}

/** The yardstick: a bare `produceWithPatches` that edits one row in each of two paged tables. */
export function bareProducer(): () => unknown {
  enablePatches();
  const immer = new Immer();
  const table = () => [Array.from({ length: 128 }, () => ({ cell: 0 }))];
  let state = freeze({ places: table(), cells: table() }, true);
  let turn = 0;
  return () => {
    turn++;
    [state] = immer.produceWithPatches(state, (draft) => {
      draft.places[0]![5] = { cell: turn };
      draft.cells[0]![9] = { cell: turn };
    });
  };
}

export function heading(title: string): void {
  console.log(`\n${title}`);
}

export function duration(microseconds: number): string {
  if (microseconds >= 1000) return `${(microseconds / 1000).toFixed(microseconds >= 100_000 ? 0 : 1)} ms`;
  return `${microseconds.toFixed(microseconds >= 100 ? 0 : microseconds >= 1 ? 1 : 2)} µs`;
}

export interface Target {
  atMost?: number;
  atLeast?: number;
  /** Why no fair change can reach it. A miss is then printed with this reason, and does not fail the run. */
  outOfReach?: string;
}

/** Prints one figure and whether it reaches its target. A miss sets the exit code. */
export function report(
  label: string,
  value: number,
  unit: string,
  { atMost, atLeast, outOfReach }: Target = {},
  detail = '',
): void {
  const reached = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined ? `≥ ${atLeast}` : undefined;
  const verdict = target === undefined ? '' : `${reached ? 'ok' : 'MISS'} (${target})`;
  const figure = `${value.toFixed(value >= 100 ? 0 : value >= 0.1 ? 2 : 4)}${unit}`;
  console.log(`  ${label.padEnd(68)}${figure.padStart(10)}  ${verdict.padEnd(15)}${detail}`);
  if (reached) return;
  if (outOfReach === undefined) process.exitCode = 1;
  else console.log(`    Not enforced: ${outOfReach}`);
}

/** Prints the ratio of two times. */
export function ratio(label: string, over: number, under: number, target?: Target): void {
  report(label, over / under, '×', target, `${duration(over)} / ${duration(under)}`);
}
