import { isObject, jsonEqual } from '../base/json';
import { fileUnder } from '../base/lists';
import type { Random } from '../base/random';
import type { GameState } from '../game/api/types';
import { idsIn } from '../game/context/guesses';
import { Engine } from '../game/engine';
import type { Place } from '../space/location';
import type { Entity } from '../world/entity';
import type { World } from '../world/world';
import { renamed, type Script } from './script';
import { actionIn, type Twin } from './twin';

/** Entities of one shape can stand in for each other: the engine treats them alike, and they have the same fields. */
export function shapeOf(world: World, row: number): string {
  const entity = world.entity(row);
  const { owner, footprint, faceDown, sight } = entity;
  const garrisons = world.schema.families.map((family) => family.zoneOf(world, row) !== undefined);
  return JSON.stringify([owner, footprint, faceDown, sight, garrisons, Object.keys(entity)]);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) fileUnder(groups, keyOf(item), item);
  return groups;
}

/** Pairs each item with another of its group, so that none of two or more stays put. */
export function rotated<T>(groups: Iterable<readonly T[]>, random: Random): [from: T, to: T][] {
  return [...groups].flatMap((group) =>
    group.length < 2 ? [] : random.shuffle(group).map((item, i, all): [T, T] => [item, all[(i + 1) % all.length]!]),
  );
}

function kinOf(world: World, row: number): string {
  return JSON.stringify([world.spot(row).container, shapeOf(world, row)]);
}

/** Makes twins in which entities that the observer has not seen are other entities. */
export class EntityVariations {
  /** By container and shape: every form that the script had there. */
  private readonly forms = new Map<string, Set<Entity>>();
  /** By shape: every form that the script had in a zone. */
  private readonly cards = new Map<string, Set<Entity>>();
  private readonly pinned: Set<string>;

  constructor(
    private readonly script: Script,
    private readonly random: Random,
    private readonly keep: ReadonlySet<string>,
  ) {
    // A key may be an id or a field's name, so there is no telling whether it should follow a change of id.
    this.pinned = new Set([
      ...keep,
      ...script.moves.flatMap(({ result }) => (result.ok ? keysIn(result.action.payload) : [])),
    ]);
    const met = new Map<Entity, string>();
    for (const state of new Set(script.states)) {
      const world = script.observation.world(state);
      for (const row of world.filled('entities')) {
        const { container } = world.spot(row);
        if (met.get(world.entity(row)) === container) continue;
        met.set(world.entity(row), container);
        addTo(this.forms, kinOf(world, row), world.entity(row));
        if (world.containerOf(row).kind !== 'board') addTo(this.cards, shapeOf(world, row), world.entity(row));
      }
    }
  }

  /** The entities of state `start` that may take another's place or id, up to state `end`. */
  movable(start: number, end: number): number[] {
    const world = this.worldAt(start);
    const rows = this.free(start, end);
    const unpinned = (): number[] => rows.filter((row) => !this.pinned.has(world.entity(row).id));
    for (;;) {
      const ids = this.namedByRules(this.withNewIds(start, unpinned()), end);
      if (ids.length === 0) return unpinned();
      for (const id of ids) this.pinned.add(id);
    }
  }

  twins(start: number, end: number): Twin[] {
    const world = this.worldAt(start);
    const movable = this.movable(start, end);
    const swaps = rotated(groupBy(movable, (row) => kinOf(world, row)).values(), this.random);
    const recast = this.free(start, end).flatMap((row): [number, Entity][] => {
      const form = this.otherForm(world, row);
      return form ? [[row, form]] : [];
    });
    return [
      this.withNewIds(start, movable),
      this.twin(
        'the order of hidden entities',
        start,
        swaps.map(([row, other]) => [row, world.entity(other)]),
      ),
      this.twin('the fields of hidden entities', start, recast),
    ].filter(({ varied }) => varied!.size > 0);
  }

  private worldAt(start: number): World {
    return this.script.observation.world(this.script.states[start]!);
  }

  private free(start: number, end: number): number[] {
    const world = this.worldAt(start);
    const isKept = (row: number): boolean =>
      this.keep.has(world.entity(row).id) || this.keep.has(world.spot(row).container);
    return this.script.unseen(start, end).filter((row) => !isKept(row));
  }

  /** The fields of another entity that has been in its container or, if none has, in any zone. */
  private otherForm(world: World, row: number): Entity | undefined {
    const entity = world.entity(row);
    let forms = [...this.forms.get(kinOf(world, row))!];
    if (forms.every(({ id }) => id === entity.id) && world.containerOf(row).kind !== 'board') {
      forms = [...this.cards.get(shapeOf(world, row))!];
    }
    const first = this.random.int(0, forms.length - 1);
    for (let i = 0; i < forms.length; i++) {
      const form = { ...forms[(first + i) % forms.length]!, id: entity.id };
      if (!jsonEqual(form, entity)) return Object.freeze(form);
    }
    return undefined;
  }

  /** A suffix that sorts first keeps the ids in their order, which boards list their pieces in. */
  private withNewIds(start: number, rows: readonly number[]): Twin {
    const world = this.worldAt(start);
    const entities = rows.map((row): [number, Entity] => {
      let id = `${world.entity(row).id} `;
      while (world.rowOf(id) !== null) id += ' ';
      return [row, Object.freeze({ ...world.entity(row), id })];
    });
    return this.twin('the ids of hidden entities', start, entities);
  }

  /** The ids that the rules themselves spell out, found by their asking for them once they are changed. */
  private namedByRules(twin: Twin, end: number): string[] {
    const { script } = this;
    const { rules } = script.observation.game;
    const missed = new Set<string>();
    const engine = new Engine({ ...rules, schema: { ...rules.schema, onMissingId: (id) => void missed.add(id) } });
    let { state } = twin;
    for (let i = twin.start; i < end && twin.names!.size > 0; i++) {
      const action = actionIn(script, twin, i);
      try {
        const result = engine.step(state, action);
        if (result.ok) state = result.state;
      } catch {
        // A rule may throw for want of its entity.
      }
      const sent = idsIn(action.payload);
      const named = [...missed].filter((id) => twin.names!.has(id) && !sent.has(id));
      if (named.length > 0) return named;
      missed.clear();
    }
    return [];
  }

  private twin(part: string, start: number, entities: readonly (readonly [row: number, entity: Entity])[]): Twin {
    const world = this.worldAt(start);
    const names = new Map<string, string>();
    const varied = new Set<string>();
    for (const [row, { id }] of entities) {
      const was = world.entity(row).id;
      varied.add(was).add(id);
      if (id !== was) names.set(was, id);
    }
    for (const id of names.keys()) world.setNamed('rowsById', id, null);
    for (const [row, entity] of entities) {
      world.set('entities', row, entity);
      world.setNamed('rowsById', entity.id, row);
    }
    return { part, start, state: this.withReferences(world, names), names, varied };
  }

  /** Whatever hidden thing refers to an entity follows it to its new id. */
  private withReferences(world: World, names: ReadonlyMap<string, string>): GameState {
    const { observer } = this.script.observation;
    const moved = <P extends Place>(place: P): P =>
      world.schema.containers.has(place.container) ? place : { ...place, container: renamed(place.container, names) };
    for (const row of world.filled('spots')) world.set('spots', row, moved(world.spot(row)));
    const seatVars = Object.entries(world.field('seatVars'));
    const [orders, prompts] = [world.field('orders'), world.field('prompts')];
    const unlessOwn = <T>(seat: string | null, value: T): T => (seat === observer ? value : renamed(value, names));
    world.setField(
      'orders',
      orders &&
        Object.fromEntries(
          Object.entries(orders).map(([seat, order]) => [
            seat,
            order.payload === undefined ? order : { ...order, payload: unlessOwn(seat, order.payload) },
          ]),
        ),
    );
    world.setField(
      'prompts',
      prompts?.map((errand, i) =>
        'name' in errand
          ? { ...errand, context: i === 0 ? unlessOwn(errand.seat, errand.context) : renamed(errand.context, names) }
          : errand,
      ),
    );
    world.setField('secrets', renamed(world.field('secrets'), names));
    world.setField('seatVars', Object.fromEntries(seatVars.map(([seat, vars]) => [seat, unlessOwn(seat, vars)])));
    world.setField(
      'portals',
      world.field('portals').map((portal) => ({ ...portal, from: moved(portal.from), to: moved(portal.to) })),
    );
    return world.snapshot();
  }
}

function addTo<T>(sets: Map<string, Set<T>>, key: string, item: T): void {
  sets.set(key, (sets.get(key) ?? new Set<T>()).add(item));
}

function keysIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isObject(value) ? [...Object.keys(value), ...keysIn(Object.values(value))] : [];
}
