import type { Draft, Patch } from 'immer';
import { type Change, change } from '../base/immer';
import { deepFreeze, jsonEqual } from '../base/json';
import { FineWrites } from './fine-writes';
import type { Fields, Rows, TableName, TrieName, WorldState } from './state';
import { filledRows, readRow, type Table, withRows } from './table';
import { Thawed } from './thawed';
import { lookUp, withNames } from './trie';

/** Up to about this many characters of JSON, a field or a row is written whole, which is quicker and no longer. */
const SMALL_FIELD = 64;
const SMALL_ROW = 256;

/** Most steps write these tables, and their rows are always small. */
const SMALL_TABLES: ReadonlySet<TableName> = new Set(['spots', 'visibility', 'zones', 'sight']);

/** Stands for a table that the state does not have yet. */
const NO_TABLE: Table<never> = [];

/**
 * A frozen state and the writes made since. Reads see both and never touch a proxy.
 * The writes reach the state together, in the next producer.
 *
 * A layer is a store over another, which must not change while the layer is in use. It runs no producer: its writes are
 * merged into the store under it, or dropped with it.
 */
export class Store {
  // These are assigned and not defined: with so many subclasses, V8 takes several times as long to define a field.
  declare base: WorldState;
  declare readonly under: Store | undefined;
  declare private tables: Map<TableName, Map<number, unknown>> | undefined;
  /** Has bit `row % 32` for each row that is written, in any table. That spares most reads a search of the writes. */
  declare private rowBits: number;
  declare private tries: Map<TrieName, Map<string, number | null>> | undefined;
  declare private fields: Map<keyof Fields, unknown> | undefined;
  declare private thawed: Thawed | undefined;
  declare private fine: FineWrites | undefined;
  declare private changes: Change<WorldState>[] | undefined;

  constructor(base: WorldState, under?: Store) {
    this.base = base;
    this.under = under;
    this.rowBits = 0;
    this.tables = this.tries = this.fields = this.thawed = this.fine = this.changes = undefined;
  }

  get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    if (this.rowBits & (1 << row)) {
      const written = this.tables?.get(table)?.get(row) as Rows[Name] | null | undefined;
      if (written !== undefined) return written;
    }
    if (this.under) return this.under.get(table, row);
    return this.thawed ? (this.thawed.get(table, row) as Rows[Name] | null) : readRow(this.stored(table), row);
  }

  set<Name extends TableName>(table: Name, row: number, value: Rows[Name] | null): void {
    this.tables ??= new Map();
    this.rowBits |= 1 << row;
    innerMap(this.tables, table).set(row, value);
  }

  /** Keeps what is read of `base` from now on, which pays where many rules are tried over one store. */
  keepReads(): this {
    this.thawed ??= new Thawed(this.base);
    return this;
  }

  /** A reader of one table for a long walk, during which nothing is written. */
  reader<Name extends TableName>(table: Name): (row: number) => Rows[Name] | null {
    const base = this.stored(table);
    return this.hasWritten(table) ? (row) => this.get(table, row) : (row) => readRow(base, row);
  }

  /** Whether anything has been written since the store, or one under it, was opened. */
  get isWritten(): boolean {
    return (this.tables ?? this.tries ?? this.fields ?? this.changes) !== undefined || this.under?.isWritten === true;
  }

  /** Whether a table may differ from the one in `base`. */
  hasWritten(table: TableName): boolean {
    return this.tables?.has(table) || (this.under?.hasWritten(table) ?? false);
  }

  /** The filled rows of a table from `start` up to `end`, in no set order. */
  filled(table: TableName, start = 0, end = Infinity): number[] {
    const rows = this.under?.filled(table, start, end) ?? filledRows(this.stored(table), start, end);
    const written = this.tables?.get(table);
    if (written === undefined) return rows;
    const kept = rows.filter((row) => !written.has(row));
    for (const [row, value] of written) if (value !== null && row >= start && row < end) kept.push(row);
    return kept;
  }

  /** The rows that have a waiting write, in order. */
  writtenRows(table: TableName): number[] {
    const written = this.tables?.get(table);
    return written ? [...written.keys()].sort((a, b) => a - b) : [];
  }

  named(trie: TrieName, name: string): number | null {
    const written = this.tries?.get(trie)?.get(name);
    if (written !== undefined) return written;
    const source = this.under ?? this.thawed;
    return source ? source.named(trie, name) : lookUp(this.base[trie], name);
  }

  setNamed(trie: TrieName, name: string, row: number | null): void {
    this.tries ??= new Map();
    innerMap(this.tries, trie).set(name, row);
  }

  field<Name extends keyof Fields>(name: Name): Fields[Name] {
    if (this.fields?.has(name)) return this.fields.get(name) as Fields[Name];
    return this.under ? this.under.field(name) : this.base[name];
  }

  /** `undefined` removes a field that a state may be without. */
  setField<Name extends keyof Fields>(name: Name, value: Fields[Name]): void {
    this.fields ??= new Map();
    this.fields.set(name, deepFreeze(value));
  }

  /** Takes on the waiting writes of another store over the same state. */
  copyWrites({ tables, rowBits, tries, fields }: Store): void {
    this.rowBits = rowBits;
    this.tables = tables && new Map([...tables].map(([name, rows]) => [name, new Map(rows)]));
    this.tries = tries && new Map([...tries].map(([name, names]) => [name, new Map(names)]));
    this.fields = fields && new Map(fields);
  }

  /** Makes this layer's writes in the store under it. */
  merge(): void {
    this.writeInto(this.under!);
  }

  /** Puts the waiting writes into a producer over `base`. Give that producer's result to `advance`. */
  writeTo(draft: Draft<WorldState>): void {
    const { base } = this;
    const fine = new FineWrites();
    this.fine = fine;
    const root = draft as Record<string, unknown>;
    this.tables?.forEach((rows, name) => {
      // The optional tables are indexed by cell, and start at full length like the others that are.
      const was: Table<unknown> = base[name] ?? base.cells.map(() => null);
      const small = SMALL_TABLES.has(name) ? Infinity : SMALL_ROW;
      // A new table keeps the one patch that adds it.
      const table = withRows<unknown>(was, rows, name in base ? fine : new FineWrites(), name, small);
      if (table !== was) root[name] = table;
    });
    this.tries?.forEach((names, name) => {
      root[name] = withNames(base[name], names, fine, [name]);
    });
    this.fields?.forEach((value, name) => {
      if (jsonEqual(base[name], value)) return;
      const stored = fine.replace([name], base[name], value, SMALL_FIELD);
      if (stored === undefined) delete root[name];
      else root[name] = stored;
    });
  }

  advance(result: Change<WorldState>): void {
    this.base = result.state;
    this.changes ??= [];
    this.changes.push(this.fine!.refine(result));
    this.tables = this.tries = this.fields = this.thawed = undefined;
  }

  /** The frozen state with every write in it. */
  snapshot(): WorldState {
    if (this.under) return this.flattened().snapshot();
    if (this.tables || this.tries || this.fields) this.advance(change(this.base, (draft) => this.writeTo(draft)));
    return this.base;
  }

  /** Everything since the store was opened, as one change. */
  total(): Change<WorldState> {
    const state = this.snapshot();
    const { changes = [] } = this;
    if (changes.length === 1) return changes[0]!;
    const patches: Patch[] = [];
    const inversePatches: Patch[] = [];
    for (let i = 0; i < changes.length; i++) {
      for (const patch of changes[i]!.patches) patches.push(patch);
      for (const patch of changes[changes.length - 1 - i]!.inversePatches) inversePatches.push(patch);
    }
    return { state, patches, inversePatches };
  }

  /** A store over `base` with the writes of this one and of all those under it. */
  private flattened(): Store {
    const flat = this.under?.flattened() ?? new Store(this.base);
    this.writeInto(flat);
    return flat;
  }

  protected writeInto(store: Store): void {
    this.tables?.forEach((rows, table) => {
      for (const [row, value] of rows) store.set(table, row, value as never);
    });
    this.tries?.forEach((names, trie) => {
      for (const [name, row] of names) store.setNamed(trie, name, row);
    });
    this.fields?.forEach((value, name) => {
      store.setField(name, value as never);
    });
  }

  private stored<Name extends TableName>(table: Name): Table<Rows[Name]> {
    return (tableIn(this.base, table) ?? NO_TABLE) as Table<Rows[Name]>;
  }
}

/** Naming the tables that every step reads is quicker than a lookup by a key that varies. */
function tableIn(state: WorldState, table: TableName): Table<unknown> | undefined {
  if (table === 'spots') return state.spots;
  if (table === 'entities') return state.entities;
  if (table === 'cells') return state.cells;
  return table === 'visibility' ? state.visibility : state[table];
}

function innerMap<Name, Key, Value>(maps: Map<Name, Map<Key, Value>>, name: Name): Map<Key, Value> {
  let map = maps.get(name);
  if (map === undefined) {
    map = new Map();
    maps.set(name, map);
  }
  return map;
}
