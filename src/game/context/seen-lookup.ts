import { mistake } from '../../base/errors';
import type { LocationCoord, LocationRef } from '../../space/location';
import { type Switch, switchWatchers } from '../../world/fixtures';
import { type Mask, REFEREE } from '../../world/seats';
import type { WorldState } from '../../world/state';
import type { Container, World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from './guard';
import { evidentViewers } from './hidden';
import { Lookup } from './lookup';

/** Lookups in what one viewer sees. Whatever is hidden is absent, so none of them is a look. */
export class SeenLookup extends Lookup {
  constructor(
    rules: Rulebook,
    world: World,
    readonly viewer: Mask,
    guard?: Guard,
  ) {
    super(rules, world, guard);
  }

  override find(id: unknown): number | null {
    const row = super.find(id);
    return row !== null && this.world.knows(this.viewer, row) ? row : null;
  }

  /** By id, where the order is hidden. */
  override rowsIn(container: Container): readonly number[] {
    const rows = this.known(super.rowsIn(container));
    return this.seesOrder(container) ? rows : this.world.byId(rows);
  }

  override rowsAt(container: Container, coord: LocationCoord): readonly number[] {
    return this.seesOrder(container) ? this.known(super.rowsAt(container, coord)) : [];
  }

  /** Face-down pieces count, and those in the fog do not. */
  override count(container: Container): number {
    if (container.kind !== 'board' || !container.fog) return super.count(container);
    return container.pieces(this.world).filter((row) => this.world.visibility(row)[1] & this.viewer).length;
  }

  override locationOf(row: number): LocationRef | undefined {
    return this.seesOrder(this.world.containerOf(row)) ? super.locationOf(row) : undefined;
  }

  override mountOf(row: number): number | undefined {
    const mount = super.mountOf(row);
    return mount !== undefined && this.world.knows(this.viewer, mount) ? mount : undefined;
  }

  /** Of another seat, this says whether the viewer can tell that it sees the entity. */
  override sees(viewer: Mask, id: unknown): boolean {
    const row = this.find(id);
    if (row === null || this.viewer === REFEREE) return super.sees(viewer, id);
    return viewer === this.viewer || (evidentViewers(this.world, row) & viewer) !== 0;
  }

  override readsValue(viewers: Mask): boolean {
    return (viewers & this.viewer) !== 0;
  }

  override readsSwitch(item: Switch): boolean {
    return (switchWatchers(this.world, item) & this.viewer) !== 0;
  }

  override state(): WorldState {
    throw mistake('seen has no state, since a state holds every secret. Use its other reads.');
  }

  protected seesOrder(container: Container): boolean {
    return (container.orderViewers & this.viewer) !== 0;
  }

  private known(rows: readonly number[]): number[] {
    return rows.filter((row) => this.world.knows(this.viewer, row));
  }
}
