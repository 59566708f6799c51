import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
// By path, since from here 'immer' is boardgame.io's, which is far slower and would flatter every ratio.
import { enablePatches, freeze, Immer } from '../node_modules/immer/dist/immer.mjs';

export { freeze };

/** About how long a task runs before the next has its turn, in microseconds. */
const TURN = 4000;
const FEWEST_ROUNDS = 7;

setFlagsFromString('--expose-gc');
export const collectGarbage: () => void = runInNewContext('gc');

export const median = (values: readonly number[]): number => [...values].sort((a, b) => a - b)[values.length >> 1]!;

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

/** Microseconds per call, over so many calls. */
export function clock(task: () => unknown, calls: number): number {
  const read = stopwatch();
  for (let i = 0; i < calls; i++) task();
  return read() / calls;
}

/**
 * One time for each task, from its time in each round. A machine's pace drifts, so a task is first compared with the
 * others in its own round. The median of those shares is then scaled by the median pace.
 */
export function typical(rounds: readonly (readonly number[])[]): number[] {
  const paces = rounds.map((times) => times.reduce((product, time) => product * time ** (1 / times.length), 1));
  return rounds[0]!.map((_, task) => median(rounds.map((times, i) => times[task]! / paces[i]!)) * median(paces));
}

/** Runs a task until it is compiled, and gives how many calls fill a turn. */
function warmUp(task: () => unknown, microseconds: number): number {
  let calls = 1;
  for (let spent = 0; spent < microseconds; ) {
    const each = clock(task, calls);
    spent += each * calls;
    calls = Math.min(4 * calls, Math.ceil(TURN / each));
  }
  return calls;
}

/** Microseconds per call of each task, collecting its garbage included. They take short turns, for about `ms` each. */
export function time<Name extends string>(
  tasks: Record<Name, () => unknown>,
  { ms = 300 }: { ms?: number } = {},
): Record<Name, number> {
  const entries = Object.entries<() => unknown>(tasks);
  // What setting the scene left behind is no task's garbage.
  collectGarbage();
  const calls = entries.map(([, task]) => warmUp(task, 500 * ms));
  const rounds: number[][] = [];
  for (let spent = 0; rounds.length < FEWEST_ROUNDS || spent < 1000 * ms * entries.length; ) {
    // Turns vary in length, or a collection that comes once a round could keep falling on the same task.
    const times = entries.map(([, task], i) => clock(task, Math.ceil(calls[i]! * (0.5 + Math.random()))));
    spent += times.reduce((sum, each, i) => sum + each * calls[i]!, 0);
    rounds.push(times);
  }
  return Object.fromEntries(typical(rounds).map((each, i) => [entries[i]![0], each])) as Record<Name, number>;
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
