import { change } from '../../base/immer';
import { editionOf } from '../../world/edition';
import { ON, placeWatchers, SIGNALLED, switchWatchers } from '../../world/fixtures';
import { type Mask, REFEREE } from '../../world/seats';
import { type Rows, rowOfEntry, type TableName, type WorldState } from '../../world/state';
import type { Container } from '../../world/world';
import { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from '../context/guard';
import type { Lookup } from '../context/lookup';
import { Play } from '../context/play';
import { SeenLookup } from '../context/seen-lookup';

/** A world for trying things out, as one viewer supposes it to be: whatever it cannot see is not in the way. */
class SupposedWorld extends World {
  override readonly hypothetical = true;

  /** `asker` is the lookup of whoever wants the route. */
  constructor(
    readonly asker: Lookup,
    state: WorldState,
    readonly viewer: Mask,
  ) {
    super(asker.rules.schema, state);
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

/** Hidden values and switches are read as they are supposed to be, and hidden entities are absent. */
class SupposedLookup extends SeenLookup {
  declare readonly world: SupposedWorld;

  constructor(rules: Rulebook, world: SupposedWorld, guard: Guard) {
    super(rules, world, world.viewer, guard);
  }

  override readsValue(): boolean {
    return true;
  }

  override readsSwitch(): boolean {
    return true;
  }

  override state(): WorldState {
    this.world.asker.readsEverything('the whole state');
    return this.world.snapshot();
  }

  protected override seesOrder(container: Container): boolean {
    return !editionOf(this.world.base).viewOrder || super.seesOrder(container);
  }
}

/** A step that is only imagined. It runs no effect and no transform, and its callbacks see only what the viewer does. */
export class Trial extends Play {
  declare readonly world: SupposedWorld;

  /** A trial that starts from this one and leaves it as it is. */
  branch(): Trial {
    const world = new SupposedWorld(this.world.asker, this.world.base, this.world.viewer);
    world.copyWrites(this.world);
    return new Trial(this.rules, world, null);
  }

  override lookupIn(world: World): Lookup {
    return new SupposedLookup(this.rules, world as SupposedWorld, this.guard);
  }
}

/** Hidden gates are taken to be open, hidden purses full, and hidden variables as the game began. */
export function supposeFor(asker: Lookup, viewer: Mask): Trial {
  const { rules } = asker;
  const state = asker.world.snapshot();
  const world = new SupposedWorld(asker, state, viewer);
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
