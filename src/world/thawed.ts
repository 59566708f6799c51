import type { TableName, TrieName, WorldState } from './state';
import { readRow } from './table';
import { lookUp } from './trie';

/**
 * What has been read of one state, in plain arrays and a map, for many rules in a row that read much the same.
 * V8 takes several times as long to index a frozen page.
 */
export class Thawed {
  private readonly entities: unknown[] = [];
  private readonly spots: unknown[] = [];
  private readonly visibility: unknown[] = [];
  private readonly cells: unknown[] = [];
  private readonly rowsById = new Map<string, number>();

  constructor(private readonly state: WorldState) {}

  get(table: TableName, row: number): unknown {
    return this.keptOf(table)?.[row] ?? this.read(table, row);
  }

  named(trie: TrieName, name: string): number | null {
    const kept = trie === 'rowsById' ? this.rowsById : undefined;
    let row = kept?.get(name) ?? null;
    if (row === null) {
      row = lookUp(this.state[trie], name);
      if (row !== null) kept?.set(name, row);
    }
    return row;
  }

  private read(table: TableName, row: number): unknown {
    const value = readRow<unknown>(this.state[table] ?? [], row);
    const kept = this.keptOf(table);
    if (kept) kept[row] = value;
    return value;
  }

  /** Only the tables that every rule reads are kept. */
  private keptOf(table: TableName): unknown[] | undefined {
    if (table === 'entities') return this.entities;
    if (table === 'visibility') return this.visibility;
    if (table === 'spots') return this.spots;
    return table === 'cells' ? this.cells : undefined;
  }
}
