import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMatch, recheckStream } from '../dist/index.js';
import { type Arena, arena, stepper } from './arena';
import { duration, heading, ratio, report } from './harness';

const march = { type: 'march', seat: 'north' } as const;
const ROUNDS = 75;
const BATCH = 200;

function repeat(times: number, task: () => unknown): void {
  for (let i = 0; i < times; i++) task();
}

/** Microseconds per step of a batch. */
function perStep(task: () => unknown): number {
  const start = performance.now();
  repeat(BATCH, task);
  return ((performance.now() - start) * 1000) / BATCH;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]!;

/** Undo and recheck use up their input, so each is timed in batches that take turns with a plain step's. */
async function compare(game: Arena, type: 'march' | 'recall'): Promise<void> {
  const action = { type, seat: 'north' } as const;
  const plain = stepper(game, type);
  const lines: string[] = [];
  const match = createMatch(game, { seed: 'bench', keepLines: false, onLine: (line) => lines.push(line) });
  const header = lines[0]!;
  repeat(ROUNDS * BATCH, () => match.dispatch(action));
  const batches = Array.from({ length: ROUNDS }, (_, i) => lines.slice(1 + i * BATCH, 1 + (i + 1) * BATCH).join(''));

  const [steps, rechecks, undos]: [number[], number[], number[]] = [[], [], []];
  function* timed(): Generator<string> {
    yield header;
    for (const batch of batches) {
      steps.push(perStep(plain));
      const start = performance.now();
      yield batch;
      rechecks.push(((performance.now() - start) * 1000) / BATCH);
    }
  }
  const verdict = await recheckStream(game, timed());
  if (!('steps' in verdict) || verdict.steps !== ROUNDS * BATCH) throw new Error('The transcript did not hold.');

  const recorded = createMatch(game, { seed: 'bench', keepLines: false, onLine: () => {} });
  ratio('a rechecked step / a plain step', median(rechecks), median(steps), { atMost: 2.5 });

  const [stepsAgain, dispatches]: [number[], number[]] = [[], []];
  repeat(ROUNDS, () => {
    stepsAgain.push(perStep(plain));
    dispatches.push(perStep(() => recorded.dispatch(action)));
    undos.push(
      perStep(() => {
        if (!recorded.undo().ok) throw new Error('The undo was refused.');
      }),
    );
  });
  ratio('a recorded dispatch / a plain step', median(dispatches), median(stepsAgain), { atMost: 2.5 });
  ratio('a recorded undo / a plain step', median(undos), median(stepsAgain), { atMost: 1 });
  ratio('a recorded undo / a recorded dispatch', median(undos), median(dispatches), { atMost: 1 });
}

/** Records a match to a file and rechecks it with the command, in a process of its own. */
function runCommand(folder: string, steps: number): { microseconds: number; megabytes: number } {
  const [file, module] = [join(folder, 'match.jsonl'), join(folder, 'game.mts')];
  const descriptor = openSync(file, 'w');
  const match = createMatch(arena(100), { keepLines: false, onLine: (line) => writeSync(descriptor, line) });
  repeat(steps, () => match.dispatch(march));
  const digest = match.close();
  closeSync(descriptor);
  writeFileSync(
    module,
    `import { arena } from '${new URL('arena.ts', import.meta.url)}';
     process.on('exit', () => console.error(process.resourceUsage().maxRSS));
     export default arena(100);`,
  );
  const command = [fileURLToPath(new URL('../dist/cli.js', import.meta.url)), 'recheck', module, file];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [...command, '--digest', digest], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stdout + stderr);
  return { microseconds: (performance.now() - start) * 1000, megabytes: (Number(stderr) * 1024) / 1e6 };
}

for (const size of [100, 100_000]) {
  const game = arena(size);
  heading(`History at ${size.toLocaleString('en')} entities: a move through a portal`);
  await compare(game, 'march');
  heading(`History at ${size.toLocaleString('en')} entities: board to hand and back`);
  await compare(game, 'recall');
}

if (!process.argv.includes('--quick')) {
  heading('The recheck command');
  const folder = mkdtempSync(join(tmpdir(), 'waygate-bench-'));
  try {
    const short = runCommand(folder, 100_000);
    const long = runCommand(folder, 1_000_000);
    ratio('per step, at 1,000,000 steps / at 100,000', long.microseconds / 1e6, short.microseconds / 1e5, {
      atMost: 1.5,
    });
    report(
      'peak memory at 1,000,000 steps',
      long.megabytes,
      ' MB',
      { atMost: 300 },
      `in ${duration(long.microseconds)}`,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
