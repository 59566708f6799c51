import { ON, placeWatchers, SIGNALLED, switchWatchers } from '../../world/fixtures';
import { type Mask, REFEREE } from '../../world/seats';
import { type Fields, type Rows, rowOfEntry, type TableName, type TrieName } from '../../world/state';
import { mayHaveTerrain } from '../../world/terrain-table';
import { World } from '../../world/world';
import { boardKit } from '../compile/board-kit';
import type { Lookup } from '../context/lookup';
import type { KnownTerrain } from './known-terrain';

/**
 * The world as one viewer supposes it to be. Pieces that it cannot see are not there, terrain is as last seen, hidden
 * gates are open, hidden purses full, and hidden variables as the game began.
 */
export class Knowledge extends World {
  /** Told of the row of each gate or trigger that is read. */
  onSwitchRead: ((row: number) => void) | undefined;
  private supposed: Partial<Record<keyof Fields, unknown>> = {};

  /** `truth` is the world of the `asker`, who wants to know, or one that reads through to it. */
  constructor(
    private readonly asker: Pick<Lookup, 'rules' | 'state'>,
    readonly viewer: Mask,
    readonly truth: World,
  ) {
    super(truth.schema, truth.base);
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    const { truth, viewer } = this;
    if (table === 'switches') this.onSwitchRead?.(row);
    if (viewer === REFEREE) return truth.get(table, row);
    if (table === 'terrain')
      return boardKit<KnownTerrain>(this.asker.rules)!.terrainKnownTo(viewer, truth, row) as Rows[Name] | null;
    if (table === 'switches') {
      const item = this.asker.rules.switches[row]!;
      if (!(switchWatchers(truth, item) & viewer)) return (item.kind === 'gate' ? ON | SIGNALLED : ON) as Rows[Name];
    }
    const value = truth.get(table, row);
    if (table !== 'cells' || value === null) return value;
    return (value as Rows['cells']).filter((entry) => this.senses(rowOfEntry(entry))) as Rows['cells'] as Rows[Name];
  }

  override field<Name extends keyof Fields>(name: Name): Fields[Name] {
    if (this.viewer === REFEREE) return this.truth.field(name);
    this.supposed[name] ??= this.suppose(name);
    return this.supposed[name] as Fields[Name];
  }

  override named(trie: TrieName, name: string): number | null {
    return this.truth.named(trie, name);
  }

  override filled(table: TableName, start?: number, end?: number): number[] {
    return this.truth.filled(table, start, end);
  }

  /** No table may be read straight from the state, but there is no use in reading terrain where there is none. */
  override hasWritten(table: TableName): boolean {
    return table !== 'terrain' || mayHaveTerrain(this.truth);
  }

  /** The true state, for an asker that may have it. */
  override snapshot(): World['base'] {
    return this.asker.state();
  }

  private senses(row: number): boolean {
    return (this.truth.visibility(row)[1] & this.truth.containerOf(row).orderViewers & this.viewer) !== 0;
  }

  private suppose(name: keyof Fields): unknown {
    const { truth, viewer } = this;
    const { start, accounts, schema } = this.asker.rules;
    if (name === 'secrets') return start.secrets;
    if (name === 'portals') {
      const portals = truth.field(name);
      const known = portals.filter(({ from, to }) => placeWatchers(truth, from) & placeWatchers(truth, to) & viewer);
      return known.length < portals.length ? known : portals;
    }
    if (name === 'resources') {
      const resources = { ...truth.field(name) };
      for (const { name, viewers, max = 2 ** 31 } of accounts.values()) if (!(viewers & viewer)) resources[name] = max;
      return resources;
    }
    if (name !== 'seatVars') return truth.field(name);
    const seat = schema.seats.names.find((seat) => schema.seats.bitOf(seat) === viewer);
    return seat === undefined ? start.seatVars : { ...start.seatVars, [seat]: truth.field(name)[seat] };
  }
}
