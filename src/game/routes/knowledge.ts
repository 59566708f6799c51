import { change } from '../../base/immer';
import { ON, placeWatchers, SIGNALLED, switchWatchers } from '../../world/fixtures';
import { type Mask, REFEREE } from '../../world/seats';
import { type Rows, rowOfEntry, type TableName, type WorldState } from '../../world/state';
import { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import { Play } from '../context/play';

/** A world for trying things out, as one viewer supposes it to be: whatever it cannot see is not in the way. */
class SupposedWorld extends World {
  override readonly hypothetical = true;

  constructor(
    rules: Rulebook,
    state: WorldState,
    readonly viewer: Mask,
  ) {
    super(rules.schema, state);
  }

  override get<Name extends TableName>(table: Name, row: number): Rows[Name] | null {
    const value = super.get(table, row);
    if (table !== 'cells' || value === null || this.viewer === REFEREE) return value;
    return (value as Rows['cells']).filter((entry) => this.senses(rowOfEntry(entry))) as Rows['cells'] as Rows[Name];
  }

  /** The writes stay waiting, since they are how a search tells what the piece has changed. */
  override snapshot(): WorldState {
    return change(this.base, (draft) => this.writeTo(draft)).state;
  }

  /** Visibility is never derived again here, so it stays what the viewer knew at the start. */
  private senses(row: number): boolean {
    return (this.visibility(row)[1] & this.containerOf(row).orderViewers & this.viewer) !== 0;
  }
}

/** A step that is only imagined. It runs no effect and no transform, and its callbacks see only what the viewer does. */
export class Trial extends Play {
  declare readonly world: SupposedWorld;

  /** A trial that starts from this one and leaves it as it is. */
  branch(): Trial {
    const world = new SupposedWorld(this.rules, this.world.base, this.world.viewer);
    world.copyWrites(this.world);
    return new Trial(this.rules, world, null);
  }

  override lists(row: number): boolean {
    return this.world.knows(this.world.viewer, row);
  }

  override find(id: unknown): number | null {
    const row = super.find(id);
    return row !== null && this.lists(row) ? row : null;
  }
}

/** Hidden gates are taken to be open, hidden purses full, and hidden variables as the game began. */
export function supposeFor(rules: Rulebook, state: WorldState, viewer: Mask): Trial {
  const world = new SupposedWorld(rules, state, viewer);
  if (viewer === REFEREE) return new Trial(rules, world, null);

  for (const item of rules.switches) {
    if (!(switchWatchers(world, item) & viewer))
      world.set('switches', item.row, item.kind === 'gate' ? ON | SIGNALLED : ON);
  }
  const known = state.portals.filter(({ from, to }) => placeWatchers(world, from) & placeWatchers(world, to) & viewer);
  if (known.length < state.portals.length) world.setField('portals', known);

  const resources = { ...state.resources };
  for (const { name, viewers, max = 2 ** 31 } of rules.accounts.values())
    if (!(viewers & viewer)) resources[name] = max;
  const seatVars = { ...rules.start.seatVars };
  for (const seat of rules.schema.seats.names)
    if (rules.schema.seats.bitOf(seat) === viewer) seatVars[seat] = state.seatVars[seat]!;
  world.setField('resources', resources);
  world.setField('seatVars', seatVars);
  world.setField('secrets', rules.start.secrets);
  return new Trial(rules, world, null);
}
