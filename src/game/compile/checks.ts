import type { StandardSchemaV1 } from '@standard-schema/spec';
import { mistake, printable, quote } from '../../base/errors';
import { isObject, sortedEntries } from '../../base/json';
import { isReservedKey } from '../../base/patches';
import { parseGarrisonId } from '../../rules/garrison';
import {
  describePlace,
  frozenPlace,
  isPlace,
  type LocationRef,
  malformedPlace,
  type Place,
} from '../../space/location';
import { BLANK } from '../../world/blank';
import { fieldProblem } from '../../world/entity';
import type { Catalogue } from './catalogue';

/** The entries of an optional part of a definition, in code-unit order. */
export function entriesOf<T>(record: Readonly<Record<string, T>> | undefined, what: string): [string, T][] {
  if (record !== undefined && !isObject(record)) throw mistake(`${what} must be an object, not ${quote(record)}.`);
  return sortedEntries(record);
}

export function listOf<T>(list: readonly T[] | undefined, what: string): readonly T[] {
  if (list !== undefined && !Array.isArray(list)) throw mistake(`${what} must be a list, not ${quote(list)}.`);
  return list ?? [];
}

/** Checks the name of a seat, variable or resource. These become keys in state. */
export function requireName(name: unknown, what: string): void {
  if (typeof name !== 'string' || name === '' || isReservedKey(name)) {
    throw mistake(`${quote(name)} cannot be the name of ${what}. Choose another.`);
  }
}

/** Throws unless each of the keys is a `type` or, if optional, left out. */
export function requireTypes(
  owner: object,
  type: 'function' | 'boolean',
  keys: readonly string[],
  what: string,
  optional = true,
): void {
  for (const key of keys) {
    const value = (owner as Record<string, unknown>)[key];
    if (typeof value !== type && !(optional && value === undefined)) {
      throw mistake(`${key} of ${what} must be a ${type}, not ${quote(value)}.`);
    }
  }
}

export function requireSchema(schema: StandardSchemaV1 | undefined, what: string): void {
  if (schema !== undefined && typeof schema?.['~standard']?.validate !== 'function') {
    throw mistake(`${what} is not a Standard Schema. Use a zod or valibot schema, or fields<Type>().`);
  }
}

/** A schema's output, or its first complaint. */
export function parseWith(
  schema: StandardSchemaV1,
  value: unknown,
  name: string,
): { value: unknown } | { problem: string } {
  const result = schema['~standard'].validate(value);
  // A promise of another realm is no instance of this one's.
  if ('then' in result) {
    result.then(undefined, () => {});
    rethrowCause(schema, value);
    throw mistake(`the schema of ${name} is asynchronous. A step is not, so use a synchronous one.`);
  }
  if (!result.issues) return result;
  const { path = [], message = 'is not valid' } = result.issues[0] ?? {};
  const keys = path.map((part) => `.${String(typeof part === 'object' ? part.key : part)}`);
  return { problem: printable(`${name}${keys.join('')}: ${message}`.slice(0, 400)) };
}

/** Zod answers with a promise if a transform throws. Its own `safeParse` throws the cause at once. */
function rethrowCause(schema: StandardSchemaV1 & { safeParse?(value: unknown): unknown }, value: unknown): void {
  try {
    if (schema['~standard'].vendor === 'zod') schema.safeParse?.(value);
  } catch (error) {
    if (!/synchronous parse/i.test((error as Error | undefined)?.message ?? '')) throw error;
  }
}

export function unknownName(what: string, name: unknown, known: Iterable<string>): TypeError {
  const names = [...known];
  return mistake(
    `${what} ${quote(name)} is not defined. ${names.length > 0 ? `Use one of ${quote(names)}.` : 'Define it first.'}`,
  );
}

/** A container id as a place, and a place as itself. */
export function asPlace(where: unknown): unknown {
  return typeof where === 'string' ? { container: where } : where;
}

/** A place in a definition, checked against the containers. It may name a garrison family, or a zone of one. */
export function definedPlace({ parts }: Catalogue, where: unknown, what: string): Place {
  const place = asPlace(where);
  if (!isPlace(place)) throw malformedPlace(where, what);
  if (place.container === BLANK) return frozenPlace(place);
  const family = parts.get(parseGarrisonId(place.container)?.family ?? place.container);
  const part = parts.get(place.container) ?? (family?.kind === 'garrison' ? family : undefined);
  if (part === undefined) throw unknownName(`in ${what}, the container`, place.container, parts.keys());
  const { coord } = place;
  if (coord !== undefined && !(part.kind === 'garrison' ? typeof coord === 'number' : part.accepts(coord))) {
    throw mistake(`${what} is ${describePlace(place)}, and that container has no such location.`);
  }
  return frozenPlace(place);
}

/** What is wrong with an entity, by the engine's fields or the game's schema, if anything. */
export function entityProblem(
  { entitySchema }: Catalogue,
  entity: unknown,
  seats: readonly string[],
): string | undefined {
  const problem = fieldProblem(entity, seats);
  if (problem !== undefined || entitySchema === undefined) return problem;
  const parsed = parseWith(entitySchema, entity, 'entity');
  return 'problem' in parsed ? parsed.problem : undefined;
}

export function boardLocation(catalogue: Catalogue, at: unknown, what: string): LocationRef {
  const place = definedPlace(catalogue, at, what);
  if (place.coord !== undefined && catalogue.parts.get(place.container)?.kind === 'board') return place as LocationRef;
  throw mistake(`${what} must be a location on a board. Use at(board, coord).`);
}
