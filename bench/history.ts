import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  applyDelta,
  at,
  board,
  createMatch,
  type Delta,
  defineGame,
  liveView,
  recheckStream,
  squareLayout,
} from '../dist/index.js';
import { type Arena, arena, stepper } from './arena';
import { clock, duration, heading, ratio, report, stopwatch, time, typical } from './harness';

const march = { type: 'march', seat: 'north' } as const;
const ROUNDS = 75;
const BATCH = 200;

function repeat(times: number, task: () => unknown): void {
  for (let i = 0; i < times; i++) task();
}

/** Undo and recheck use up their input, so each is timed in batches that take turns with a plain step's. */
async function compare(game: Arena, type: 'march' | 'recall'): Promise<void> {
  const action = { type, seat: 'north' } as const;
  const plain = stepper(game, type);
  const lines: string[] = [];
  const match = createMatch(game, { seed: 'bench', keepLines: false, onLine: (line) => lines.push(line) });
  const header = lines[0]!;
  repeat(ROUNDS * BATCH, () => match.dispatch(action));
  const batches = Array.from({ length: ROUNDS }, (_, i) => lines.slice(1 + i * BATCH, 1 + (i + 1) * BATCH).join(''));

  const rounds: number[][] = [];
  function* timed(): Generator<string> {
    yield header;
    for (const batch of batches) {
      const step = clock(plain, BATCH);
      const read = stopwatch();
      yield batch;
      rounds.push([step, read() / BATCH]);
    }
  }
  const verdict = await recheckStream(game, timed());
  if (!('steps' in verdict) || verdict.steps !== ROUNDS * BATCH) throw new Error('The transcript did not hold.');

  const [step, recheck] = typical(rounds);
  ratio('a rechecked step / a plain step', recheck, step, { atMost: 2.5 });

  const recorded = createMatch(game, { seed: 'bench', keepLines: false, onLine: () => {} });
  const takeBack = (): void => {
    if (!recorded.undo().ok) throw new Error('The undo was refused.');
  };
  const tasks = [plain, () => recorded.dispatch(action), takeBack];
  const [stepAgain, dispatch, undo] = typical(
    Array.from({ length: ROUNDS }, () => tasks.map((task) => clock(task, BATCH))),
  );
  ratio('a recorded dispatch / a plain step', dispatch, stepAgain, { atMost: 2.5 });
  ratio('a recorded undo / a plain step', undo, stepAgain, { atMost: 1 });
  ratio('a recorded undo / a recorded dispatch', undo, dispatch, { atMost: 1 });
}

/** Records a match to a file and rechecks it with the command, in a process of its own. */
function runCommand(folder: string, steps: number): { microseconds: number; megabytes: number } {
  const file = join(folder, 'match.jsonl');
  const descriptor = openSync(file, 'w');
  const match = createMatch(arena(100), { keepLines: false, onLine: (line) => writeSync(descriptor, line) });
  repeat(steps, () => match.dispatch(march));
  const digest = match.close();
  closeSync(descriptor);
  return timeCommand(folder, [file, '--digest', digest]);
}

function timeCommand(folder: string, args: string[]): { microseconds: number; megabytes: number } {
  const module = join(folder, 'game.mts');
  writeFileSync(
    module,
    `import { arena } from '${new URL('arena.ts', import.meta.url)}';
     process.on('exit', () => console.error(process.resourceUsage().maxRSS));
     export default arena(100);`,
  );
  const command = [fileURLToPath(new URL('../dist/cli.js', import.meta.url)), 'recheck', module, ...args];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stdout + stderr);
  return { microseconds: (performance.now() - start) * 1000, megabytes: (Number(stderr) * 1024) / 1e6 };
}

/** How many times faster the command rechecks a folder of 1,000 transcripts on two cores than on one. */
function compareCores(folder: string): void {
  const matches = join(folder, 'matches');
  mkdirSync(matches);
  const match = createMatch(arena(100));
  repeat(400, () => match.dispatch(march));
  const text = match.transcript();
  for (let i = 0; i < 1000; i++) writeFileSync(join(matches, `${i}.jsonl`), text);
  const [one, two] = ['1', '2'].map((jobs) => timeCommand(folder, [matches, '--jobs', jobs]).microseconds);
  const target = availableParallelism() > 1 ? { atLeast: 1.7 } : undefined;
  ratio('1,000 transcripts of 400 steps: on one core / on two', one!, two!, target);
}

/** A client's work for one piece's move, on a fogged board where every cell is lit by a piece that stands on it. */
function clientOf(pieces: number): { copying: () => unknown; inPlace: () => unknown } {
  const game = defineGame({
    id: 'crowd',
    version: 1,
    seats: ['north'],
    containers: { field: board(squareLayout({ width: 250, height: 210 }), { fog: { sight: 1 } }) },
    setup(tx) {
      for (let i = 0; i < pieces; i++)
        tx.spawn({ id: `p${i}`, owner: 'north' }, at('field', [i % 250, Math.floor(i / 250)]));
      tx.spawn({ id: 'hero', owner: 'north' }, at('field', [5, 205]));
    },
    actions: { move: (tx, x: number) => tx.move('hero', at('field', [x, 205])) },
  });
  const match = createMatch(game);
  const deltas: Delta[] = [];
  let { view } = match.subscribe('north', (delta) => deltas.push(delta));
  for (const payload of [6, 5]) match.dispatch({ type: 'move', seat: 'north', payload });
  const live = liveView(view);
  let [copied, edited] = [0, 0];
  return {
    copying() {
      view = applyDelta(view, deltas[copied++ & 1]!);
    },
    inPlace: () => live.apply(deltas[edited++ & 1]!),
  };
}

heading("One move's delta on a client");
const [few, many] = [clientOf(100), clientOf(50_000)];
const live = time({ few: few.inPlace, many: many.inPlace });
ratio('liveView: at 50,000 pieces and lit cells / at 100', live.many, live.few, { atMost: 2 });
ratio('applyDelta / liveView, at 50,000', time({ copying: many.copying }).copying, live.many);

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
    compareCores(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
