import type { Place } from '../space/location';
import { applyDelta } from '../view/json-patch';
import type { Delta, SeatEvent, View } from '../view/types';
import type { Entity } from '../world/entity';
import type { Schema } from '../world/world';
import { GONE, hiddenCounts, hideoutOf, inSight, OUT_OF_SIGHT, type Sighted } from './places';

/** The hideouts in which something may be, each with a weight. One that is not listed has been ruled out. */
export type Odds = Map<string, number>;

type Counts = ReadonlyMap<string, number>;

/** An entity that the seat has known of, and does not see now. */
export interface Trace {
  /** Its last form. Undefined if the seat was told only its id. */
  entity: Entity | undefined;
  /** Where the seat last knew it to be. */
  place: Place | null;
  /** How many deltas the seat had had by then. */
  since: number;
  odds: Odds;
}

/** The counts inside a step are estimates, so no single move may rule out that an entity stayed behind. */
const SURE = 0.999;
/** The chance that something which comes out of the fog is any one entity that was there. */
const FROM_THE_FOG = 0.25;

/** All that a seat can tell from its feed about where hidden entities are. It never rules out the truth. */
export class Memory {
  view: View;
  /** How many deltas there have been. */
  age = 0;
  /** By id. */
  readonly traces = new Map<string, Trace>();
  /** By the hideout that they were in at the first view: where entities that have never been seen may be now. */
  readonly strangers = new Map<string, Odds>();
  /** Every entity that has been seen, in its first form, by id. */
  readonly met = new Map<string, Entity>();
  /** Gates and triggers as they were last seen. */
  switches: Pick<View, 'gates' | 'triggers'>;
  private sighted: Map<string, Sighted>;
  private counts: Map<string, number>;

  constructor(
    private readonly schema: Schema,
    readonly firstView: View,
  ) {
    this.view = this.switches = firstView;
    this.sighted = inSight(firstView);
    this.counts = hiddenCounts(schema, firstView);
    for (const { entity } of this.sighted.values()) this.meet(entity);
    for (const hideout of [...this.counts.keys(), OUT_OF_SIGHT]) this.strangers.set(hideout, new Map([[hideout, 1]]));
  }

  /** A delta that does not fit the view throws, and changes nothing. */
  observe(delta: Delta): void {
    const { schema, traces } = this;
    const view = applyDelta(this.view, delta);
    const sighted = inSight(view);
    const counts = hiddenCounts(schema, view);
    this.age++;
    for (const [id, { entity, place }] of this.sighted) if (!sighted.has(id)) this.locate(id, place, entity);
    const passed = this.passedThrough(delta.events, counts, sighted);
    for (const event of delta.events) this.hear(event, passed);
    // An undo moves things back and tells of no move.
    if (delta.events.length === 0) this.allowForUndo(counts);

    for (const { entity } of sighted.values()) {
      traces.delete(entity.id);
      this.meet(entity);
    }
    for (const odds of this.allOdds()) ruleOutEmpty(odds, counts);
    const { gates, triggers } = this.switches;
    this.switches = { gates: { ...gates, ...view.gates }, triggers: { ...triggers, ...view.triggers } };
    this.view = view;
    this.sighted = sighted;
    this.counts = counts;
  }

  private meet(entity: Entity): void {
    if (!this.met.has(entity.id)) this.met.set(entity.id, entity);
  }

  /** The hideouts that more have entered than have stayed in or left. A chain of portals may leave one unnoticed. */
  private passedThrough(events: Delta['events'], counts: Counts, sighted: Map<string, Sighted>): Set<string> {
    const surplus = new Map<string, number>();
    if (!events.some(({ type }) => type === 'transit')) return new Set();
    const add = (hideout: string, count: number) => surplus.set(hideout, (surplus.get(hideout) ?? 0) + count);
    const addAt = (place: Place | null, count: number) => add(hideoutOf(this.schema, place), count);
    for (const [hideout, count] of this.counts) add(hideout, count);
    for (const [hideout, count] of counts) add(hideout, -count);
    for (const { place } of this.sighted.values()) addAt(place, 1);
    for (const { place } of sighted.values()) addAt(place, -1);
    for (const event of events) {
      if (!('from' in event)) continue;
      addAt(event.from, -1);
      addAt(event.to, 1);
    }
    return new Set([...surplus.keys()].filter((hideout) => surplus.get(hideout)! > 0));
  }

  private hear(event: SeatEvent, passed: ReadonlySet<string>): void {
    if (event.type === 'revealed') {
      for (const entity of event.entities) {
        const trace = this.traces.get(entity.id);
        if (trace) trace.entity = entity;
      }
    }
    if (!('from' in event)) return;
    const { schema, counts } = this;
    const isRemoved = event.type === 'removed';
    const to = isRemoved ? GONE : hideoutOf(schema, event.to);
    if (event.id !== null) {
      const odds = this.locate(event.id, event.to, this.traces.get(event.id)?.entity, isRemoved);
      if (passed.has(to)) odds.set(OUT_OF_SIGHT, 1);
      return;
    }
    const from = event.type === 'spawned' ? GONE : hideoutOf(schema, event.from);
    const count = counts.get(from) ?? 0;
    // An entity may be removed out of sight, or spawned there with an id that has been used before.
    if (from === GONE || from === OUT_OF_SIGHT) this.spread(from === GONE ? OUT_OF_SIGHT : GONE, to, 1 - SURE);
    this.spread(from, to, count > 0 ? 1 / count : from === GONE ? 1 - SURE : FROM_THE_FOG);
    if (passed.has(to)) this.spread(to, OUT_OF_SIGHT, 1 / (1 + (counts.get(to) ?? 0)));
    if (count > 0) counts.set(from, count - 1);
    if (to !== OUT_OF_SIGHT && to !== GONE) counts.set(to, (counts.get(to) ?? 0) + 1);
  }

  private locate(id: string, place: Place | null, entity: Entity | undefined, isRemoved = false): Odds {
    const odds = new Map([[isRemoved ? GONE : hideoutOf(this.schema, place), 1]]);
    this.traces.set(id, { entity, place: place ?? this.traces.get(id)?.place ?? null, since: this.age, odds });
    return odds;
  }

  /** Whatever may have been in one hideout may now be in another. */
  private spread(from: string, to: string, chance: number): void {
    for (const odds of from === to ? [] : this.allOdds()) {
      const weight = odds.get(from);
      if (weight === undefined) continue;
      const moved = weight * Math.min(chance, SURE);
      odds.set(from, weight - moved).set(to, (odds.get(to) ?? 0) + moved);
    }
  }

  /** An entity that has just left the view, or a hideout that has shrunk, may be in any hideout that has grown. */
  private allowForUndo(counts: Counts): void {
    const before = this.counts;
    const grown = [...counts.keys()].filter((hideout) => counts.get(hideout)! > (before.get(hideout) ?? 0));
    const shrunk = [...before.keys()].filter((hideout) => before.get(hideout)! > (counts.get(hideout) ?? 0));
    for (const { since, odds } of this.traces.values()) {
      const [was] = odds.keys();
      // On a fogged board, pieces leave the view with no event whenever sight changes.
      const others = was === OUT_OF_SIGHT ? grown : [...grown, OUT_OF_SIGHT];
      if (since === this.age) for (const hideout of others) odds.set(hideout, odds.get(hideout) ?? 1 - SURE);
    }
    for (const to of grown) for (const from of [OUT_OF_SIGHT, GONE]) this.spread(from, to, 1 - SURE);
    for (const from of shrunk) {
      for (const to of grown) this.spread(from, to, 1 / before.get(from)!);
      for (const to of [OUT_OF_SIGHT, GONE]) this.spread(from, to, 1 - SURE);
    }
  }

  private *allOdds(): Generator<Odds> {
    yield* this.strangers.values();
    for (const { odds } of this.traces.values()) yield odds;
  }
}

/** Drops the hideouts in which nothing is hidden. */
function ruleOutEmpty(odds: Odds, counts: Counts): void {
  let total = 0;
  for (const [hideout, weight] of odds) {
    if (counts.has(hideout) || hideout === OUT_OF_SIGHT || hideout === GONE) total += weight;
    else odds.delete(hideout);
  }
  for (const [hideout, weight] of odds) odds.set(hideout, total > 0 ? weight / total : 1 / odds.size);
}
