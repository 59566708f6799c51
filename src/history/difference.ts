import { quote } from '../base/errors';
import { isObject, type Json, own } from '../base/json';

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
export function firstDivergence(
  recorded: unknown,
  replayed: unknown,
  path: readonly (string | number)[] = [],
): Divergence | undefined {
  if (recorded === replayed) return undefined;
  let keys: Iterable<string | number>;
  if (Array.isArray(recorded) && Array.isArray(replayed)) {
    keys = (recorded.length > replayed.length ? recorded : replayed).keys();
  } else if (isObject(recorded) && isObject(replayed)) {
    const names = [...Object.keys(recorded), ...Object.keys(replayed)].sort();
    keys = new Set(path.length === 0 ? [...TELLING_FIELDS, ...names] : names);
  } else {
    return {
      path,
      ...(recorded !== undefined && { recorded: recorded as Json }),
      ...(replayed !== undefined && { replayed: replayed as Json }),
    };
  }
  for (const key of keys) {
    const left = own(recorded as Record<string, unknown>, key as string);
    const right = own(replayed as Record<string, unknown>, key as string);
    const found = left === right ? undefined : firstDivergence(left, right, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

export function describeDivergence({ path, recorded, replayed }: Divergence): string {
  const show = (value: Json | undefined): string => (value === undefined ? 'nothing' : quote(value));
  return `At ${quote(path.join('/'))}, the file has ${show(recorded)} and the replay has ${show(replayed)}.`;
}
