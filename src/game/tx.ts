import { mistake, quote, requireKnownKeys } from '../base/errors';
import { frozenJson, type Json, type Mutable } from '../base/json';
import type { Random } from '../base/random';
import type { Contention } from '../rules/claims';
import type { ConveyorOptions } from '../rules/conveyors';
import type { LocationRef } from '../space/location';
import type { Entity } from '../world/entity';
import type { Audience, Mask } from '../world/seats';
import type { Outcome } from '../world/state';
import type { Terrain } from '../world/terrain';
import type { SpawnedPortal } from './api/portals';
import type { Seen } from './api/reader';
import type {
  MoveReport,
  MoveRequest,
  RemoveOptions,
  RouteOptions,
  RouteStep,
  Transaction,
  TransitReport,
  TransitRequest,
} from './api/transaction';
import type { Amounts, AnyTypes, Where } from './api/types';
import { seenBy } from './choices/seen';
import { boardKit } from './compile/board-kit';
import { holderOf } from './context/holder';
import { noSuchEntity } from './context/lookup';
import type { Play } from './context/play';
import { Reader } from './context/reader';
import { finish } from './flow/outcome';
import { ask, later } from './flow/prompts';
import { done, eliminate, endTurn, startPhase } from './flow/turns';
import * as cards from './ops/cards';
import type { convey } from './ops/conveyors';
import { scheduleTrigger } from './ops/effects';
import * as entities from './ops/entities';
import { follow } from './ops/follow';
import { signalGate } from './ops/gates';
import { newId } from './ops/ids';
import * as movement from './ops/movement';
import { setBalance, transfer } from './ops/resources';
import { settle } from './ops/settle';
import { closePortal, openPortal } from './ops/spawned-portals';
import type { setTerrain } from './ops/terrain';
import * as together from './ops/together';
import { setSeatVariable, setVariable } from './ops/variables';
import { findRoute } from './routes/route';
import { walk } from './routes/walk';

export interface BoardWrites {
  readonly convey: typeof convey;
  readonly mount: typeof movement.mount;
  readonly setTerrain: typeof setTerrain;
}

/** The face that a step shows to its rules. It resolves names, and leaves the work to the modules beside it. */
export class Tx extends Reader implements Transaction<AnyTypes, string | null> {
  readonly seat: string | null;
  readonly context: Json;
  readonly #step: Play;
  #seen: Seen<AnyTypes, string | null> | undefined;

  constructor(play: Play) {
    super(play.names);
    this.#step = play;
    this.seat = play.seat;
    this.context = play.context;
  }

  get #play(): Play {
    this.#step.guard.requireOpen();
    return this.#step;
  }

  get random(): Random {
    return this.#play.random;
  }

  get seen(): Seen<AnyTypes, string | null> {
    this.#seen ??= seenBy(this.#step.rules, this.#step.world, this.seat, this.context, this.#step.guard);
    return this.#seen;
  }

  refuse(code: string, message: string): never {
    if (typeof code !== 'string' || typeof message !== 'string')
      throw mistake('tx.refuse needs a code and a message, both strings.');
    return this.#play.guard.refuse(code, message, true);
  }

  visible(id: string): Entity {
    return this.#step.world.entity(this.#visibleRow(id));
  }

  own(id: string): Entity {
    const { rules, world, guard } = this.#play;
    const row = this.#visibleRow(id);
    if (holderOf(rules, world, row) !== this.seat) guard.refuse('not_yours', `${quote(id)} is not yours.`);
    return world.entity(row);
  }

  newId(prefix = ''): string {
    return newId(this.#play, prefix);
  }

  spawn(entity: Entity, where: Where): void {
    this.#write((play) => entities.spawn(play, entity, where));
  }

  remove(id: string, options: RemoveOptions = {}): void {
    requireKnownKeys(options, ['passengers', 'riders'], 'tx.remove');
    this.#write((play) => entities.remove(play, play.names.row(id), options));
  }

  update(id: string, recipe: (entity: Mutable<Entity>) => void): void {
    this.#write((play) => entities.update(play, play.names.row(id), recipe));
  }

  move(id: string, to: Where, options?: { readonly edgeId?: string }): void {
    if (options !== undefined) requireKnownKeys(options, ['edgeId'], 'tx.move');
    this.#write((play) => movement.move(play, play.names.row(id), play.names.place(to), 'moved', options?.edgeId));
  }

  mount(riderId: string, mountId: string): void {
    this.#write((play) => {
      const [rider, steed] = [play.names.row(riderId), play.names.row(mountId)];
      const boards = boardKit<BoardWrites>(play.rules);
      if (boards) boards.mount(play, rider, steed);
      else play.guard.refuse('invalid_mount', 'A mount must stand on a board, and this game has no board.');
    });
  }

  moveAll(moves: readonly MoveRequest[], options?: { readonly contention?: Contention }): MoveReport {
    return this.#write((play) => together.moveAll(play, moves, contentionOf(options, 'tx.moveAll')));
  }

  transit(requests: readonly TransitRequest[], options?: { readonly contention?: Contention }): void {
    this.#write((play) => together.transitAll(play, requests, contentionOf(options, 'a transit')));
  }

  tryTransit(requests: readonly TransitRequest[], options?: { readonly contention?: Contention }): TransitReport {
    return this.#write((play) => together.tryTransit(play, requests, contentionOf(options, 'a transit')));
  }

  queueTransit(requests: readonly TransitRequest[]): void {
    together.queueTransit(this.#play, requests);
  }

  route(id: string, goal: Where, options?: RouteOptions): RouteStep[] | null {
    return findRoute(this.#play.names, id, goal, options, this.seat ?? undefined);
  }

  follow(id: string, step: RouteStep): void {
    this.#write((play) => follow(play, play.names.row(id), step));
  }

  walk(id: string, to: Where): { readonly arrived: boolean } {
    return this.#write((play) => walk(play, id, to, () => settle(play, this)));
  }

  setTerrain(at: LocationRef, terrain: Terrain | null): void {
    this.#write((play) => {
      const boards = boardKit<BoardWrites>(play.rules);
      if (boards) boards.setTerrain(play, at, terrain);
      else play.guard.refuse('invalid_location', 'Terrain lies on a cell of a board, and this game has no board.');
    });
  }

  convey(conveyor: string, options?: ConveyorOptions): void {
    this.#write((play) => {
      const belt = play.names.defined(play.rules.belts, conveyor, 'conveyor');
      boardKit<BoardWrites>(play.rules)!.convey(play, belt, options);
    });
  }

  draw(from: string, to: Where, count = 1, options?: { readonly refill?: string }): string[] {
    if (options !== undefined) requireKnownKeys(options, ['refill'], 'tx.draw');
    return this.#write((play) => {
      const reserve = options?.refill === undefined ? undefined : cards.zoneNamed(play, options.refill);
      return cards.draw(play, cards.zoneNamed(play, from), play.names.place(to), count, reserve);
    });
  }

  pick(zone: string): string {
    const play = this.#play;
    return play.names.deal(cards.nextDraw(play, cards.zoneNamed(play, zone)));
  }

  shuffle(zone: string): void {
    this.#write((play) => cards.shuffle(play, cards.zoneNamed(play, zone)));
  }

  reorder(zone: string, ids: readonly string[]): void {
    this.#write((play) => cards.reorder(play, cards.zoneNamed(play, zone), ids));
  }

  reveal(ids: string | readonly string[], to: Audience = 'everyone'): void {
    this.#write((play) => {
      const rows = (Array.isArray(ids) ? ids : [ids]).map((id) => play.names.row(id));
      cards.reveal(play, [...new Set(rows)], this.#audience(to), false);
    });
  }

  peek(zone: string, count = 1, to?: Audience): string[] {
    return this.#write((play) => cards.peek(play, cards.zoneNamed(play, zone), count, this.#audience(to)));
  }

  setVar(name: string, value: Json): void {
    setVariable(this.#play, 'vars', name, value);
  }

  setSeatVar(seat: string, name: string, value: Json): void {
    setSeatVariable(this.#play, this.#play.names.seat(seat), name, value);
  }

  setSecret(name: string, value: Json): void {
    setVariable(this.#play, 'secrets', name, value);
  }

  pay(amounts: Amounts, seat?: string): void {
    transfer(this.#play, amounts, seat ?? this.seat, -1);
  }

  gain(amounts: Amounts, seat?: string): void {
    transfer(this.#play, amounts, seat ?? this.seat, 1);
  }

  setBalance(resource: string, amount: number, seat?: string): void {
    setBalance(this.#play, resource, amount, seat ?? this.seat);
  }

  signal(gate: string, on: boolean): void {
    const play = this.#play;
    if (typeof on !== 'boolean') throw mistake(`tx.signal needs true or false, not ${quote(on)}.`);
    signalGate(play, play.names.defined(play.rules.gates, gate, 'gate'), on, play.cascade.cause);
  }

  fire(trigger: string): void {
    this.#write((play) =>
      scheduleTrigger(play, play.names.defined(play.rules.triggers, trigger, 'trigger'), play.cascade.cause),
    );
  }

  openPortal(portal: SpawnedPortal): void {
    openPortal(this.#play, portal);
  }

  closePortal(id: string): void {
    closePortal(this.#play, id);
  }

  emit(name: string, data: Json = null, to?: Audience): void {
    if (typeof name !== 'string') throw mistake(`an event needs a string name, not ${quote(name)}.`);
    this.#play.cascade.record({ type: 'custom', name, data: frozenJson(data, 'data'), seenBy: this.#audience(to) });
  }

  endTurn(next?: string): void {
    endTurn(this.#play, next);
  }

  startPhase(name?: string): void {
    startPhase(this.#play, name);
  }

  done(): void {
    done(this.#play);
  }

  ask(seat: string, name: string, context: Json = null): void {
    ask(this.#play, seat, name, context);
  }

  later(name: string, context: Json = null): void {
    later(this.#play, name, context);
  }

  eliminate(seat: string): void {
    eliminate(this.#play, seat);
  }

  finish(outcome: Partial<Outcome>): void {
    finish(this.#play, outcome);
  }

  preventUndo(): void {
    this.#play.looks.disclose('tx.preventUndo()');
  }

  /** A hidden entity is refused before it is looked up, as a missing one is, so this is never a look. */
  #visibleRow(id: string): number {
    const { world, names, looks, guard } = this.#play;
    const row = typeof id === 'string' ? world.rowOf(id) : null;
    if (row === null || (this.seat !== null && !world.knows(looks.actor, row))) {
      return guard.refuse('unknown_entity', noSuchEntity(id));
    }
    return looks.knows(row, id) ? row : names.row(id);
  }

  /** A write of several parts, and the cascade that it sets off. If it throws, so does the step, caught or not. */
  #write<T>(work: (play: Play) => T): T {
    const play = this.#play;
    try {
      const result = work(play);
      settle(play, this);
      return result;
    } catch (error) {
      play.guard.failure ??= { error };
      throw error;
    }
  }

  #audience(to: Audience | undefined): Mask {
    const { seats } = this.#play.rules.schema;
    if (Array.isArray(to)) for (const seat of to) this.#play.names.seat(seat);
    return to === undefined ? seats.only(this.seat) : seats.maskOf(to, 'an audience');
  }
}

function contentionOf(options: { readonly contention?: Contention } | undefined, what: string): Contention | undefined {
  if (options !== undefined) requireKnownKeys(options, ['contention'], what);
  return options?.contention;
}
