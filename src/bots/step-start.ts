import type { Fields, Rows, TableName, TrieName, WorldState } from '../world/state';
import { type Schema, World } from '../world/world';
import type { Write } from './columns';
import { Flat } from './flat';

/**
 * A playout's world as its current step found it, which is what looks are judged by. It is a second copy, and takes the
 * writes of earlier steps only when it is read. Where nothing is hidden, that is next to never.
 */
export class StepStart extends World {
  readonly copy: Flat;
  /** Every write since the first state. */
  readonly log: Write[] = [];
  /** How many of the log's writes belong to steps that are over. */
  settled = 0;
  /** How many of those the copy has. */
  private taken = 0;
  wasInPlainSight: boolean;

  constructor(schema: Schema, state: WorldState) {
    super(schema, state);
    this.copy = new Flat(schema, state);
    this.wasInPlainSight = this.copy.isInPlainSight;
  }

  /** Takes the writes past a mark out of the copy, before they leave the log. */
  goBackTo(mark: number): void {
    while (this.taken > mark) {
      const { column, key, was } = this.log[--this.taken]!;
      column.lagging!.swap(key, was);
    }
  }

  override get isInPlainSight(): boolean {
    return this.wasInPlainSight;
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    return this.caughtUp().get(table, row);
  }

  override reader<Name extends TableName>(table: Name): (row: number) => Rows[Name] | null {
    return this.caughtUp().reader(table);
  }

  override hasWritten(table: TableName): boolean {
    return this.caughtUp().hasWritten(table);
  }

  override filled(table: TableName, start?: number, end?: number): number[] {
    return this.caughtUp().filled(table, start, end);
  }

  override named(trie: TrieName, name: string): number | null {
    return this.caughtUp().named(trie, name);
  }

  override field<Name extends keyof Fields>(name: Name): Fields[Name] {
    return this.caughtUp().field(name);
  }

  private caughtUp(): Flat {
    while (this.taken < this.settled) {
      const { column, key, value } = this.log[this.taken++]!;
      column.lagging!.swap(key, value);
    }
    return this.copy;
  }
}
