import { mistake, quote } from '../../base/errors';
import type { JsonObject } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import { describePlace, frozenPlace, isPlace, type LocationRef, type Place } from '../../space/location';
import type { Entity } from '../../world/entity';
import { hasFlag, ON } from '../../world/fixtures';
import { type Mask, NOBODY } from '../../world/seats';
import type { Outcome, Turn } from '../../world/state';
import type { Container, World } from '../../world/world';
import type { WorldReader } from '../api/reader';
import type { GameState } from '../api/types';
import { accountName } from '../compile/catalogue';
import { asPlace, unknownName } from '../compile/checks';
import type { Rulebook } from '../compile/rulebook';

/** Turns the names that rules and clients use into rows and containers. Every outside name comes through here. */
export class Lookup {
  constructor(
    readonly rules: Rulebook,
    readonly world: World,
  ) {}

  /** Outside an action, a bad name is the caller's mistake. */
  refuse(_code: string, message: string): never {
    throw mistake(message);
  }

  /** Whether a row may be listed. */
  lists(_row: number): boolean {
    return true;
  }

  /** Told of each read that could be of something hidden, with those who see that thing. */
  noteRead(_viewers: Mask): void {}

  find(id: unknown): number | null {
    return typeof id === 'string' ? this.world.rowOf(id) : null;
  }

  row(id: unknown): number {
    return this.find(id) ?? this.refuseUnknown(id);
  }

  refuseUnknown(id: unknown): never {
    return this.refuse('unknown_entity', noSuchEntity(id));
  }

  findContainer(id: unknown): Container | undefined {
    if (typeof id !== 'string') return undefined;
    const fixed = this.rules.schema.containers.get(id);
    return fixed ?? (this.find(parseGarrisonId(id)?.host) === null ? undefined : this.world.container(id));
  }

  container(id: unknown): Container {
    const container = this.findContainer(id);
    if (container !== undefined) return container;
    const known = quote([...this.rules.schema.containers.keys()]);
    return this.refuse('unknown_container', `There is no container ${quote(id)}. The game has ${known}.`);
  }

  /** A frozen copy of a place that exists. */
  place(where: unknown): Place {
    const place = asPlace(where);
    if (!isPlace(place)) return this.refuse('invalid_location', `${quote(where)} is not a container or a location.`);
    const container = this.container(place.container);
    if (place.coord !== undefined && !container.accepts(place.coord)) {
      this.refuse('invalid_location', `There is no such location as ${describePlace(place)}.`);
    }
    return frozenPlace(place);
  }

  seat(seat: unknown): string {
    if (this.rules.schema.seats.bitOf(seat) === 0) this.refuse('unknown_seat', `There is no seat ${quote(seat)}.`);
    return seat as string;
  }

  /** A gate, trigger, conveyor or the like, by its name in the definition. */
  defined<T>(things: ReadonlyMap<string, T>, name: string, what: string): T {
    const thing = things.get(name);
    if (thing === undefined) throw unknownName(`the ${what}`, name, things.keys());
    return thing;
  }
}

export function noSuchEntity(id: unknown): string {
  return `There is no entity ${quote(id)}.`;
}

export class Reader implements WorldReader {
  readonly #lookup: Lookup;
  readonly #world: World;

  constructor(lookup: Lookup) {
    this.#lookup = lookup;
    this.#world = lookup.world;
  }

  get state(): GameState {
    return this.#world.snapshot();
  }

  get vars(): JsonObject {
    return this.#world.field('vars');
  }

  get secrets(): JsonObject {
    this.#lookup.noteRead(NOBODY);
    return this.#world.field('secrets');
  }

  get turn(): Turn | null {
    return this.#world.field('turn');
  }

  get outcome(): Outcome | null {
    return this.#world.field('outcome');
  }

  seatVars(seat: string): JsonObject {
    this.#lookup.noteRead(this.#world.schema.seats.only(this.#lookup.seat(seat)));
    return this.#world.field('seatVars')[seat]!;
  }

  entity(id: string): Entity | undefined {
    const row = this.#read(id);
    return row === null ? undefined : this.#world.entity(row);
  }

  locationOf(id: string): LocationRef | undefined {
    const row = this.#read(id);
    return row === null ? undefined : this.#world.locationOf(row);
  }

  containerOf(id: string): string | undefined {
    const row = this.#read(id);
    return row === null ? undefined : this.#world.spot(row).container;
  }

  contents(container: string): string[] {
    return this.#ids(this.#lookup.container(container).rows(this.#world));
  }

  count(container: string): number {
    return this.#lookup.container(container).count(this.#world);
  }

  occupants(at: LocationRef): string[] {
    if (!isPlace(at) || at.coord === undefined)
      this.#lookup.refuse('invalid_location', `${quote(at)} is not a location.`);
    return this.#ids(this.#lookup.container(at.container).rowsAt(this.#world, at.coord));
  }

  mountOf(id: string): string | undefined {
    const row = this.#lookup.find(id);
    const mount = row === null ? undefined : this.#world.spot(row).mount;
    return mount === undefined ? undefined : this.#ids([mount])[0];
  }

  distance(id: string, otherId: string): number {
    const [a, b] = [id, otherId].map((name) => this.#lookup.find(name));
    if (a == null || b == null) return Infinity;
    const board = this.#world.containerOf(a);
    const to = this.#world.spot(b);
    if (board.kind !== 'board' || to.container !== board.id) return Infinity;
    return board.layout.distance(this.#world.spot(a).coord!, to.coord!);
  }

  sees(seat: string, id: string): boolean {
    const viewer = this.#world.schema.seats.bitOf(this.#lookup.seat(seat));
    const row = this.#lookup.find(id);
    return row !== null && this.#world.knows(viewer, row);
  }

  balance(resource: string, seat?: string): number {
    const { rules } = this.#lookup;
    const shared = this.#lookup.defined(rules.resources, resource, 'resource');
    if (!shared && seat === undefined)
      throw mistake(`each seat has its own ${quote(resource)}. Say whose balance to read.`);
    const name = accountName(rules, resource, shared ? null : this.#lookup.seat(seat));
    this.#lookup.noteRead(rules.accounts.get(name)!.viewers);
    return this.#world.field('resources')[name]!;
  }

  isOpen(gate: string): boolean {
    return hasFlag(this.#world, this.#lookup.defined(this.#lookup.rules.gates, gate, 'gate'), ON);
  }

  hasFired(trigger: string): boolean {
    return hasFlag(this.#world, this.#lookup.defined(this.#lookup.rules.triggers, trigger, 'trigger'), ON);
  }

  isPowered(node: string): boolean {
    const { circuits, sources } = this.#lookup.rules;
    return this.#lookup.defined(circuits, node, 'power node').some((source) => sources.get(source)!(this));
  }

  #read(id: string): number | null {
    const row = this.#lookup.find(id);
    if (row !== null) this.#lookup.noteRead(this.#world.visibility(row)[0]);
    return row;
  }

  #ids(rows: readonly number[]): string[] {
    const entityOf = this.#world.reader('entities');
    const ids: string[] = [];
    for (const row of rows) if (this.#lookup.lists(row)) ids.push(entityOf(row)!.id);
    return ids;
  }
}
