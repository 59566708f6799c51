import { mistake, quote } from '../../base/errors';
import { isObject } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import {
  describePlace,
  frozenPlace,
  isLocation,
  isPlace,
  type LocationCoord,
  type LocationRef,
  type Place,
} from '../../space/location';
import type { Board } from '../../world/board';
import { editionOf } from '../../world/edition';
import type { Entity } from '../../world/entity';
import type { Switch } from '../../world/fixtures';
import { isVacant, seatsInPlay } from '../../world/seating';
import type { Mask } from '../../world/seats';
import { noSuchSeat } from '../../world/seats';
import type { WorldState } from '../../world/state';
import type { Terrain } from '../../world/terrain';
import type { Container, World } from '../../world/world';
import { asPlace, unknownName } from '../compile/checks';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from './guard';

const CELL_HINT = 'A cell is at(board, [x, y]).';

/**
 * Turns the names that rules and clients use into rows and containers, and answers what may touch something hidden.
 * This one tells the whole truth. `ActorLookup` tells it and notes the look, and `SeenLookup` leaves it out.
 */
export class Lookup {
  /** Without a guard there is no action to refuse, so a bad name is the caller's mistake. */
  constructor(
    readonly rules: Rulebook,
    readonly world: World,
    private readonly guard?: Guard,
  ) {}

  refuse(code: string, message: string): never {
    this.guard?.refuse(code, message);
    throw mistake(message);
  }

  find(id: unknown): number | null {
    return typeof id === 'string' ? this.world.rowOf(id) : null;
  }

  /** `find` for a rule that reads the entity. */
  read(id: unknown): number | null {
    return this.find(id);
  }

  row(id: unknown): number {
    return this.find(id) ?? this.refuse('unknown_entity', noSuchEntity(id));
  }

  /** An entity as an author's callback gets it. A search for a route uses this to learn which fields matter. */
  shown(entity: Entity): Entity {
    return entity;
  }

  /** The board that has a cell. Undefined for a location that is no cell. */
  boardOf(at: LocationRef): Board | undefined {
    if (!isLocation(at)) this.refuse('invalid_location', `${quote(at)} is not a location. ${CELL_HINT}`);
    const container = this.container(at.container);
    return container.kind === 'board' && container.accepts(at.coord) ? container : undefined;
  }

  /** The id of an entity that the engine has picked for the rule. */
  deal(row: number): string {
    return this.world.entity(row).id;
  }

  findContainer(id: unknown): Container | undefined {
    if (typeof id !== 'string') return undefined;
    const { containers, families } = this.rules.schema;
    const fixed = containers.get(id);
    if (fixed !== undefined || families.length === 0) return isVacant(this.world, id) ? undefined : fixed;
    return this.find(parseGarrisonId(id)?.host) === null ? undefined : this.world.container(id);
  }

  container(id: unknown): Container {
    const container = this.findContainer(id);
    if (container !== undefined) return container;
    const known = quote([...this.rules.schema.containers.keys()].filter((name) => !isVacant(this.world, name)));
    return this.refuse('unknown_container', `There is no container ${quote(id)}. The game has ${known}.`);
  }

  /** A frozen copy of a place that exists. */
  place(where: unknown): Place {
    const place = asPlace(where);
    if (!isPlace(place))
      return this.refuse('invalid_location', `${quote(where)} is not a container or a location. ${CELL_HINT}`);
    const container = this.container(place.container);
    if (place.coord !== undefined && !container.accepts(place.coord)) {
      this.refuse('invalid_location', `There is no such location as ${describePlace(place)}.`);
    }
    return frozenPlace(place);
  }

  seat(seat: unknown): string {
    if (!seatsInPlay(this.world).includes(seat as string)) this.refuse('unknown_seat', noSuchSeat(seat));
    return seat as string;
  }

  /** A gate, trigger, conveyor or the like, by its name in the definition. */
  defined<T>(things: ReadonlyMap<string, T>, name: string, what: string): T {
    const thing = things.get(name);
    if (thing === undefined) throw unknownName(`the ${what}`, name, things.keys());
    return thing;
  }

  rowsIn(container: Container): readonly number[] {
    return container.rows(this.world);
  }

  rowsAt(container: Container, coord: LocationCoord): readonly number[] {
    const rows = container.rowsAt(this.world, coord);
    return rows.length > 1 && editionOf(this.world.base).viewOrder ? this.world.byId([...rows]) : rows;
  }

  terrainAt(board: Board, coord: LocationCoord): Terrain | null | undefined {
    return board.terrain.at(this.world, coord);
  }

  count(container: Container): number {
    return container.count(this.world);
  }

  locationOf(row: number): LocationRef | undefined {
    return this.world.locationOf(row);
  }

  mountOf(row: number): number | undefined {
    return this.world.spot(row).mount;
  }

  sees(viewer: Mask, id: unknown): boolean {
    const row = this.find(id);
    return row !== null && this.world.knows(viewer, row);
  }

  /** Whether a secret, variable or balance that `viewers` see may be read. */
  readsValue(_viewers: Mask, _what: string): boolean {
    return true;
  }

  readsSwitch(_item: Switch): boolean {
    return true;
  }

  /** Told of a read that could depend on anything at all. */
  readsEverything(_what: string): void {}

  state(): WorldState {
    this.readsEverything('the whole state');
    return this.world.snapshot();
  }
}

export function noSuchEntity(id: unknown): string {
  return `There is no entity ${quote(id)}.${isObject(id) ? ' Name an entity by its id.' : ''}`;
}
