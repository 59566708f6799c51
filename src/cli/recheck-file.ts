import { messageOf, type Refusal, refusal } from '../base/errors';
import { recheckSealed } from '../client/fairness';
import type { Game } from '../game/game';
import { recheckStream } from '../history/recheck';

import { readWithProgress } from './progress';

/** What the command's options ask of each transcript. It is plain data, since other threads are sent it. */
export interface Demands {
  readonly unclosed?: boolean;
  readonly digest?: string;
  /** The public key of the host that must have sealed it. */
  readonly key?: string;
}

export type Report =
  | {
      readonly ok: true;
      readonly steps: number;
      readonly digest: string;
      readonly closed: boolean;
      readonly signed?: true;
      readonly fromPosition?: { readonly continues?: string };
    }
  | Refusal;

/** Rechecks one file, and then holds it to the demands. */
export async function recheckFile(game: Game, file: string, demands: Demands): Promise<Report> {
  const { key } = demands;
  const chunks = readWithProgress(file);
  const reading = key === undefined ? recheckStream(game, chunks) : recheckSealed(game, chunks, key);
  const verdict = await reading.catch(messageOf);
  if (typeof verdict === 'string') return refusal('unreadable', verdict);
  if (!('state' in verdict)) return verdict;
  const { state: _, hosted: __, ...summary } = verdict;
  if (!summary.ok && !(summary.code === 'unclosed' && demands.unclosed)) return summary;
  const { steps, digest, fromPosition } = summary;
  if (demands.digest !== undefined && demands.digest.toLowerCase() !== digest) {
    return { ...refusal('wrong_digest', `Its lines hold, but its digest is ${digest}.`), ...{ steps, digest } };
  }
  return { ok: true, steps, digest, closed: summary.ok, fromPosition, ...(key !== undefined && { signed: true }) };
}
