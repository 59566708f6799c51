import { compareText } from '../base/json';
import type { Place } from '../space/location';
import type { Entity } from '../world/entity';
import type { Memory, Odds } from './memory';
import { OUT_OF_SIGHT } from './places';
import type { Starter } from './rehearsals';

/** An entity that may be hidden somewhere. */
export interface Suspect {
  readonly entity: Entity;
  /** Where it was last known to be, and how many deltas ago. */
  readonly place: Place | null;
  readonly age: number;
  readonly odds: Odds;
}

/** By hideout, whose entities a setup puts there. */
type Owners = Map<string, Set<string | null>>;

const FOREIGN = 1e-6;

/** Equal for entities that differ only in their id. Their keys are sorted. */
const kindOf = ({ id: _, ...fields }: Entity): string => JSON.stringify(fields);

/** For each hideout, those with which the setup shuffles it together, as far as these setups show. */
export function shuffledTogether(setups: readonly (readonly Starter[])[]): Map<string, Set<string>> {
  const groups = new Map<string, Set<string>>();
  const firstHideouts = new Map<string, string>();
  const ids = new Set(setups[1]?.map(({ entity }) => entity.id));
  const hasFixedIds = setups[0]!.every(({ entity }) => ids.has(entity.id));
  for (const { entity, hideout } of setups.flat()) {
    const key = hasFixedIds ? `${entity.id} ${kindOf(entity)}` : kindOf(entity);
    const other = firstHideouts.get(key) ?? hideout;
    firstHideouts.set(key, other);
    if (groups.get(hideout)?.has(other)) continue;
    const group = new Set([hideout, other].flatMap((each) => [...(groups.get(each) ?? [each])]));
    for (const each of group) groups.set(each, group);
  }
  return groups;
}

/** The entities that the seat has lost sight of, and those of one of its own setups that it has never met. */
export function suspectsOf(memory: Memory, starters: readonly Starter[], groups: Map<string, Set<string>>): Suspect[] {
  const { traces, met, age } = memory;
  const byId = new Map(starters.map(({ entity }) => [entity.id, entity]));
  const suspects: Suspect[] = [];
  const known = new Map(met);
  const owners: Owners = new Map();
  for (const { entity, hideout } of starters)
    owners.set(hideout, (owners.get(hideout) ?? new Set()).add(entity.owner ?? null));
  owners.delete(OUT_OF_SIGHT);
  for (const [id, trace] of [...traces].sort(([a], [b]) => compareText(a, b))) {
    const entity = trace.entity ?? met.get(id) ?? byId.get(id);
    if (entity === undefined) continue;
    suspects.push({ entity, place: trace.place, age: age - trace.since, odds: byOwner(trace.odds, entity, owners) });
    known.set(id, met.get(id) ?? entity);
  }

  const strangers = unmet(starters, known);
  const kept = new Set(strangers.map(({ entity }) => entity.id));
  const spareIds = [...byId.keys()].filter((id) => !kept.has(id) && !known.has(id));
  const oddsOf = new Map<unknown, Odds>();
  for (const { entity, place, hideout } of strangers) {
    const group = groups.get(hideout) ?? new Set([hideout]);
    if (!oddsOf.has(group)) oddsOf.set(group, pooledOdds(memory, starters, group));
    const id = known.has(entity.id) ? spareIds.pop() : entity.id;
    if (id !== undefined)
      suspects.push({ entity: { ...entity, id }, place, age, odds: byOwner(oddsOf.get(group)!, entity, owners) });
  }
  return suspects;
}

/** A hideout that began with no entity of this one's owner, such as a bag of tokens or another's deck, is a poor guess. */
function byOwner(odds: Odds, { owner = null }: Entity, owners: Owners): Odds {
  const isForeign = (hideout: string): boolean => owners.get(hideout)?.has(owner) === false;
  if (![...odds.keys()].some(isForeign)) return odds;
  return new Map([...odds].map(([hideout, weight]) => [hideout, isForeign(hideout) ? weight * FOREIGN : weight]));
}

/** A setup may make up ids, or deal them out, so each entity that has been met accounts for the starter most like it. */
function unmet(starters: readonly Starter[], met: ReadonlyMap<string, Entity>): readonly Starter[] {
  let left = starters;
  let others = [...met.values()];
  for (const keyOf of [(entity: Entity) => entity.id + kindOf(entity), kindOf, ({ id }: Entity) => id]) {
    const waiting = new Map<string, Entity[]>();
    for (const entity of others) waiting.set(keyOf(entity), [...(waiting.get(keyOf(entity)) ?? []), entity]);
    left = left.filter(({ entity }) => waiting.get(keyOf(entity))?.pop() === undefined);
    others = [...waiting.values()].flat();
  }
  return left;
}

/** Where an entity may be now that began in any of a group of hideouts. */
function pooledOdds({ strangers }: Memory, starters: readonly Starter[], group: ReadonlySet<string>): Odds {
  const odds: Odds = new Map();
  for (const origin of group) {
    const count = starters.filter(({ hideout, isHidden }) => isHidden && hideout === origin).length;
    for (const [hideout, weight] of (count > 0 && strangers.get(origin)) || [])
      odds.set(hideout, (odds.get(hideout) ?? 0) + weight * count);
  }
  return odds;
}
