import type { Rulebook } from '../game/compile/rulebook';
import { isAsk } from '../world/agenda';
import type { Entity } from '../world/entity';
import type { Mask } from '../world/seats';
import type { Fields, Spot, Visibility } from '../world/state';
import type { World } from '../world/world';
import { hashOf, mix } from './hash';

/**
 * Tells apart the situations of a search by what a seat has seen change since the sample. Nothing hidden from that seat
 * enters into it, so the seat's choices cannot depend on another's hand or sealed order.
 */
export class Outlook {
  private readonly entities: (Entity | null)[] = [];
  private readonly spots: (Spot | null)[] = [];
  private readonly visibility: (Visibility | null)[] = [];
  private readonly values: Pick<Fields, 'vars' | 'seatVars' | 'resources'>;

  /** `world` holds the sample now, and is played on afterwards. */
  constructor(
    private readonly rules: Rulebook,
    private readonly world: World,
  ) {
    for (let row = 0; row < world.field('used').rows; row++) {
      this.entities.push(world.get('entities', row));
      this.spots.push(world.get('spots', row));
      this.visibility.push(world.get('visibility', row));
    }
    this.values = { vars: world.field('vars'), seatVars: world.field('seatVars'), resources: world.field('resources') };
  }

  keyOf(seat: string): number {
    const { world, rules, values } = this;
    const viewer = rules.schema.seats.bitOf(seat);
    let key = this.entitiesSeenBy(viewer);
    key = mix(key, change(values.vars, world.field('vars')));
    key = mix(key, change(values.seatVars[seat], world.field('seatVars')[seat]));
    const balances = world.field('resources');
    if (balances !== values.resources) {
      for (const { name, viewers } of rules.accounts.values()) {
        const gain = balances[name]! - values.resources[name]!;
        if (viewers & viewer && gain !== 0) key = mix(key, mix(hashOf(name), gain));
      }
    }
    const prompt = world.field('prompts')?.[0];
    if (isAsk(prompt) && prompt.seat === seat) key = mix(key, hashOf(prompt));
    return mix(mix(key, hashOf(world.field('phase') ?? '')), world.field('turn')?.number ?? 0);
  }

  /** A sum over the entities that have changed, so that neither their rows nor the order of the moves counts. */
  private entitiesSeenBy(viewer: Mask): number {
    const { world, entities, spots, visibility } = this;
    let sum = 0;
    for (let row = 0, { rows } = world.field('used'); row < rows; row++) {
      const entity = world.get('entities', row);
      const spot = world.get('spots', row);
      const seenBy = world.get('visibility', row);
      if (row < entities.length) {
        if (entity === entities[row] && spot === spots[row] && seenBy === visibility[row]) continue;
        sum -= this.sightOf(viewer, entities[row]!, spots[row]!, visibility[row]!);
      }
      sum = (sum + this.sightOf(viewer, entity, spot, seenBy)) | 0;
    }
    return sum;
  }

  private sightOf(viewer: Mask, entity: Entity | null, spot: Spot | null, seenBy: Visibility | null): number {
    if (spot === null || seenBy === null || !(seenBy[1] & viewer)) return 0;
    const seesCoord =
      spot.coord !== undefined && this.rules.schema.containers.get(spot.container)!.orderViewers & viewer;
    const place = mix(hashOf(spot.container), seesCoord ? hashOf(spot.coord) : 0);
    return mix(place, seenBy[0] & viewer ? hashOf(entity) : 0);
  }
}

function change(before: unknown, after: unknown): number {
  return before === after ? 0 : hashOf(after) - hashOf(before);
}
