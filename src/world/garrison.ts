import { inside } from '../rules/garrison';
import type { GarrisonFamily } from './container';
import type { Entity } from './entity';
import { ListZone } from './list-zone';
import type { Mask } from './seats';
import type { World } from './world';
import { EMPTY_HEAD } from './zone';

export interface GarrisonTraits {
  /** Asked once, when an entity is spawned. */
  isHost(entity: Entity): boolean;
  readonly capacity: number;
  /** Who sees the passengers, if they see the host. Undefined for the host's owner. */
  readonly viewers: Mask | undefined;
}

/** A host has a garrison for as long as it has a row in the `zones` table. */
export class Garrisons implements GarrisonFamily {
  readonly kind = 'garrison';

  constructor(
    readonly id: string,
    private readonly family: number,
    private readonly traits: GarrisonTraits,
  ) {}

  found(world: World, host: number): void {
    if (this.traits.isHost(world.entity(host))) world.set('zones', this.indexOf(world, host), EMPTY_HEAD);
  }

  zoneOf(world: World, host: number): ListZone | undefined {
    const index = this.indexOf(world, host);
    if (world.get('zones', index) === null) return undefined;
    const { id, owner } = world.entity(host);
    const [watchers] = world.visibility(host);
    const viewers = watchers & (this.traits.viewers ?? world.schema.seats.only(owner));
    const { capacity } = this.traits;
    return new ListZone(inside(this.id, id), index, {
      capacity,
      draw: 'top',
      watchers,
      identityViewers: viewers,
      orderViewers: viewers,
    });
  }

  disband(world: World, host: number): void {
    world.set('zones', this.indexOf(world, host), null);
  }

  private indexOf({ schema }: World, host: number): number {
    return schema.zoneCount + host * schema.families.length + this.family;
  }
}
