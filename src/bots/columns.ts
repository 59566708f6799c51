import type { Entity } from '../world/entity';
import type { Mask } from '../world/seats';
import type { Fields, TableName, TrieName, Visibility } from '../world/state';
import type { Store } from '../world/store';
import { filledRows, readRow, type Table } from '../world/table';
import type { Trie } from '../world/trie';

/** One part of a state, held so that it can be written in place. */
export interface Column<Key, Value> {
  /** The same part of the world that lags behind this one. */
  readonly lagging: Column<Key, Value> | undefined;
  /** Writes a value, and gives what was there. */
  swap(key: Key, value: Value): Value;
  /** Makes the same write in an ordinary store. */
  writeInto(store: Store, key: Key, value: Value): void;
}

export interface Write {
  readonly column: Column<unknown, unknown>;
  readonly key: unknown;
  readonly was: unknown;
  readonly value: unknown;
}

export class RowColumn<Row> implements Column<number, Row | null> {
  isWritten = false;
  readonly reader = (row: number): Row | null => this.get(row);
  private readonly rows: (Row | null)[] = [];

  constructor(
    private readonly name: TableName,
    table: Table<Row> | undefined,
    readonly lagging: RowColumn<Row> | undefined,
  ) {
    for (const row of filledRows(table ?? [])) this.put(row, readRow(table!, row));
  }

  get(row: number): Row | null {
    return row >= 0 && row < this.rows.length ? (this.rows[row] as Row | null) : null;
  }

  filled(start: number, end: number): number[] {
    const { rows } = this;
    const filled: number[] = [];
    for (let row = start; row < end && row < rows.length; row++) if (rows[row] !== null) filled.push(row);
    return filled;
  }

  swap(row: number, value: Row | null): Row | null {
    const was = this.get(row);
    this.put(row, value);
    this.isWritten = true;
    return was;
  }

  writeInto(store: Store, row: number, value: Row | null): void {
    store.set(this.name, row, value as never);
  }

  private put(row: number, value: Row | null): void {
    while (this.rows.length <= row) this.rows.push(null);
    this.rows[row] = value;
  }
}

/** Also notes whether any entity has had a footprint. Until one has, each piece is listed on just one cell. */
export class EntityColumn extends RowColumn<Entity> {
  hasHadFootprint: boolean;

  constructor(table: Table<Entity>, lagging: EntityColumn | undefined) {
    super('entities', table, lagging);
    this.hasHadFootprint = filledRows(table).some((row) => this.get(row)!.footprint);
  }

  override swap(row: number, value: Entity | null): Entity | null {
    if (value?.footprint) this.hasHadFootprint = true;
    return super.swap(row, value);
  }
}

/** Also counts the entities that someone does not see, since a rule asks that of every id which names nothing. */
export class VisibilityColumn extends RowColumn<Visibility> {
  hidden = 0;

  constructor(
    private readonly everyone: Mask,
    table: Table<Visibility>,
    lagging: VisibilityColumn | undefined,
  ) {
    super('visibility', table, lagging);
    for (const row of filledRows(table)) this.hidden += this.hides(this.get(row));
  }

  override swap(row: number, value: Visibility | null): Visibility | null {
    const was = super.swap(row, value);
    this.hidden += this.hides(value) - this.hides(was);
    return was;
  }

  private hides(row: Visibility | null): number {
    return row === null || row[0] === this.everyone ? 0 : 1;
  }
}

/** A name that is deleted keeps its entry up to this many, since the same names come back in playout after playout. */
const NAMES_KEPT = 4096;

export class NameColumn implements Column<string, number | null> {
  /** Not a map, which compares a name letter by letter each time. */
  private readonly rows: Record<string, number | null | undefined> = Object.create(null);
  private size = 0;

  constructor(
    private readonly name: TrieName,
    trie: Trie,
    readonly lagging: NameColumn | undefined,
  ) {
    for (const [id, row] of namesIn(trie)) this.swap(id, row);
  }

  get(name: string): number | null {
    return this.rows[name] ?? null;
  }

  swap(name: string, row: number | null): number | null {
    const was = this.rows[name];
    if (was === undefined) this.size++;
    if (row === null && this.size > NAMES_KEPT) {
      delete this.rows[name];
      this.size--;
    } else this.rows[name] = row;
    return was ?? null;
  }

  writeInto(store: Store, name: string, row: number | null): void {
    store.setNamed(this.name, name, row);
  }
}

function namesIn(trie: Trie): [string, number][] {
  return trie.flatMap((node) => {
    if (node === null) return [];
    return 'names' in node ? node.names.map((name, i): [string, number] => [name, node.rows[i]!]) : namesIn(node);
  });
}

export class FieldColumn implements Column<keyof Fields, unknown> {
  private readonly fields: Record<string, unknown>;

  constructor(
    fields: Fields,
    readonly lagging: FieldColumn | undefined,
  ) {
    const { turn, outcome, used, seats, eliminated, phase, prompts, done, barred } = fields;
    this.fields = { turn, outcome, used, seats, eliminated, phase, prompts, done, barred };
    Object.assign(this.fields, fields);
  }

  /** Those that every step reads are spelt out, since a property is found several times faster that way. */
  get<Name extends keyof Fields>(name: Name): Fields[Name] {
    const { fields } = this;
    switch (name) {
      case 'turn':
        return fields.turn as Fields[Name];
      case 'outcome':
        return fields.outcome as Fields[Name];
      case 'seats':
        return fields.seats as Fields[Name];
      case 'eliminated':
        return fields.eliminated as Fields[Name];
      case 'phase':
        return fields.phase as Fields[Name];
      case 'prompts':
        return fields.prompts as Fields[Name];
      case 'used':
        return fields.used as Fields[Name];
      case 'random':
        return fields.random as Fields[Name];
      case 'done':
        return fields.done as Fields[Name];
      case 'barred':
        return fields.barred as Fields[Name];
      default:
        return fields[name] as Fields[Name];
    }
  }

  swap(name: keyof Fields, value: unknown): unknown {
    const was = this.get(name);
    if (name === 'turn') this.fields.turn = value;
    else if (name === 'used') this.fields.used = value;
    else this.fields[name] = value;
    return was;
  }

  writeInto(store: Store, name: keyof Fields, value: unknown): void {
    store.setField(name, value as never);
  }
}
