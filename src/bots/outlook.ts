import type { Rulebook } from '../game/compile/rulebook';
import { isAsk } from '../world/agenda';
import type { Entity } from '../world/entity';
import type { Mask } from '../world/seats';
import type { Fields, Spot, Visibility } from '../world/state';
import type { World } from '../world/world';
import { hashOf, mix } from './hash';

/** An entity's rows, and their hashes once they have been asked for. */
interface Glimpse {
  readonly entity: Entity;
  readonly spot: Spot;
  readonly seenBy: Visibility;
  form: number | undefined;
  container: number;
  coord: number;
}

const SCENERY = ['terrain', 'switches'] as const;

/**
 * Tells apart the situations of a search by what a seat has seen change since the sample. Nothing hidden from that seat
 * enters into it, so the seat's choices cannot depend on another's hand or sealed order.
 */
export class Outlook {
  /** By row: as the sample had it, and as it was when last asked about. */
  private readonly first: (Glimpse | undefined)[] = [];
  private readonly last: (Glimpse | undefined)[] = [];
  private readonly values: Pick<Fields, 'vars' | 'seatVars' | 'resources' | 'portals'>;

  /** `world` holds the sample now, and is played on afterwards. */
  constructor(
    private readonly rules: Rulebook,
    private readonly world: World,
  ) {
    this.first = Array.from({ length: world.field('used').rows }, (_, row) => this.glimpseOf(row));
    this.values = {
      vars: world.field('vars'),
      seatVars: world.field('seatVars'),
      resources: world.field('resources'),
      portals: world.field('portals'),
    };
  }

  /** Where nothing is hidden, a key that `isWhole` covers all of the state, as a proof needs. */
  keyOf(seat: string, isWhole: boolean): number {
    const { world, rules, values } = this;
    const viewer = rules.schema.seats.bitOf(seat);
    let key = this.entitiesSeenBy(viewer, isWhole);
    key = mix(key, hashOfChange(values.vars, world.field('vars')));
    const seatVars = world.field('seatVars');
    if (seatVars !== values.seatVars) key = (key + hashOfChange(values.seatVars[seat], seatVars[seat])) | 0;
    const balances = world.field('resources');
    for (const { name, viewers } of balances === values.resources ? [] : rules.accounts.values()) {
      const gain = balances[name]! - values.resources[name]!;
      if (viewers & viewer && gain !== 0) key = mix(key, mix(hashOf(name), gain));
    }
    const prompt = world.field('prompts')?.[0];
    if (isAsk(prompt) && prompt.seat === seat) key = mix(key, hashOf(prompt));
    if (isWhole) key = mix(key, this.theRest());
    return mix(mix(key, hashOf(world.field('phase') ?? 0)), world.field('turn')?.number ?? 0);
  }

  private theRest(): number {
    const { world } = this;
    let sum = mix(hashOf(world.field('prompts') ?? 0), hashOf(world.field('eliminated') ?? 0));
    for (const table of SCENERY) {
      if (!world.hasWritten(table)) continue;
      for (const row of world.filled(table)) sum = (sum + mix(row, hashOf(world.get(table, row)))) | 0;
    }
    return mix(sum, hashOfChange(this.values.portals, world.field('portals')));
  }

  /** A sum over the entities that have changed, so that neither their rows nor the order of the moves counts. */
  private entitiesSeenBy(viewer: Mask, isWhole: boolean): number {
    let sum = 0;
    for (let row = 0, { rows } = this.world.field('used'); row < rows; row++) {
      const now = this.glimpseOf(row);
      const first = this.first[row];
      if (now !== first) sum = (sum + this.hashOf(now, viewer, isWhole) - this.hashOf(first, viewer, isWhole)) | 0;
    }
    return sum;
  }

  private glimpseOf(row: number): Glimpse | undefined {
    const { world } = this;
    const spot = world.get('spots', row);
    if (spot === null) return undefined;
    const entity = world.entity(row);
    const seenBy = world.visibility(row);
    if (isGlimpseOf(this.first[row], entity, spot, seenBy)) return this.first[row];
    if (!isGlimpseOf(this.last[row], entity, spot, seenBy))
      this.last[row] = { entity, spot, seenBy, form: undefined, container: 0, coord: 0 };
    return this.last[row];
  }

  private hashOf(glimpse: Glimpse | undefined, viewer: Mask, isWhole: boolean): number {
    if (glimpse === undefined || !(isWhole || glimpse.seenBy[1] & viewer)) return 0;
    const { spot } = glimpse;
    if (glimpse.form === undefined) {
      glimpse.form = hashOf(glimpse.entity);
      glimpse.container = hashOf(spot.container);
      glimpse.coord = hashOf(spot.coord ?? -1);
    }
    const { form, container, coord } = glimpse;
    if (isWhole) return mix(mix(mix(container, coord), form), mix(spot.below ?? -1, spot.mount ?? -1));
    const seesCoord = (this.rules.schema.containers.get(spot.container)?.orderViewers ?? 0) & viewer;
    return mix(mix(container, seesCoord ? coord : 0), glimpse.seenBy[0] & viewer ? form : 0);
  }
}

function isGlimpseOf(glimpse: Glimpse | undefined, entity: Entity, spot: Spot, seenBy: Visibility): boolean {
  return glimpse?.spot === spot && glimpse.entity === entity && glimpse.seenBy === seenBy;
}

function hashOfChange(before: unknown, after: unknown): number {
  return before === after ? 0 : hashOf(after) - hashOf(before);
}
