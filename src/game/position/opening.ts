import { mistake, quote } from '../../base/errors';
import { frozenJson } from '../../base/json';
import { parseWith } from '../compile/checks';
import type { Rulebook } from '../compile/rulebook';
import { expectSomeOf, expectThat } from './paths';

/** The seats in play, in the game's own order, from a count or from names. */
export function readSeats({ schema, minSeats }: Rulebook, seats: unknown, path: string): readonly string[] {
  const { names } = schema.seats;
  if (seats === undefined) return names;
  const isList = Array.isArray(seats);
  if (isList) expectSomeOf(seats, path, names);
  const count = (isList ? seats.length : seats) as number;
  const range = minSeats < names.length ? `${minSeats} to ${names.length}` : minSeats;
  expectThat(Number.isInteger(count) && count >= minSeats && count <= names.length, seats, path, `${range} seats`);
  return names.filter((name, i) => (isList ? seats.includes(name) : i < count));
}

/** A state lists its seats only if some are missing. */
export function storedSeats({ schema }: Rulebook, seats: readonly string[]): readonly string[] | undefined {
  return seats.length < schema.seats.names.length ? seats : undefined;
}

/** What `setup` is given. With no options, the schema is asked about `{}`, so that its defaults apply. */
export function readOptions({ optionsSchema }: Rulebook, options: unknown): unknown {
  if (optionsSchema === undefined) {
    if (options === undefined) return undefined;
    throw mistake(`this game takes no options, and was given ${quote(options)}. Add a schema to its definition.`);
  }
  const parsed = parseWith(optionsSchema, options === undefined ? {} : frozenJson(options, 'options'), 'options');
  if ('problem' in parsed) throw mistake(parsed.problem);
  return parsed.value;
}
