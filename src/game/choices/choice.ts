import { mistake, quote, requireInteger } from '../../base/errors';
import { frozenJson, type Json, put } from '../../base/json';
import { frozenPlace, isLocation, type LocationRef, placeKey } from '../../space/location';
import type { Choice, Chosen, Depending } from '../api/offers';
import type { Seen } from '../api/reader';

type Listed = Extract<Choice, { options: unknown }>;
export type Many = Extract<Choice, { kind: 'many' }>;

function workedOut<Value>(value: Depending<Value>, seen: Seen, chosen: Chosen): Value {
  return typeof value === 'function' ? (value as (seen: Seen, chosen: Chosen) => Value)(seen, chosen) : value;
}

/** A payload so far, with one more choice made. This is quicker than a computed key. */
export function withChoice(chosen: Chosen, name: string, value: unknown): Chosen {
  const next: Record<string, unknown> = { ...chosen };
  put(next, name, value);
  return next as Chosen;
}

/** A choice's options as the author gave them. */
export function givenOptions({ name, options }: Listed, seen: Seen, chosen: Chosen): readonly unknown[] {
  const given = workedOut(options, seen, chosen);
  if (Array.isArray(given)) return given;
  if (typeof given === 'object' && given?.[Symbol.iterator]) return [...given];
  throw mistake(`the options of ${quote(name)} are ${quote(given)}. Return a list.`);
}

/** A choice's options as a payload would hold them, each once. */
export function optionsOf(choice: Listed, seen: Seen, chosen: Chosen): Json[] {
  const options = new Map<unknown, Json>();
  for (const given of givenOptions(choice, seen, chosen)) {
    const option = asOption(choice, given);
    options.set(keyOf(option), option);
  }
  return [...options.values()];
}

export function asOption({ name }: Listed, given: unknown): Json {
  if (typeof given === 'string') return given;
  return isBareLocation(given) ? frozenPlace(given) : (frozenJson(given, `an option of ${quote(name)}`) as Json);
}

/** Most options that are not ids are locations, and those can be copied and compared in a third of the time. */
function isBareLocation(value: unknown): value is LocationRef {
  return isLocation(value) && Object.getPrototypeOf(value) === Object.prototype && Object.keys(value).length === 2;
}

/** Equal for equal values whose keys are sorted. */
export function keyOf(option: Json): string | number {
  if (typeof option === 'number') return option;
  return isBareLocation(option) ? placeKey(option) : JSON.stringify(option);
}

export function countOf({ name, min, max }: Many, seen: Seen, chosen: Chosen): { min: number; max: number } {
  const most = workedOut(max, seen, chosen);
  return {
    min: requireInteger(workedOut(min, seen, chosen), 0, `min of ${quote(name)}`),
    max: most === Infinity ? most : requireInteger(most, 0, `max of ${quote(name)}`),
  };
}

/** The positions of the picks among the options, ascending. Undefined unless they are distinct options. */
export function positionsOf(picks: unknown, options: readonly Json[]): number[] | undefined {
  if (!Array.isArray(picks) || picks.length > options.length) return undefined;
  const keys = new Set(picks.map(keyOf));
  const positions = options.flatMap((option, position) => (keys.has(keyOf(option)) ? [position] : []));
  return positions.length === picks.length ? positions : undefined;
}

/** Every way to add `count` of the positions in `free` to those picked, ascending, one at a time. */
export function* combinations(
  picked: readonly number[],
  free: readonly number[],
  count: number,
  from = 0,
): Generator<number[]> {
  if (count === 0) yield picked.toSorted((a, b) => a - b);
  else
    for (let i = from; i <= free.length - count; i++)
      yield* combinations([...picked, free[i]!], free, count - 1, i + 1);
}
