import { parseGarrisonId } from '../rules/garrison';
import type { LocationRef } from '../space/location';
import type { Board } from './board';
import type { Garrisons } from './garrison';
import type { ListZone } from './list-zone';
import type { SlotZone } from './slot-zone';
import { type Dimensions, Tables } from './tables';

/** Each kind brings its own behaviour, and is known elsewhere by type alone, so a bundle holds only those it uses. */
export type Container = Board | ListZone | SlotZone;

/** The fixed shape of a game's world. */
export interface Schema extends Dimensions {
  /** In code-unit order of their ids. */
  readonly containers: ReadonlyMap<string, Container>;
  readonly families: readonly Garrisons[];
  readonly boards: readonly Board[];
  /** The boards that have fog. */
  readonly fogged: readonly Board[];
  /** The seat of each container that has one. Absent if every seat is always in play. */
  readonly seatOf?: ReadonlyMap<string, string>;
}

const NONE: readonly never[] = [];

/** Tables read as entities in containers. */
export class World extends Tables<Schema> {
  declare readonly under: World | undefined;

  /** A world to try things in, which leaves this one as it is until it is merged. */
  layer(): World {
    return new World(this.schema, this.base, this);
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

  garrisonsOf(host: number): readonly ListZone[] {
    const { families } = this.schema;
    return families.length === 0 ? NONE : families.flatMap((family) => family.zoneOf(this, host) ?? []);
  }

  /** By id: the order in which they got on may have been hidden. */
  ridersOf(mount: number): readonly number[] {
    const container = this.containerOf(mount);
    if (container.kind !== 'board') return NONE;
    const here = container.rowsAt(this, this.spot(mount).coord!);
    return here.length === 1 ? NONE : this.byId(here.filter((row) => this.spot(row).mount === mount));
  }
}
