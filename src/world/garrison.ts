import { inside } from '../rules/garrison';
import type { Entity } from './entity';
import { ListZone } from './list-zone';
import type { Mask } from './seats';
import type { Tables } from './tables';
import { EMPTY_HEAD } from './zone';

interface GarrisonTraits {
  /** Asked once, when an entity is spawned. */
  isHost(entity: Entity): boolean;
  readonly capacity: number;
  /** Who sees the passengers, if they see the host. Undefined for the host's owner. */
  readonly viewers: Mask | undefined;
}

/** Zones that belong to entities. A host has a garrison for as long as it has a row in the `zones` table. */
export class Garrisons {
  readonly kind = 'garrison';

  constructor(
    readonly id: string,
    private readonly family: number,
    readonly traits: GarrisonTraits,
  ) {}

  /** Creates the zone of a new host. */
  found(tables: Tables, host: number): void {
    tables.set('zones', tables.garrisonRow(host, this.family), EMPTY_HEAD);
  }

  zoneOf(tables: Tables, host: number): ListZone | undefined {
    const index = tables.garrisonRow(host, this.family);
    if (tables.get('zones', index) === null) return undefined;
    const { id, owner } = tables.entity(host);
    const [watchers] = tables.visibility(host);
    const viewers = watchers & (this.traits.viewers ?? tables.schema.seats.only(owner));
    const { capacity } = this.traits;
    return new ListZone(inside(this.id, id), index, {
      capacity,
      draw: 'top',
      watchers,
      identityViewers: viewers,
      orderViewers: viewers,
    });
  }

  disband(tables: Tables, host: number): void {
    tables.set('zones', tables.garrisonRow(host, this.family), null);
  }
}
