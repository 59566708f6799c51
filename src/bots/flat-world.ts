import type { Entity } from '../world/entity';
import type { Fields, Rows, Spot, TableName, TrieName, Visibility, WorldState } from '../world/state';
import type { Store } from '../world/store';
import { type Schema, World } from '../world/world';
import { type Column, FieldColumn, NameColumn, RowColumn, VisibilityColumn } from './columns';

type RowColumns = { readonly [Name in TableName]: RowColumn<Rows[Name]> };

/** A state in plain arrays and maps, which are read with no search through waiting writes. */
class Flat extends World {
  protected readonly rows: RowColumns & { readonly visibility: VisibilityColumn };
  protected readonly names: Readonly<Record<TrieName, NameColumn>>;
  protected readonly values: FieldColumn;

  constructor(schema: Schema, state: WorldState, under?: Flat) {
    super(schema, state, under);
    const column = <Name extends TableName>(name: Name) =>
      new RowColumn<Rows[Name]>(name, state[name] as never, under?.rows[name] as never);
    this.rows = {
      entities: column('entities'),
      spots: column('spots'),
      visibility: new VisibilityColumn(schema.seats.everyone, state.visibility, under?.rows.visibility),
      freeRows: column('freeRows'),
      cells: column('cells'),
      sight: column('sight'),
      terrain: column('terrain'),
      remembered: column('remembered'),
      namedCells: column('namedCells'),
      zones: column('zones'),
      switches: column('switches'),
    };
    this.names = {
      rowsById: new NameColumn('rowsById', state.rowsById, under?.names.rowsById),
      cellsByKey: new NameColumn('cellsByKey', state.cellsByKey, under?.names.cellsByKey),
    };
    this.values = new FieldColumn(state, under?.values);
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    return this.column(table).get(row);
  }

  override entity(row: number): Entity {
    return this.rows.entities.get(row)!;
  }

  override spot(row: number): Spot {
    return this.rows.spots.get(row)!;
  }

  override visibility(row: number): Visibility {
    return this.rows.visibility.get(row) ?? super.visibility(row);
  }

  override get isInPlainSight(): boolean {
    return this.rows.visibility.hidden === 0;
  }

  override reader<Name extends TableName>(table: Name): (row: number) => Rows[Name] | null {
    return this.column(table).reader;
  }

  override hasWritten(table: TableName): boolean {
    return this.column(table).isWritten;
  }

  override filled(table: TableName, start = 0, end = Infinity): number[] {
    return this.column(table).filled(start, end);
  }

  override named(trie: TrieName, name: string): number | null {
    return this.trie(trie).get(name);
  }

  override field<Name extends keyof Fields>(name: Name): Fields[Name] {
    return this.values.get(name);
  }

  protected trie(name: TrieName): NameColumn {
    return name === 'rowsById' ? this.names.rowsById : this.names.cellsByKey;
  }

  /** The busiest tables are spelt out, since a property is found several times faster by a name that is written down. */
  protected column<Name extends TableName>(table: Name): RowColumns[Name] {
    const { rows } = this;
    if (table === 'cells') return rows.cells as RowColumns[Name];
    if (table === 'spots') return rows.spots as RowColumns[Name];
    if (table === 'entities') return rows.entities as RowColumns[Name];
    if (table === 'visibility') return rows.visibility as RowColumn<Visibility> as RowColumns[Name];
    if (table === 'terrain') return rows.terrain as RowColumns[Name];
    return (rows as RowColumns)[table];
  }
}

export interface Write {
  readonly column: Column<unknown, unknown>;
  readonly key: unknown;
  readonly was: unknown;
  readonly value: unknown;
}

/**
 * A store that is written in place over many steps, with a log by which they are undone. It runs no producer.
 * `under` is a second copy that lags behind, at the start of the step, since that is what looks are judged by.
 */
export class FlatWorld extends Flat {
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
    this.write(this.column(table), row, value);
  }

  override setNamed(trie: TrieName, name: string, row: number | null): void {
    this.write(this.trie(trie), name, row);
  }

  override setField<Name extends keyof Fields>(name: Name, value: Fields[Name]): void {
    this.write(this.values, name, value);
  }

  /** Ends a step and keeps its writes. It gives a mark for `undo`. */
  settle(): number {
    const { log } = this;
    for (; this.settled < log.length; this.settled++) {
      const { column, key, value } = log[this.settled]!;
      column.lagging!.swap(key, value);
    }
    return this.settled;
  }

  /** Goes back to a mark, by default to the start of this step. Mark 0 is the state that it was made from. */
  undo(mark = this.settled): this {
    const { log, settled } = this;
    while (log.length > mark) {
      const { column, key, was } = log.pop()!;
      column.swap(key, was);
      if (log.length < settled) column.lagging!.swap(key, was);
    }
    this.settled = mark;
    this.stale = this.newSight = undefined;
    return this;
  }

  writesSince(mark: number): readonly Write[] {
    return this.log.slice(mark);
  }

  /** Makes writes again, in the very state in which they were first made. */
  redo(writes: readonly Write[]): void {
    for (const write of writes) {
      write.column.swap(write.key, write.value);
      this.log.push(write);
    }
  }

  protected override writeInto(store: Store): void {
    for (const { column, key, value } of this.log) column.writeInto(store, key, value);
  }

  private write(column: Write['column'], key: unknown, value: unknown): void {
    this.log.push({ column, key, was: column.swap(key, value), value });
  }
}
