import type { Fields, Rows, TableName, TrieName, WorldState } from '../world/state';
import type { Store } from '../world/store';
import type { Schema } from '../world/world';
import type { Write } from './columns';
import { Flat } from './flat';
import { StepStart } from './step-start';

/** A store that is written in place over many steps, with a log by which they are undone. It runs no producer. */
export class FlatWorld extends Flat {
  declare readonly under: StepStart;
  private readonly log: Write[];

  constructor(schema: Schema, state: WorldState) {
    const start = new StepStart(schema, state);
    super(schema, state, start.copy, start);
    this.log = start.log;
  }

  override get isWritten(): boolean {
    return this.log.length > this.under.settled;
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
    this.under.settled = this.log.length;
    this.under.wasInPlainSight = this.isInPlainSight;
    return this.log.length;
  }

  /** Goes back to a mark, by default to the start of this step. Mark 0 is the state that it was made from. */
  undo(mark = this.under.settled): this {
    const { log } = this;
    this.under.goBackTo(mark);
    while (log.length > mark) {
      const { column, key, was } = log.pop()!;
      column.swap(key, was);
    }
    this.settle();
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
