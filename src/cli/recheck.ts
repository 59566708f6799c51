import { parseArgs } from 'node:util';
import { printable, type Refusal, refusal } from '../base/errors';
import type { Game } from '../game/game';
import { recheckStream } from '../history/recheck';
import { isFault } from '../history/verdict';
import { loadGame } from './load-game';
import { readWithProgress } from './progress';
import { exitCodeOf, HOLDS, messageOf } from './usage';

interface Demands {
  readonly unclosed?: boolean;
  readonly digest?: string;
}

type Report =
  { readonly ok: true; readonly steps: number; readonly digest: string; readonly closed: boolean } | Refusal;

/** `waygate recheck`. Every file is checked, and the worst exit code is the command's. */
export async function recheck(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean' }, unclosed: { type: 'boolean' }, digest: { type: 'string' } },
  });
  const [module, ...files] = positionals;
  if (module === undefined || files.length === 0) {
    throw new Error('recheck needs a game module and at least one transcript. See "waygate --help".');
  }
  if (values.digest !== undefined && !/^[0-9a-f]{64}$/i.test(values.digest)) {
    throw new Error('--digest takes the 64 hex digits that a recheck or match.close() gave.');
  }
  const game = await loadGame(module);
  let worst = HOLDS;
  for (const file of files) {
    const report = await check(game, file, values);
    // In JSON too, what `printable` writes is an escape for the same character.
    console.log(printable(values.json ? JSON.stringify({ file, ...report }) : `${file}: ${describe(report)}`));
    if (!report.ok) worst = Math.max(worst, exitCodeOf(report.code));
  }
  return worst;
}

async function check(game: Game, file: string, demands: Demands): Promise<Report> {
  const verdict = await recheckStream(game, readWithProgress(file)).catch(messageOf);
  if (typeof verdict === 'string') return refusal('unreadable', verdict);
  if (isFault(verdict)) return verdict;
  const { state: _, ...summary } = verdict;
  if (!summary.ok && !(summary.code === 'unclosed' && demands.unclosed)) return summary;
  const { steps, digest } = summary;
  if (demands.digest !== undefined && demands.digest.toLowerCase() !== digest) {
    return { ...refusal('wrong_digest', `Its lines hold, but its digest is ${digest}.`), ...{ steps, digest } };
  }
  return { ok: true, steps, digest, closed: summary.ok };
}

function describe(report: Report): string {
  if (!report.ok) return `${report.code}. ${report.message}`;
  const { steps, closed, digest } = report;
  return `holds${closed ? '' : ' so far'}, ${steps} ${steps === 1 ? 'step' : 'steps'}, digest ${digest}`;
}
