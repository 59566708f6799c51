import { compareText } from '../base/json';
import { parseGarrisonId } from '../rules/garrison';
import type { LocationRef, Place } from '../space/location';
import type { Container, Schema } from './container';
import type { Entity } from './entity';
import { type Mask, NOBODY } from './seats';
import type { Spot, Visibility, WorldState } from './state';
import { Store } from './store';

const UNSEEN: Visibility = [NOBODY, NOBODY];
const NONE: readonly never[] = [];

/** A store read as entities in containers. Methods that take a row expect a live one. */
export class World extends Store {
  /** A world that a search tries moves on. It keeps no track of sight, and never becomes a state. */
  readonly hypothetical: boolean = false;
  /** Rows whose visibility must be derived again. */
  stale: Set<number> | undefined;
  /** Cells of fogged boards that some seat has begun to see since visibility was last derived. */
  newlyLit: number[] | undefined;

  constructor(
    readonly schema: Schema,
    state: WorldState,
  ) {
    super(state);
  }

  rowOf(id: string): number | null {
    return this.named('rowsById', id);
  }

  entity(row: number): Entity {
    return this.get('entities', row)!;
  }

  spot(row: number): Spot {
    return this.get('spots', row)!;
  }

  visibility(row: number): Visibility {
    return this.get('visibility', row) ?? UNSEEN;
  }

  /** Whether any viewer in the mask sees what the entity is. */
  knows(viewer: Mask, row: number): boolean {
    return (this.visibility(row)[0] & viewer) !== 0;
  }

  container(id: string): Container | undefined {
    const fixed = this.schema.containers.get(id);
    if (fixed !== undefined || this.schema.families.length === 0) return fixed;
    const garrison = parseGarrisonId(id);
    const host = garrison ? this.rowOf(garrison.host) : null;
    return host === null ? undefined : this.schema.families.find((f) => f.id === garrison?.family)?.zoneOf(this, host);
  }

  containerOf(row: number): Container {
    return this.container(this.spot(row).container)!;
  }

  /** In a list, this counts from the nearer end. */
  locationOf(row: number): LocationRef {
    const container = this.containerOf(row);
    return { container: container.id, coord: container.coordOf(this, row) };
  }

  /** `locationOf` without the position in a list, which is what makes it free. */
  placeOf(row: number): Place {
    const { container, coord } = this.spot(row);
    return coord === undefined ? { container } : { container, coord };
  }

  garrisonsOf(host: number): readonly Container[] {
    const { families } = this.schema;
    return families.length === 0 ? NONE : families.flatMap((family) => family.zoneOf(this, host) ?? []);
  }

  /** By id: the order in which they got on may have been hidden. */
  ridersOf(mount: number): readonly number[] {
    const container = this.containerOf(mount);
    if (container.kind !== 'board') return NONE;
    const here = container.rowsAt(this, this.spot(mount).coord!);
    if (here.length === 1) return NONE;
    const riders = here.filter((row) => this.spot(row).mount === mount);
    return riders.sort((a, b) => compareText(this.entity(a).id, this.entity(b).id));
  }

  markStale(row: number): void {
    this.stale ??= new Set();
    this.stale.add(row);
  }
}
