import { mistake, quote } from './errors';

/** A value that survives `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** A JSON object. */
export interface JsonObject {
  readonly [key: string]: Json;
}

/** A JSON type with `readonly` taken off, all the way down. */
export type Mutable<T> = T extends object
  ? [T, readonly Json[]] extends [readonly Json[], T]
    ? Json[]
    : { -readonly [K in keyof T]: Mutable<T[K]> }
  : T;

/** Size is counted in characters of compact JSON, escapes aside. */
interface JsonLimits {
  readonly size: number;
  readonly depth: number;
}

const STORED_LIMITS: JsonLimits = { size: Infinity, depth: 64 };

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isWhole(value: unknown, least = 0, most = Number.MAX_SAFE_INTEGER): value is number {
  return Number.isSafeInteger(value) && (value as number) >= least && (value as number) <= most;
}

/** Reads an own property only, so that `constructor` is a name like any other. */
export function own<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Writes an own property, even one named `__proto__`. */
export function put<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Entries in code-unit order of their keys: the only order in which rules may walk a record. */
export function sortedEntries<T>(record: Readonly<Record<string, T>> | undefined): [string, T][] {
  return record === undefined ? [] : sortedKeys(record).map((key) => [key, record[key] as T]);
}

function sortedKeys(record: object): string[] {
  const keys = Object.keys(record);
  for (let i = 1; i < keys.length; i++) if (keys[i - 1]! > keys[i]!) return keys.sort();
  return keys;
}

/** Compares strings by code unit, whatever the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Deep equality of JSON values, in any key order. Shared parts are not walked. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!jsonEqual(a[i], b[i])) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  for (const key of keys) if (!jsonEqual(a[key], own(b, key))) return false;
  return keys.length === Object.keys(b).length;
}

class NotJson {
  readonly path: (string | number)[] = [];
  constructor(readonly problem: string) {}
}

interface Allowance {
  left: number;
  readonly depth: number;
}

/**
 * A frozen deep copy with sorted keys and `-0` as `0`, or what keeps `value` from being JSON.
 * `name` starts the path in that message.
 */
export function readJson(value: unknown, name: string, limits = STORED_LIMITS): { value: Json } | { problem: string } {
  try {
    return { value: copy(value, 0, { left: limits.size, depth: limits.depth }) };
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;
    const path = error.path.slice(0, 8).map(pathStep);
    return { problem: `${name}${path.join('')}${error.path.length > 8 ? '…' : ''} ${error.problem}` };
  }
}

/** A key or an index as a message writes it in a path. */
export function pathStep(key: string | number): string {
  return /^[a-z]\w{0,40}$/i.test(`${key}`) ? `.${key}` : `[${quote(key)}]`;
}

/** `readJson` for an author's own values, where anything but JSON is a mistake. */
export function frozenJson<T>(value: T, name: string): T {
  const result = readJson(value, name);
  if ('problem' in result) throw mistake(`${result.problem}. Use plain JSON: leave the key out, or use null.`);
  return result.value as T;
}

function copy(value: unknown, depth: number, budget: Allowance): Json {
  budget.left -= typeof value === 'string' ? value.length + 3 : typeof value === 'number' ? 8 : 4;
  if (budget.left < 0) throw new NotJson('is past the size limit');
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value === 0 ? 0 : value;
  if (typeof value !== 'object') throw new NotJson(`is ${quote(value)}, which JSON cannot hold`);
  if (depth === budget.depth) throw new NotJson(`is circular or nests more than ${budget.depth} deep`);

  let key: string | number = 0;
  const prototype = Object.getPrototypeOf(value);
  if (!Array.isArray(value) && prototype !== null && Object.getPrototypeOf(prototype) !== null) {
    throw new NotJson(`is an instance of ${quote(prototype.constructor?.name)}, which JSON cannot hold`);
  }
  try {
    if (Array.isArray(value)) {
      const items: Json[] = [];
      for (key = 0; key < value.length; key++) items.push(copy(value[key], depth + 1, budget));
      return Object.freeze(items);
    }
    const fields: Record<string, Json> = {};
    for (key of sortedKeys(value)) {
      budget.left -= key.length + 3;
      put(fields, key, copy((value as Record<string, unknown>)[key], depth + 1, budget));
    }
    return Object.freeze(fields);
  } catch (error) {
    if (error instanceof NotJson) error.path.unshift(key);
    throw error;
  }
}

/** A result of `frozenJson` with the fields of another laid over it. What the fields hold is shared, not copied. */
export function overlaid<T extends object>(base: T, changes: object): T {
  const merged = { ...base, ...changes } as Record<string, unknown>;
  const fields: Record<string, unknown> = {};
  for (const key of sortedKeys(merged)) put(fields, key, merged[key]);
  return Object.freeze(fields) as T;
}

/** A deep copy of a JSON value that may be edited. */
export function thaw<T>(value: T): Mutable<T> {
  if (Array.isArray(value)) return value.map(thaw) as Mutable<T>;
  if (!isObject(value)) return value as Mutable<T>;
  const fields: Record<string, unknown> = {};
  for (const key of Object.keys(value)) put(fields, key, thaw(value[key]));
  return fields as Mutable<T>;
}

/** Freezes a JSON value in place. A part that is already frozen is taken to be frozen all through. */
export function deepFreeze<T>(value: T): T {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const child of Array.isArray(value) ? value : Object.values(value)) deepFreeze(child);
  return Object.freeze(value);
}
