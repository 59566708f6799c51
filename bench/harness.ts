import { Bench } from 'tinybench';
// By path, since from here 'immer' is boardgame.io's, which is far slower and would flatter every ratio.
import { enablePatches, freeze, Immer } from '../node_modules/immer/dist/immer.mjs';

export { freeze };

const ROUNDS = 9;

/**
 * Microseconds per call of each task. The tasks take turns for several rounds and each keeps its best round's median,
 * so that a slow moment of the machine does not fall on one side of a ratio. `ms` is a task's time over all rounds.
 * Give tasks of under 50 µs a `batch`.
 */
export function time<Name extends string>(
  tasks: Record<Name, () => unknown>,
  { batch = 1, ms = 450 }: { batch?: number; ms?: number } = {},
): Record<Name, number> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < ROUNDS; round++) {
    const bench = new Bench({
      time: ms / ROUNDS,
      iterations: 3,
      warmup: round === 0,
      warmupTime: ms / 3,
      warmupIterations: 1,
      throws: true,
    });
    for (const [name, task] of Object.entries<() => unknown>(tasks)) {
      bench.add(
        name,
        () => {
          for (let i = 0; i < batch; i++) task();
        },
        { async: false },
      );
    }
    for (const { name, result } of bench.runSync()) {
      if (result.state !== 'completed') throw new Error(`${name} did not complete`);
      best[name as Name] = Math.min(best[name as Name] ?? Infinity, (result.latency.p50 * 1000) / batch);
    }
  }
  return best;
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
}

/** Prints one figure and whether it reaches its target. A miss sets the exit code. */
export function report(
  label: string,
  value: number,
  unit: string,
  { atMost, atLeast }: Target = {},
  detail = '',
): void {
  const reached = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const target = atMost !== undefined ? `≤ ${atMost}` : atLeast !== undefined ? `≥ ${atLeast}` : undefined;
  const verdict = target === undefined ? '' : `${reached ? 'ok' : 'MISS'} (${target})`;
  const figure = `${value.toFixed(value >= 100 ? 0 : value >= 0.1 ? 2 : 4)}${unit}`;
  console.log(`  ${label.padEnd(68)}${figure.padStart(10)}  ${verdict.padEnd(15)}${detail}`);
  if (!reached) process.exitCode = 1;
}

/** Prints the ratio of two times. */
export function ratio(label: string, over: number, under: number, target?: Target): void {
  report(label, over / under, '×', target, `${duration(over)} / ${duration(under)}`);
}
