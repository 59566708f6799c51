import type { Fields, Rows, TableName, TrieName, WorldState } from '../world/state';
import type { Store } from '../world/store';
import { PAGE_SIZE, type Table } from '../world/table';
import type { Trie } from '../world/trie';
import { type Schema, World } from '../world/world';

/** A row of a table, a name in a trie or, with no key, a field. */
interface Write {
  readonly name: string;
  readonly key: number | string | undefined;
  readonly was: unknown;
  readonly value: unknown;
}

/** A state in plain arrays and maps, which are read with no search through waiting writes. */
class Flat extends World {
  private readonly rows: { readonly [Name in TableName]: (Rows[Name] | null)[] };
  private readonly names: Readonly<Record<TrieName, Map<string, number | null>>>;
  private readonly values: Record<string, unknown>;
  private readonly touched = new Set<string>();

  constructor(schema: Schema, state: WorldState, under?: World) {
    super(schema, state, under);
    this.rows = {
      entities: unpaged(state.entities),
      spots: unpaged(state.spots),
      visibility: unpaged(state.visibility),
      freeRows: unpaged(state.freeRows),
      cells: unpaged(state.cells),
      sight: unpaged(state.sight),
      terrain: unpaged(state.terrain),
      remembered: unpaged(state.remembered),
      namedCells: unpaged(state.namedCells),
      zones: unpaged(state.zones),
      switches: unpaged(state.switches),
    };
    this.names = { rowsById: new Map(namesIn(state.rowsById)), cellsByKey: new Map(namesIn(state.cellsByKey)) };
    this.values = { ...state };
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    return this.rows[table][row] ?? null;
  }

  override reader<Name extends TableName>(table: Name): (row: number) => Rows[Name] | null {
    const rows = this.rows[table];
    return (row) => rows[row] ?? null;
  }

  override hasWritten(table: TableName): boolean {
    return this.touched.has(table);
  }

  override filled(table: TableName, start = 0, end = Infinity): number[] {
    const rows = this.rows[table];
    const filled: number[] = [];
    for (let row = start, last = Math.min(end, rows.length); row < last; row++)
      if (rows[row] !== null) filled.push(row);
    return filled;
  }

  override named(trie: TrieName, name: string): number | null {
    return this.names[trie].get(name) ?? null;
  }

  override field<Name extends keyof Fields>(name: Name): Fields[Name] {
    return this.values[name] as Fields[Name];
  }

  /** Writes in place, and gives what was there. */
  swap(name: string, key: Write['key'], value: unknown): unknown {
    let was: unknown;
    if (typeof key === 'number') {
      const rows: unknown[] = this.rows[name as TableName];
      while (rows.length <= key) rows.push(null);
      was = rows[key];
      rows[key] = value;
      this.touched.add(name);
    } else if (key === undefined) {
      was = this.values[name];
      this.values[name] = value;
    } else {
      const names = this.names[name as TrieName];
      was = names.get(key) ?? null;
      if (value === null) names.delete(key);
      else names.set(key, value as number);
    }
    return was;
  }
}

/**
 * A store that is written in place over many steps, with a log by which they are undone. It runs no producer.
 * `under` is a second copy that lags behind, at the start of the step, since that is what looks are judged by.
 */
export class FlatWorld extends Flat {
  declare readonly under: Flat;
  private readonly log: Write[] = [];
  /** How many writes belong to steps that are over, and so are in `under` too. */
  private settled = 0;

  constructor(schema: Schema, state: WorldState) {
    super(schema, state, new Flat(schema, state));
  }

  override get isWritten(): boolean {
    return this.log.length > this.settled;
  }

  override set<Name extends TableName>(table: Name, row: number, value: Rows[Name] | null): void {
    this.write(table, row, value);
  }

  override setNamed(trie: TrieName, name: string, row: number | null): void {
    this.write(trie, name, row);
  }

  override setField<Name extends keyof Fields>(name: Name, value: Fields[Name]): void {
    this.write(name, undefined, value);
  }

  /** Ends a step and keeps its writes. It gives a mark for `undo`. */
  settle(): number {
    const { log, under } = this;
    for (; this.settled < log.length; this.settled++) {
      const { name, key, value } = log[this.settled]!;
      under.swap(name, key, value);
    }
    return this.settled;
  }

  /** Goes back to a mark, by default to the start of this step. Mark 0 is the state that it was made from. */
  undo(mark = this.settled): this {
    const { log, under, settled } = this;
    while (log.length > mark) {
      const { name, key, was } = log.pop()!;
      this.swap(name, key, was);
      if (log.length < settled) under.swap(name, key, was);
    }
    this.settled = mark;
    this.stale = this.newSight = undefined;
    return this;
  }

  protected override writeInto(store: Store): void {
    for (const { name, key, value } of this.log) {
      if (typeof key === 'number') store.set(name as TableName, key, value as never);
      else if (key === undefined) store.setField(name as keyof Fields, value as never);
      else store.setNamed(name as TrieName, key, value as number | null);
    }
  }

  private write(name: string, key: Write['key'], value: unknown): void {
    this.log.push({ name, key, was: this.swap(name, key, value), value });
  }
}

function unpaged<T>(table: Table<T> = []): (T | null)[] {
  const rows = table.flatMap((page) => page ?? new Array<null>(PAGE_SIZE).fill(null));
  return rows.slice(0, rows.findLastIndex((row) => row !== null) + 1);
}

function namesIn(trie: Trie): [string, number][] {
  return trie.flatMap((node) => {
    if (node === null) return [];
    return 'names' in node ? node.names.map((name, i): [string, number] => [name, node.rows[i]!]) : namesIn(node);
  });
}
