import { jsonEqual } from '../../base/json';
import type { Fields, Rows, TableName, TrieName } from '../../world/state';
import { mayHaveTerrain } from '../../world/terrain-table';
import { World } from '../../world/world';

/** What has been read of one table, and the stored table if it all came from that. */
interface TableReads {
  readonly rows: Map<number, unknown>;
  readonly spans: [start: number | undefined, end: number | undefined, filled: readonly number[]][];
  stored: unknown;
}

/** Stands for a table with waiting writes, which cannot be compared as a whole. */
const WRITTEN = Symbol();

/** Another world, read through. It notes what it was asked, so that an answer can be used again where all of that holds. */
export class RecordingWorld extends World {
  private readonly reads = new Map<TableName, TableReads>();
  private readonly fieldReads = new Map<keyof Fields, unknown>();
  private readonly nameReads: [TrieName, string, number | null][] = [];
  private readonly hadTerrain: boolean;
  private isComplete = true;

  constructor(private source: World) {
    super(source.schema, source.base);
    this.hadTerrain = mayHaveTerrain(source);
  }

  /** Reads another world from now on, if that has the same answer to everything that has been asked. */
  moveTo(source: World): boolean {
    if (!this.isComplete || source.base.edition !== this.base.edition || mayHaveTerrain(source) !== this.hadTerrain)
      return false;
    for (const [table, reads] of this.reads) {
      const stored = storedIn(source, table);
      if (stored !== WRITTEN && stored === reads.stored) continue;
      for (const [row, value] of reads.rows) if (!jsonEqual(source.get(table, row), value)) return false;
      if (!reads.spans.every(([start, end, rows]) => jsonEqual(source.filled(table, start, end), rows))) return false;
      reads.stored = stored;
    }
    for (const [name, value] of this.fieldReads) if (!jsonEqual(source.field(name), value)) return false;
    this.source = source;
    return this.nameReads.every(([trie, name, row]) => source.named(trie, name) === row);
  }

  /** For a read that is too wide to note. */
  giveUp(): void {
    this.isComplete = false;
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    const { rows } = this.readsOf(table);
    let value = rows.get(row) as Rows[Name] | null | undefined;
    if (value === undefined) {
      value = this.source.get(table, row);
      rows.set(row, value);
    }
    return value;
  }

  override field<Name extends keyof Fields>(name: Name): Fields[Name] {
    const value = this.source.field(name);
    this.fieldReads.set(name, value);
    return value;
  }

  override named(trie: TrieName, name: string): number | null {
    const row = this.source.named(trie, name);
    this.nameReads.push([trie, name, row]);
    return row;
  }

  override filled(table: TableName, start?: number, end?: number): number[] {
    const rows = this.source.filled(table, start, end);
    this.readsOf(table).spans.push([start, end, [...rows]]);
    return rows;
  }

  override hasWritten(table: TableName): boolean {
    return table !== 'terrain' || this.hadTerrain;
  }

  private readsOf(table: TableName): TableReads {
    let reads = this.reads.get(table);
    if (reads === undefined) {
      reads = { rows: new Map(), spans: [], stored: storedIn(this.source, table) };
      this.reads.set(table, reads);
    }
    return reads;
  }
}

function storedIn(world: World, table: TableName): unknown {
  return world.hasWritten(table) ? WRITTEN : world.base[table];
}
