import assert from 'node:assert/strict';
import { collectGarbage, stopwatch } from '../harness';
import type { Query } from './maps';

export interface Runner<Result = unknown> {
  name: string;
  search(query: Query): Result;
  /** The length or cost of a result. Not timed. */
  measure(result: Result, query: Query): number;
  /** Undoes what a search left behind, without which the next one goes wrong. */
  reset?(): void;
}

export interface Finish {
  name: string;
  /** Microseconds per query. */
  time: number;
  /** The same, were `reset` free. */
  searchTime: number;
}

export function assertLength(runner: Runner, query: Query, found: number, expected: number): void {
  const message = `${runner.name} gives ${found} for ${JSON.stringify(query)}, not ${expected}`;
  assert.ok(Math.abs(found - expected) < 0.01, message);
}

/** A stopwatch for searches that take little longer than reading the CPU's clock does. */
export function lightStopwatch(): () => number {
  const start = performance.now();
  return () => (performance.now() - start) * 1000;
}

/**
 * Times everyone on the same queries, in turns, keeping each runner's best time for each query. Every answer is
 * checked, against the published length or else against the first answer. Building a map is not timed. Wiping it
 * after a search is, as the others do that inside their searches; it is clocked apart. Peers come back fastest first.
 */
export function race(ours: Runner[], peers: Runner[], queries: Query[], rounds: number, start = stopwatch) {
  const lengths = queries.map((query) => query.length);
  const untimed = () => queries.map(() => Infinity);
  const best = new Map([...ours, ...peers].map((runner) => [runner, { whole: untimed(), search: untimed() }]));
  const mean = (times: number[]) => times.reduce((sum, time) => sum + time) / times.length;
  const timeOf = (runner: Runner) => mean(best.get(runner)!.whole);

  collectGarbage();
  let running = peers;
  for (let round = 1; round <= rounds; round++) {
    for (const runner of [...ours, ...running]) {
      const { whole, search } = best.get(runner)!;
      queries.forEach((query, i) => {
        const read = start();
        const result = runner.search(query);
        const searched = read();
        runner.reset?.();
        whole[i] = Math.min(whole[i], runner.reset ? read() : searched);
        search[i] = Math.min(search[i], searched);
        const length = runner.measure(result, query);
        lengths[i] ??= length;
        assertLength(runner, query, length, lengths[i]);
      });
    }
    // Once warm, a peer that is far behind the others only makes the run longer.
    const fastest = Math.min(...running.map(timeOf));
    if (round >= rounds / 5) running = running.filter((peer) => timeOf(peer) < 3 * fastest);
  }
  const finish = (runner: Runner): Finish => ({
    name: runner.name,
    time: timeOf(runner),
    searchTime: mean(best.get(runner)!.search),
  });
  return { ours: ours.map(finish), peers: peers.map(finish).sort((a, b) => a.time - b.time) };
}
