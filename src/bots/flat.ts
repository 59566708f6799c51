import type { Entity } from '../world/entity';
import type { Fields, Rows, Spot, TableName, TrieName, Visibility, WorldState } from '../world/state';
import { type Schema, World } from '../world/world';
import { EntityColumn, FieldColumn, NameColumn, RowColumn, VisibilityColumn } from './columns';

type RowColumns = { readonly [Name in TableName]: RowColumn<Rows[Name]> };

/** A state in plain arrays and maps, which are read with no search through waiting writes. */
export class Flat extends World {
  protected readonly rows: RowColumns & { readonly entities: EntityColumn; readonly visibility: VisibilityColumn };
  protected readonly names: Readonly<Record<TrieName, NameColumn>>;
  protected readonly values: FieldColumn;

  /** Each column knows its like in `lagging`. */
  constructor(schema: Schema, state: WorldState, lagging?: Flat, under?: World) {
    super(schema, state, under);
    const column = <Name extends TableName>(name: Name) =>
      new RowColumn<Rows[Name]>(name, state[name] as never, lagging?.rows[name] as never);
    this.rows = {
      entities: new EntityColumn(state.entities, lagging?.rows.entities),
      spots: column('spots'),
      visibility: new VisibilityColumn(schema.seats.everyone, state.visibility, lagging?.rows.visibility),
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
      rowsById: new NameColumn('rowsById', state.rowsById, lagging?.names.rowsById),
      cellsByKey: new NameColumn('cellsByKey', state.cellsByKey, lagging?.names.cellsByKey),
    };
    this.values = new FieldColumn(state, lagging?.values);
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

  override quickCount(start: number, end: number): number | undefined {
    const { entities, cells } = this.rows;
    if (entities.hasHadFootprint) return undefined;
    let count = 0;
    for (let cell = start; cell < end; cell++) count += cells.get(cell)?.length ?? 0;
    return count;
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
