import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, printable } from '../base/errors';
import type { Game } from '../game/game';
import { replayPage } from '../pages/replay/page';
import { gameIn } from '../pages/table/local/game-module';
import { playtest as playGames } from '../testing/playtest/playtest';
import type { PlaytestFault, PlaytestOptions } from '../testing/playtest/types';
import { loadModule } from './load-game';
import { describeReport, type SavedFault } from './playtest-report';
import { ProgressLine } from './progress';
import { DIFFERS, HOLDS } from './usage';

const TEXT = { type: 'string' } as const;
const FLAG = { type: 'boolean' } as const;

/** `waygate playtest`. The module may export `playtestOptions`, for what a flag cannot say. */
export async function playtest(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      games: TEXT,
      seed: TEXT,
      seats: TEXT,
      options: TEXT,
      'max-steps': TEXT,
      bots: FLAG,
      iterations: TEXT,
      out: TEXT,
      json: FLAG,
    },
  });
  const [path] = positionals;
  if (path === undefined || positionals.length > 1)
    throw new Error('playtest needs one game module. See "waygate --help".');
  const count = (flag: 'games' | 'seats' | 'max-steps' | 'iterations'): number | undefined => {
    if (values[flag] === undefined || /^[1-9]\d*$/.test(values[flag]))
      return values[flag] === undefined ? undefined : Number(values[flag]);
    throw new Error(`--${flag} takes a whole number, 1 or more.`);
  };
  const flags = {
    games: count('games'),
    seed: values.seed,
    seats: count('seats'),
    options: values.options === undefined ? undefined : parseOptions(values.options),
    maxSteps: count('max-steps'),
    bots: count('iterations') ?? values.bots,
  };

  const exports = await loadModule(path);
  const game = gameIn(exports, path);
  const progress = new ProgressLine();
  const options: PlaytestOptions = {
    // The exports of a CommonJS module arrive as its default export.
    ...(exports.playtestOptions ?? (exports.default as typeof exports | undefined)?.playtestOptions ?? {}),
    ...Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined)),
    onProgress: (played, total) => progress.show(() => `Playing: ${played} of ${total} games`),
  };
  const report = playGames(game, options);
  progress.wipe();

  const folder = values.out ?? 'playtest';
  const faults = await Promise.all(
    report.faults.map((fault, i) => save(game, fault, folder, `${i + 1}-${fault.kind}`)),
  );
  const lines = values.json ? [JSON.stringify({ ...report, faults })] : describeReport(report, faults, options);
  for (const line of lines) console.log(printable(line));
  return report.ok ? HOLDS : DIFFERS;
}

function parseOptions(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`--options takes JSON, such as '{"rounds":5}': ${messageOf(error)}`);
  }
}

/** Writes a fault's transcript and its replay page, and gives the fault with their paths. */
async function save(
  game: Game,
  { transcript, ...fault }: PlaytestFault,
  folder: string,
  name: string,
): Promise<SavedFault> {
  if (transcript === null) return { ...fault, transcript, page: null };
  const path = join(folder, `${game.id.replace(/[^\w-]/g, '_')}-${name}`);
  const page = replayPage(game, transcript);
  await mkdir(folder, { recursive: true });
  await writeFile(`${path}.jsonl`, transcript);
  if (page.ok) await writeFile(`${path}.html`, page.html);
  return { ...fault, transcript: `${path}.jsonl`, page: page.ok ? `${path}.html` : null };
}
