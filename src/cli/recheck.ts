import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { printable, quote } from '../base/errors';
import { findTranscripts } from './find-transcripts';
import type { Report } from './recheck-file';
import { helpRecheck, recheckAll } from './recheck-threads';
import { exitCodeOf, HOLDS } from './usage';

/** `waygate recheck`. Every file is checked, and the worst exit code is the command's. */
export async function recheck(args: string[]): Promise<number> {
  if (!isMainThread) return helpRecheck().then(() => HOLDS);
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      unclosed: { type: 'boolean' },
      digest: { type: 'string' },
      key: { type: 'string' },
      jobs: { type: 'string' },
    },
  });
  const [module, ...names] = positionals;
  const { json, jobs = `${availableParallelism()}`, ...demands } = values;
  if (module === undefined || names.length === 0) {
    throw new Error('recheck needs a game module and at least one transcript. See "waygate --help".');
  }
  if (values.digest !== undefined && !/^[0-9a-f]{64}$/i.test(values.digest)) {
    throw new Error('--digest takes the 64 hex digits that a recheck or match.close() gave.');
  }
  if (values.key !== undefined && !/^[0-9a-f]{64}$/i.test(values.key)) {
    throw new Error("--key takes the 64 hex digits of a host's public key.");
  }
  if (!/^[1-9]\d{0,2}$/.test(jobs)) throw new Error(`--jobs takes a number from 1 to 999, not ${quote(jobs)}.`);
  let worst = HOLDS;
  for await (const [file, report] of recheckAll(module, names.flatMap(findTranscripts), demands, Number(jobs))) {
    // In JSON too, what `printable` writes is an escape for the same character.
    console.log(printable(json ? JSON.stringify({ file, ...report }) : `${file}: ${describe(report)}`));
    if (!report.ok) worst = Math.max(worst, exitCodeOf(report.code));
  }
  return worst;
}

function describe(report: Report): string {
  if (!report.ok) return `${report.code}. ${report.message}`;
  const { steps, closed, signed, digest, fromPosition } = report;
  const continued = fromPosition?.continues === undefined ? '' : ` that continues ${fromPosition.continues}`;
  const origin = fromPosition ? ` from a position${continued}` : '';
  return `holds${closed ? '' : ' so far'}, ${steps} ${steps === 1 ? 'step' : 'steps'}${origin}, digest ${digest}${signed ? ', fairly seeded and signed' : ''}`;
}
