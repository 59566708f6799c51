import { mistake, quote, requireKnownKeys } from '../base/errors';
import { frozenJson, type Json, type JsonObject, type Mutable } from '../base/json';
import { createRandom, type Random } from '../base/random';
import type { Contention } from '../rules/claims';
import type { ConveyorOptions } from '../rules/conveyors';
import type { Entity } from '../world/entity';
import type { Audience, Mask } from '../world/seats';
import type { Outcome } from '../world/state';
import type { SpawnedPortal } from './api/portals';
import type {
  RemoveOptions,
  RouteOptions,
  RouteStep,
  Transaction,
  TransitReport,
  TransitRequest,
} from './api/transaction';
import type { Amounts, AnyTypes, Where } from './api/types';
import { accountName } from './compile/catalogue';
import { entriesOf, listOf, unknownName } from './compile/checks';
import type { Play } from './context/play';
import { Reader } from './context/reader';
import * as cards from './ops/cards';
import { convey } from './ops/conveyors';
import { scheduleTrigger, settleCascade } from './ops/effects';
import * as entities from './ops/entities';
import { signalGate } from './ops/gates';
import * as movement from './ops/movement';
import { transact } from './ops/resources';
import { closePortal, openPortal } from './ops/spawned-portals';
import { readRequests } from './ops/transit/requests';
import { findRoute } from './routes/route';

/** The face that a step shows to its rules. It resolves names, and leaves the work to the modules beside it. */
export class Tx extends Reader implements Transaction<AnyTypes, string | null> {
  readonly seat: string | null;
  readonly #step: Play;
  #random: Random | undefined;

  constructor(play: Play) {
    super(play);
    this.#step = play;
    this.seat = play.actingSeat;
  }

  get #play(): Play {
    return this.#step.writable();
  }

  get random(): Random {
    this.#random ??= createRandom(this.#play.world.field('random'), (state) => {
      this.#play.world.setField('random', state);
      this.#play.drewRandom = true;
    });
    return this.#random;
  }

  refuse(code: string, message: string): never {
    if (typeof code !== 'string' || typeof message !== 'string')
      throw mistake('tx.refuse needs a code and a message, both strings.');
    return this.#play.refuse(code, message);
  }

  visible(id: string): Entity {
    const play = this.#play;
    const row = play.row(id);
    return this.seat === null || play.world.knows(play.actor, row) ? play.world.entity(row) : play.refuseUnknown(id);
  }

  own(id: string): Entity {
    const entity = this.visible(id);
    if (holderOf(this.#play, entity) !== this.seat)
      this.#play.refuseAbout(id, { code: 'not_yours', message: `${quote(id)} is not yours.` });
    return entity;
  }

  spawn(entity: Entity, where: Where): void {
    this.#write((play) => entities.spawn(play, entity, where));
  }

  remove(id: string, options: RemoveOptions = {}): void {
    requireKnownKeys(options, ['passengers', 'riders'], 'tx.remove');
    this.#write((play) => entities.remove(play, play.row(id), options));
  }

  update(id: string, recipe: (entity: Mutable<Entity>) => void): void {
    this.#write((play) => entities.update(play, play.row(id), recipe));
  }

  move(id: string, to: Where, options?: { readonly edgeId?: string }): void {
    if (options !== undefined) requireKnownKeys(options, ['edgeId'], 'tx.move');
    this.#write((play) => movement.move(play, play.row(id), play.place(to), 'moved', options?.edgeId));
  }

  mount(riderId: string, mountId: string): void {
    this.#write((play) => movement.mount(play, play.row(riderId), play.row(mountId)));
  }

  transit(requests: readonly TransitRequest[], options?: { readonly contention?: Contention }): void {
    this.#write((play) => {
      const { departures, invalid } = readRequests(play, requests);
      if (invalid[0]) play.refuse(invalid[0].code, invalid[0].message);
      movement.requirePassed(play, movement.transit(play, departures, contentionOf(options)));
    });
  }

  tryTransit(requests: readonly TransitRequest[], options?: { readonly contention?: Contention }): TransitReport {
    return this.#write((play) => {
      const { departures, invalid } = readRequests(play, requests);
      const { journeys, rejected } = movement.transit(play, departures, contentionOf(options));
      return {
        passed: [...journeys].flatMap(([id, { edgeId }]) => (edgeId === undefined ? [] : [id])),
        rejected: [...invalid, ...rejected.map(({ entityId, code, message }) => ({ id: entityId, code, message }))],
      };
    });
  }

  route(id: string, goal: Where, options?: RouteOptions): RouteStep[] | null {
    return findRoute(this.#play, id, goal, options, this.seat ?? undefined);
  }

  follow(id: string, step: RouteStep): void {
    this.#write((play) => movement.follow(play, play.row(id), step));
  }

  convey(conveyor: string, options?: ConveyorOptions): void {
    this.#write((play) => convey(play, play.defined(play.rules.belts, conveyor, 'conveyor'), options));
  }

  draw(from: string, to: Where, count = 1): string[] {
    return this.#write((play) =>
      cards.draw(play, cards.zoneNamed(play, from), play.place(to), count, () => this.random),
    );
  }

  pick(zone: string): string {
    const play = this.#play;
    return play.deal(cards.nextDraw(play, cards.zoneNamed(play, zone), () => this.random));
  }

  shuffle(zone: string): void {
    this.#write((play) => cards.shuffle(play, cards.zoneNamed(play, zone), this.random));
  }

  reorder(zone: string, ids: readonly string[]): void {
    this.#write((play) => cards.reorder(play, cards.zoneNamed(play, zone), ids));
  }

  reveal(ids: string | readonly string[], to: Audience = 'everyone'): void {
    this.#write((play) => {
      const rows = (Array.isArray(ids) ? ids : [ids]).map((id) => play.row(id));
      cards.reveal(play, [...new Set(rows)], this.#audience(to), false);
    });
  }

  peek(zone: string, count = 1, to?: Audience): string[] {
    return this.#write((play) => {
      const rows = cards.nextRows(play, cards.zoneNamed(play, zone), count, () => this.random);
      cards.reveal(play, rows, this.#audience(to), true);
      return rows.map((row) => play.deal(row));
    });
  }

  setVar(name: string, value: Json): void {
    const { world } = this.#play;
    world.setField('vars', assigned(world.field('vars'), name, value, 'vars'));
  }

  setSeatVar(seat: string, name: string, value: Json): void {
    const { world } = this.#play;
    world.setField('seatVars', {
      ...world.field('seatVars'),
      [seat]: assigned(world.field('seatVars')[this.#play.seat(seat)]!, name, value, 'seatVars'),
    });
  }

  setSecret(name: string, value: Json): void {
    const { world } = this.#play;
    world.setField('secrets', assigned(world.field('secrets'), name, value, 'secrets'));
  }

  pay(amounts: Amounts, seat?: string): void {
    this.#transfer(amounts, seat, -1);
  }

  gain(amounts: Amounts, seat?: string): void {
    this.#transfer(amounts, seat, 1);
  }

  signal(gate: string, on: boolean): void {
    const play = this.#play;
    if (typeof on !== 'boolean') throw mistake(`tx.signal needs true or false, not ${quote(on)}.`);
    signalGate(play, play.defined(play.rules.gates, gate, 'gate'), on, play.cause);
  }

  fire(trigger: string): void {
    this.#write((play) => scheduleTrigger(play, play.defined(play.rules.triggers, trigger, 'trigger'), play.cause));
  }

  openPortal(portal: SpawnedPortal): void {
    openPortal(this.#play, portal);
  }

  closePortal(id: string): void {
    closePortal(this.#play, id);
  }

  emit(name: string, data: Json = null, to?: Audience): void {
    if (typeof name !== 'string') throw mistake(`an event needs a string name, not ${quote(name)}.`);
    this.#play.record({ type: 'custom', name, data: frozenJson(data, 'data'), seenBy: this.#audience(to) });
  }

  endTurn(next?: string): void {
    const play = this.#play;
    const { turn } = this;
    if (turn === null) throw mistake('this game has no turns to end. Add turns: true to its definition.');
    const { names } = play.rules.schema.seats;
    const seat = next === undefined ? names[(names.indexOf(turn.seat) + 1) % names.length]! : play.seat(next);
    play.world.setField('turn', { number: turn.number + 1, seat });
  }

  finish(outcome: Outcome): void {
    requireKnownKeys(outcome, ['winners', 'reason'], 'an outcome');
    const { winners = null!, reason } = outcome;
    if (reason !== undefined && typeof reason !== 'string')
      throw mistake(`an outcome's reason is a string, not ${quote(reason)}.`);
    const seats = listOf(winners, "an outcome's winners").map((seat) => this.#play.seat(seat));
    this.#play.world.setField('outcome', reason === undefined ? { winners: seats } : { reason, winners: seats });
  }

  preventUndo(): void {
    this.#play.disclosed = true;
  }

  /** A write of several parts, and the cascade that it sets off. If it throws, so does the step, caught or not. */
  #write<T>(work: (play: Play) => T): T {
    const play = this.#play;
    try {
      const result = work(play);
      settleCascade(play, this);
      return result;
    } catch (error) {
      play.failed ??= { error };
      throw error;
    }
  }

  #audience(to: Audience | undefined): Mask {
    const { seats } = this.#play.rules.schema;
    if (Array.isArray(to)) for (const seat of to) this.#play.seat(seat);
    return to === undefined ? seats.only(this.seat) : seats.maskOf(to, 'an audience');
  }

  #transfer(amounts: Amounts, seat: string | undefined, sign: 1 | -1): void {
    const play = this.#play;
    const changes = entriesOf(amounts, 'amounts').map(([resource, amount]) => {
      const shared = play.defined(play.rules.resources, resource, 'resource');
      if (!Number.isSafeInteger(amount) || amount! < 0)
        play.refuse('invalid_count', `${quote(amount)} is not an amount of ${quote(resource)}.`);
      return {
        account: accountName(play.rules, resource, shared ? null : play.seat(seat ?? this.seat)),
        amount: sign * amount!,
      };
    });
    transact(play, changes);
  }
}

/** Whatever is in a seat's hand is that seat's to play, whoever owns it. */
function holderOf({ rules, world }: Play, { id, owner }: Entity): string | null | undefined {
  const { container } = world.spot(world.rowOf(id)!);
  for (const [seat, hands] of rules.hands) if (hands.includes(container)) return seat;
  return owner;
}

function contentionOf(options: { readonly contention?: Contention } | undefined): Contention | undefined {
  if (options !== undefined) requireKnownKeys(options, ['contention'], 'a transit');
  return options?.contention;
}

function assigned(variables: JsonObject, name: string, value: Json, group: string): JsonObject {
  if (!Object.hasOwn(variables, name)) throw unknownName(`in ${group}, the variable`, name, Object.keys(variables));
  return { ...variables, [name]: frozenJson(value, `${group}.${name}`) };
}
