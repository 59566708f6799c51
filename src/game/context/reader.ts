import { mistake, quote } from '../../base/errors';
import type { JsonObject } from '../../base/json';
import { isLocation, type LocationRef } from '../../space/location';
import type { Entity } from '../../world/entity';
import { hasFlag, ON, type Switch } from '../../world/fixtures';
import { remainingSeats } from '../../world/seating';
import { NOBODY } from '../../world/seats';
import type { Outcome, Turn } from '../../world/state';
import type { Terrain } from '../../world/terrain';
import type { World } from '../../world/world';
import type { WorldReader } from '../api/reader';
import type { GameState } from '../api/types';
import { accountName } from '../compile/catalogue';
import type { Lookup } from './lookup';

const NO_VARIABLES: JsonObject = Object.freeze({});

/** The reads that authors call. Its lookup decides what becomes of anything hidden. */
export class Reader implements WorldReader {
  readonly #names: Lookup;
  readonly #world: World;

  constructor(names: Lookup) {
    this.#names = names;
    this.#world = names.world;
  }

  get state(): GameState {
    return this.#names.state();
  }

  get vars(): JsonObject {
    return this.#world.field('vars');
  }

  get secrets(): JsonObject {
    return this.#names.readsValue(NOBODY, 'the secrets') ? this.#world.field('secrets') : NO_VARIABLES;
  }

  get turn(): Turn | null {
    return this.#world.field('turn');
  }

  get seats(): readonly string[] {
    return remainingSeats(this.#world);
  }

  get phase(): string | null {
    return this.#world.field('phase') ?? null;
  }

  get outcome(): Outcome | null {
    return this.#world.field('outcome');
  }

  seatVars(seat: string): JsonObject {
    const viewers = this.#world.schema.seats.only(this.#names.seat(seat));
    return this.#names.readsValue(viewers, "another seat's variables")
      ? this.#world.field('seatVars')[seat]!
      : NO_VARIABLES;
  }

  entity(id: string): Entity | undefined {
    const row = this.#names.read(id);
    return row === null ? undefined : this.#names.shown(this.#world.entity(row));
  }

  locationOf(id: string): LocationRef | undefined {
    const row = this.#names.read(id);
    return row === null ? undefined : this.#names.locationOf(row);
  }

  containerOf(id: string): string | undefined {
    const row = this.#names.read(id);
    return row === null ? undefined : this.#world.spot(row).container;
  }

  contents(container: string): string[] {
    return this.#ids(this.#names.rowsIn(this.#names.container(container)));
  }

  count(container: string): number {
    return this.#names.count(this.#names.container(container));
  }

  occupants(at: LocationRef): string[] {
    if (!isLocation(at)) this.#names.refuse('invalid_location', `${quote(at)} is not a location.`);
    return this.#ids(this.#names.rowsAt(this.#names.container(at.container), at.coord));
  }

  terrainAt(at: LocationRef): Terrain | null | undefined {
    const board = this.#names.boardOf(at);
    return board && this.#names.terrainAt(board, at.coord);
  }

  mountOf(id: string): string | undefined {
    const row = this.#names.find(id);
    const mount = row === null ? undefined : this.#names.mountOf(row);
    return mount === undefined ? undefined : this.#world.entity(mount).id;
  }

  distance(id: string, otherId: string): number {
    const a = this.#names.find(id);
    const b = this.#names.find(otherId);
    if (a === null || b === null) return Infinity;
    const board = this.#world.containerOf(a);
    if (board.kind !== 'board' || this.#world.spot(b).container !== board.id) return Infinity;
    return board.distance(this.#world, a, b);
  }

  sees(seat: string, id: string): boolean {
    return this.#names.sees(this.#world.schema.seats.bitOf(this.#names.seat(seat)), id);
  }

  balance(resource: string, seat?: string): number {
    const { rules } = this.#names;
    const shared = this.#names.defined(rules.resources, resource, 'resource');
    if (!shared && seat === undefined)
      throw mistake(`each seat has its own ${quote(resource)}. Say whose balance to read.`);
    const name = accountName(rules, resource, shared ? null : this.#names.seat(seat));
    const isRead = this.#names.readsValue(rules.accounts.get(name)!.viewers, "another seat's balance");
    return (isRead ? this.#world.field('resources')[name] : undefined) as number;
  }

  isOpen(gate: string): boolean {
    return this.#isOn(this.#names.defined(this.#names.rules.gates, gate, 'gate'));
  }

  hasFired(trigger: string): boolean {
    return this.#isOn(this.#names.defined(this.#names.rules.triggers, trigger, 'trigger'));
  }

  isPowered(node: string): boolean {
    const { circuits, sources } = this.#names.rules;
    return this.#names.defined(circuits, node, 'power node').some((source) => sources.get(source)!(this));
  }

  /** Undefined where the lookup leaves it out, which only `Seen` does, and its type says so. */
  #isOn(item: Switch): boolean {
    return (this.#names.readsSwitch(item) ? hasFlag(this.#world, item, ON) : undefined) as boolean;
  }

  #ids(rows: readonly number[]): string[] {
    const entityOf = this.#world.reader('entities');
    return rows.map((row) => entityOf(row)!.id);
  }
}
