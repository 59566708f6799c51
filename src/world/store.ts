import type { Draft, Patch } from 'immer';
import { type Change, change } from '../base/immer';
import { deepFreeze, isObject, jsonEqual } from '../base/json';
import type { Fields, Rows, TableName, TrieName, WorldState } from './state';
import { filledRows, readRow, type Table, writeRows } from './table';
import { lookUp, writeNames } from './trie';

/**
 * A frozen state and the writes made since. Reads see both and never touch a proxy.
 * The writes reach the state together, in the next producer.
 */
export class Store {
  private tables: Map<TableName, Map<number, unknown>> | undefined;
  private tries: Map<TrieName, Map<string, number | null>> | undefined;
  private fields: Map<keyof Fields, unknown> | undefined;
  private readonly changes: Change<WorldState>[] = [];

  constructor(public base: WorldState) {}

  get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    const written = this.tables?.get(table)?.get(row) as Rows[Name] | null | undefined;
    return written === undefined ? readRow(this.base[table] as Table<Rows[Name]>, row) : written;
  }

  set<Name extends TableName>(table: Name, row: number, value: Rows[Name] | null): void {
    this.tables ??= new Map();
    innerMap(this.tables, table).set(row, value);
  }

  /** A reader of one table for a long walk, during which nothing is written. */
  reader<Name extends TableName>(table: Name): (row: number) => Rows[Name] | null {
    const base = this.base[table] as Table<Rows[Name]>;
    return this.tables?.has(table) ? (row) => this.get(table, row) : (row) => readRow(base, row);
  }

  /** The filled rows of a table from `start` up to `end`, in no set order. */
  filled(table: TableName, start = 0, end = Infinity): number[] {
    const rows = filledRows(this.base[table] as Table<unknown>, start, end);
    const written = this.tables?.get(table);
    if (written === undefined) return rows;
    const kept = rows.filter((row) => !written.has(row));
    for (const [row, value] of written) if (value !== null && row >= start && row < end) kept.push(row);
    return kept;
  }

  /** The rows that waiting writes change, in order. */
  changedRows(table: TableName): number[] {
    const base = this.base[table] as Table<unknown>;
    const changed = [...(this.tables?.get(table) ?? [])].filter(([row, value]) => value !== readRow(base, row));
    return changed.map(([row]) => row).sort((a, b) => a - b);
  }

  named(trie: TrieName, name: string): number | null {
    const written = this.tries?.get(trie)?.get(name);
    return written === undefined ? lookUp(this.base[trie], name) : written;
  }

  setNamed(trie: TrieName, name: string, row: number | null): void {
    this.tries ??= new Map();
    innerMap(this.tries, trie).set(name, row);
  }

  field<Name extends keyof Fields>(name: Name): Fields[Name] {
    return (this.fields?.has(name) ? this.fields.get(name) : this.base[name]) as Fields[Name];
  }

  setField<Name extends keyof Fields>(name: Name, value: Fields[Name]): void {
    this.fields ??= new Map();
    this.fields.set(name, deepFreeze(value));
  }

  /** Takes on the waiting writes of another store over the same state. */
  copyWrites({ tables, tries, fields }: Store): void {
    this.tables = tables && new Map([...tables].map(([name, rows]) => [name, new Map(rows)]));
    this.tries = tries && new Map([...tries].map(([name, names]) => [name, new Map(names)]));
    this.fields = fields && new Map(fields);
  }

  /** Puts the waiting writes into a producer over `base`. Give that producer's result to `advance`. */
  writeTo(draft: Draft<WorldState>): void {
    const { base } = this;
    this.tables?.forEach((rows, name) => {
      writeRows(base[name] as Table<unknown>, rows, () => draft[name]);
    });
    this.tries?.forEach((names, trie) => {
      writeNames(base[trie], names, draft[trie]);
    });
    this.fields?.forEach((value, name) => {
      if (name === 'vars' || name === 'seatVars' || name === 'secrets') writeDifference(draft, name, base[name], value);
      else if (!jsonEqual(base[name], value)) (draft as Record<string, unknown>)[name] = value;
    });
  }

  advance(result: Change<WorldState>): void {
    this.base = result.state;
    this.changes.push(result);
    this.tables = this.tries = this.fields = undefined;
  }

  /** The frozen state with every write in it. */
  snapshot(): WorldState {
    if (this.tables || this.tries || this.fields) this.advance(change(this.base, (draft) => this.writeTo(draft)));
    return this.base;
  }

  /** Everything since the store was opened, as one change. */
  total(): Change<WorldState> {
    const state = this.snapshot();
    const { changes } = this;
    if (changes.length === 1) return changes[0]!;
    const patches: Patch[] = [];
    const inversePatches: Patch[] = [];
    for (let i = 0; i < changes.length; i++) {
      for (const patch of changes[i]!.patches) patches.push(patch);
      for (const patch of changes[changes.length - 1 - i]!.inversePatches) inversePatches.push(patch);
    }
    return { state, patches, inversePatches };
  }
}

function innerMap<Name, Key, Value>(maps: Map<Name, Map<Key, Value>>, name: Name): Map<Key, Value> {
  let map = maps.get(name);
  if (map === undefined) {
    map = new Map();
    maps.set(name, map);
  }
  return map;
}

/** Immer will not apply a patch whose path holds one of these. */
export function isReservedKey(key: string): boolean {
  return key === '__proto__' || key === 'constructor' || key === 'prototype';
}

/** Assigns only the parts of a variable that differ, so that a long list that grows gives a short patch. */
function writeDifference(parent: object, key: string | number, before: unknown, after: unknown): void {
  if (jsonEqual(before, after)) return;
  const draft = parent as Record<string | number, unknown>;
  const keys = keysToEdit(before, after);
  if (keys === undefined) draft[key] = after;
  else {
    const child = draft[key] as object;
    for (const k of keys) writeDifference(child, k, (before as typeof draft)[k], (after as typeof draft)[k]);
  }
}

function keysToEdit(before: unknown, after: unknown): Iterable<string | number> | undefined {
  if (Array.isArray(before)) return Array.isArray(after) && after.length >= before.length ? after.keys() : undefined;
  if (!isObject(before) || !isObject(after)) return undefined;
  const keys = Object.keys(after);
  const sameKeys = keys.length === Object.keys(before).length && keys.every((key) => Object.hasOwn(before, key));
  return sameKeys && !keys.some(isReservedKey) ? keys : undefined;
}
