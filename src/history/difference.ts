import { firstDifference } from '../base/difference';
import { quote } from '../base/errors';
import type { Json } from '../base/json';

/** Where a recorded state and a replayed one part. A value is left out if that side has none. */
export interface Divergence {
  /** Keys from the root of the state. */
  readonly path: readonly (string | number)[];
  readonly recorded?: Json;
  readonly replayed?: Json;
}

/** The fields that an author knows come before the tables that follow from them. */
const TELLING_FIELDS = ['outcome', 'turn', 'vars', 'seatVars', 'secrets', 'resources', 'entities', 'spots'];

/** The first place at which two states differ. Shared parts are not walked. */
export function firstDivergence(recordedState: unknown, replayedState: unknown): Divergence | undefined {
  const found = firstDifference(recordedState, replayedState, { first: TELLING_FIELDS });
  if (!found) return undefined;
  const [recorded, replayed] = found.values as readonly (Json | undefined)[];
  return { path: found.path, ...(recorded !== undefined && { recorded }), ...(replayed !== undefined && { replayed }) };
}

export function describeDivergence({ path, recorded, replayed }: Divergence): string {
  const show = (value: Json | undefined): string => (value === undefined ? 'nothing' : quote(value));
  return `At ${quote(path.join('/'))}, the file has ${show(recorded)} and the replay has ${show(replayed)}.`;
}
