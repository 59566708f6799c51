// The recheck command, in a process of its own.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { createMatch } from '../dist/index.js';
import { arena } from './arena';
import { duration, heading, ratio, repeat, report, typical } from './harness';

const ROUNDS = 5;
const march = { type: 'march', seat: 'north' } as const;

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'waygate-bench-'));
const module = join(folder, 'game.mjs');

/** The game as JavaScript, so that compiling it is not timed. It prints what its process has used. */
function writeModule(): void {
  const contents = `import { arena } from './arena';
    process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));
    export default arena(100);`;
  buildSync({
    stdin: { contents, resolveDir: here('.') },
    outfile: module,
    bundle: true,
    format: 'esm',
    logLevel: 'error',
  });
}

/** Times are in microseconds. */
function recheck(...args: string[]): { elapsed: number; cpu: number; megabytes: number } {
  const start = performance.now();
  const command = [here('../dist/cli.js'), 'recheck', module, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const elapsed = (performance.now() - start) * 1000;
  if (status !== 0) throw new Error(stdout + stderr);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(stderr);
  return { elapsed, cpu: userCPUTime + systemCPUTime, megabytes: (maxRSS * 1024) / 1e6 };
}

function recheckOneMatch(steps: number): ReturnType<typeof recheck> {
  const file = join(folder, 'match.jsonl');
  const descriptor = openSync(file, 'w');
  const match = createMatch(arena(100), { keepLines: false, onLine: (line) => writeSync(descriptor, line) });
  repeat(steps, () => match.dispatch(march));
  const digest = match.close();
  closeSync(descriptor);
  return recheck(file, '--digest', digest);
}

function compareLengths(): void {
  const [short, long] = [recheckOneMatch(100_000), recheckOneMatch(1_000_000)];
  heading('The recheck command: one long match');
  ratio('per step, at 1,000,000 steps / at 100,000', long.elapsed / 1e6, short.elapsed / 1e5, { atMost: 1.5 });
  report('peak memory at 1,000,000 steps', long.megabytes, ' MB', { atMost: 300 }, `in ${duration(long.elapsed)}`);
}

function compareCores(): void {
  const matches = join(folder, 'matches');
  mkdirSync(matches);
  const match = createMatch(arena(100));
  repeat(400, () => match.dispatch(march));
  const text = match.transcript();
  for (let i = 0; i < 1000; i++) writeFileSync(join(matches, `${i}.jsonl`), text);
  // Node compiles and collects on a second core even for one job, so the time on one core is that job's CPU time.
  const rounds = Array.from({ length: ROUNDS }, () => {
    const { cpu, elapsed } = recheck(matches, '--jobs', '1');
    return [cpu, elapsed, recheck(matches, '--jobs', '2').elapsed];
  });
  const [oneCore, oneJob, twoJobs] = typical(rounds);
  heading('The recheck command: 1,000 transcripts of 400 steps');
  ratio('on one core / on two', oneCore!, twoJobs!, availableParallelism() > 1 ? { atLeast: 1.7 } : undefined);
  ratio('one job, with both cores to itself / two jobs', oneJob!, twoJobs!);
}

try {
  writeModule();
  compareLengths();
  compareCores();
} finally {
  rmSync(folder, { recursive: true });
}
