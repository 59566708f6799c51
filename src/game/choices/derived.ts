import { mistake, quote } from '../../base/errors';
import { frozenJson, isObject, type JsonObject, put } from '../../base/json';
import type { View } from '../../view/types';
import type { Mask } from '../../world/seats';
import type { WorldState } from '../../world/state';
import { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import { SeenLookup } from '../context/seen-lookup';
import { SeenReader } from './seen';

type Derived = NonNullable<View['derived']>;

/** The fields that a game's `derive` gives the entities in a view. It reads only what that viewer sees. */
export class Derivations {
  /** A delta compares two states, and the second is the first of the next delta. */
  private readonly known = new WeakMap<WorldState, Map<Mask, Derived>>();

  constructor(
    private readonly rules: Rulebook,
    private readonly derive: NonNullable<Rulebook['derive']>,
  ) {}

  of(state: WorldState, viewer: Mask): Derived {
    const byViewer = this.known.get(state) ?? new Map<Mask, Derived>();
    this.known.set(state, byViewer);
    if (!byViewer.has(viewer)) byViewer.set(viewer, this.workOut(state, viewer));
    return byViewer.get(viewer)!;
  }

  private workOut(state: WorldState, viewer: Mask): Derived {
    const { rules, derive } = this;
    const { seats } = rules.schema;
    const world = new World(rules.schema, state);
    const seat = seats.names.find((name) => seats.bitOf(name) === viewer) ?? null;
    const seen = new SeenReader(new SeenLookup(rules, world, viewer), seat);
    const derived: Record<string, JsonObject> = {};
    for (const row of world.byId(world.filled('entities').filter((row) => world.knows(viewer, row)))) {
      const entity = world.entity(row);
      const fields = derive(entity, seen);
      if (fields === undefined || fields === null) continue;
      if (!isObject(fields)) throw mistake(`derive gave ${quote(fields)}. Return an object of fields, or undefined.`);
      put(derived, entity.id, frozenJson(fields, `the derived fields of ${quote(entity.id)}`) as JsonObject);
    }
    return Object.freeze(derived);
  }
}
