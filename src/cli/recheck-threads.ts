import { EventEmitter, once } from 'node:events';
import { realpathSync } from 'node:fs';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Game } from '../game/game';
import { loadGame } from './load-game';
import { type Demands, type Report, recheckFile } from './recheck-file';

/** What every thread is given. */
interface Workload {
  readonly module: string;
  readonly files: readonly string[];
  readonly demands: Demands;
  /** The index of the next file that no thread has taken, in memory that they share. */
  readonly next: Int32Array;
}

type Done = readonly [index: number, report: Report];

/** Rechecks files on up to `jobs` threads, this one among them, and gives their reports in the order of the files. */
export async function* recheckAll(
  module: string,
  files: readonly string[],
  demands: Demands,
  jobs: number,
): AsyncGenerator<readonly [file: string, report: Report]> {
  const batch: Workload = { module, files, demands, next: new Int32Array(new SharedArrayBuffer(4)) };
  const reports = new Map<number, Report>();
  let running = 0;
  const news = new EventEmitter();
  for (; running < Math.min(jobs, files.length) - 1; running++) {
    startThread(batch)
      .on('message', ([index, report]: Done) => {
        reports.set(index, report);
        news.emit('change');
      })
      .on('exit', () => {
        running--;
        news.emit('change');
      });
  }

  const game = await loadGame(module);
  for (const [index, file] of files.entries()) {
    while (!reports.has(index)) {
      const done = await takeNext(game, batch);
      if (done) reports.set(...done);
      else if (reports.has(index)) break;
      else if (running > 0) await once(news, 'change');
      // The thread that took this file has died.
      else reports.set(index, await recheckFile(game, file, demands));
    }
    yield [file, reports.get(index)!];
    reports.delete(index);
  }
}

/** A thread runs the command again, which then calls `helpRecheck`. What it prints or throws, the main thread does too. */
function startThread(batch: Workload): Worker {
  const options = { argv: ['recheck'], workerData: batch, stdout: true, stderr: true };
  const thread = new Worker(realpathSync(process.argv[1]!), options);
  thread.stdout.resume();
  thread.stderr.resume();
  return thread.on('error', () => {});
}

/** The whole work of a thread that `recheckAll` has started. */
export async function helpRecheck(): Promise<void> {
  const batch = workerData as Workload;
  const game = await loadGame(batch.module);
  for (let done = await takeNext(game, batch); done; done = await takeNext(game, batch)) parentPort!.postMessage(done);
}

async function takeNext(game: Game, { files, demands, next }: Workload): Promise<Done | undefined> {
  const index = Atomics.add(next, 0, 1);
  return index < files.length ? [index, await recheckFile(game, files[index]!, demands)] : undefined;
}
