import type { LocationRef } from '../../space/location';
import { editionOf } from '../../world/edition';
import type { Entity } from '../../world/entity';
import type { WorldState } from '../../world/state';
import { type Container, World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from '../context/guard';
import type { Lookup } from '../context/lookup';
import { Play } from '../context/play';
import { SeenLookup } from '../context/seen-lookup';
import type { Forms } from './forms';
import type { Knowledge } from './knowledge';

/** Moves that are being tried, over what a viewer knows. Visibility stays what it was at the start. */
class TrialWorld extends World {
  override readonly hypothetical = true;
  /** The containers that callbacks and exits have named. Null once they have asked for what could be in any. */
  asked: unknown[] | null = [];

  constructor(
    readonly known: Knowledge,
    readonly forms: Forms,
  ) {
    super(known.schema, known.base, known);
  }

  /** The rows of the gates that are not as the viewer knows them. */
  changedGates(): string {
    const isChanged = (row: number): boolean => this.get('switches', row) !== this.known.get('switches', row);
    return this.writtenRows('switches').filter(isChanged).join();
  }

  /** A piece that starts in a hidden order is at no position that an entrance or a goal could name. */
  override locationOf(row: number): LocationRef {
    const { id, orderViewers } = this.containerOf(row);
    const isHidden = !(orderViewers & this.known.viewer) && editionOf(this.base).exactRoutes;
    if (isHidden && this.spot(row) === this.known.spot(row)) return { container: id, coord: Number.MAX_SAFE_INTEGER };
    return super.locationOf(row);
  }

  /** A view does not say whom a face-down piece rides. */
  override ridersOf(mount: number): readonly number[] {
    const riders = super.ridersOf(mount);
    if (riders.length === 0 || !editionOf(this.base).exactRoutes) return riders;
    return riders.filter((row) => this.knows(this.known.viewer, row));
  }
}

/** Hidden values and switches are read as they are supposed to be, and hidden entities are absent. */
class TrialLookup extends SeenLookup {
  declare readonly world: TrialWorld;

  constructor(rules: Rulebook, world: TrialWorld, guard: Guard) {
    super(rules, world, world.known.viewer, guard);
  }

  override find(id: unknown): number | null {
    this.world.asked = null;
    return super.find(id);
  }

  override findContainer(id: unknown): Container | undefined {
    this.world.asked?.push(id);
    return super.findContainer(id);
  }

  override readsValue(): boolean {
    return true;
  }

  override readsSwitch(): boolean {
    return true;
  }

  override shown(entity: Entity): Entity {
    return this.world.forms.watched(entity);
  }

  override state(): WorldState {
    const { world, rules } = this;
    world.forms.readAll();
    world.asked = null;
    const flat = new World(world.schema, world.known.snapshot());
    flat.copyWrites(world);
    for (const { row } of rules.switches) flat.set('switches', row, world.get('switches', row));
    for (const name of ['portals', 'resources', 'seatVars', 'secrets'] as const) flat.setField(name, world.field(name));
    return flat.snapshot();
  }

  protected override seesOrder(container: Container): boolean {
    return !editionOf(this.world.base).viewOrder || super.seesOrder(container);
  }
}

/** A step that is only imagined. It runs no effect and no transform, and its callbacks see only what the viewer does. */
export class Trial extends Play {
  declare readonly world: TrialWorld;

  static over(rules: Rulebook, known: Knowledge, forms: Forms): Trial {
    return new Trial(rules, new TrialWorld(known, forms), null);
  }

  /** A trial that starts from this one and leaves it as it is. */
  branch(rules: Rulebook = this.rules): Trial {
    const trial = Trial.over(rules, this.world.known, this.world.forms);
    trial.world.copyWrites(this.world);
    return trial;
  }

  override lookupIn(world: World): Lookup {
    return new TrialLookup(this.rules, world as TrialWorld, this.guard);
  }
}
