import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { ArrivalEffect } from '../../rules/arrivals';
import { type GateMode, resolveGateTransition } from '../../rules/gates';
import { buildLinkedComponentSources } from '../../rules/links';
import type { LocationRef, Place } from '../../space/location';
import { PlaceIndex } from '../../space/place-index';
import type { Entity } from '../../world/entity';
import { hasFlag, ON, type Switch } from '../../world/fixtures';
import type { AnyDefinition, ArrivalDefinition, TriggerDefinition } from '../api/definition';
import type { WorldReader } from '../api/reader';
import type { Belt, Belts } from './belts';
import { boardKit } from './board-kit';
import type { Catalogue } from './catalogue';
import { boardLocation, definedPlace, entriesOf, listOf, requireTypes, unknownName } from './checks';

export interface Gate extends Switch {
  readonly mode: GateMode;
  readonly doorway: readonly LocationRef[];
  readonly plates: readonly LocationRef[];
  /** The triggers that hold its signal once they have fired. */
  readonly levers: Switch[];
}

export interface Trigger extends Switch {
  readonly opens: Gate | undefined;
  readonly definition: TriggerDefinition;
}

/** What an arrival sets off: a trigger, or an effect of the author's. */
export type Effect = ArrivalEffect<{ readonly world: WorldReader; readonly from: Place }, Entity> & {
  readonly order: number;
} & ({ readonly trigger: Trigger } | { readonly arrival: ArrivalDefinition });

/** A trigger that has a condition and no place. */
interface Watcher {
  readonly trigger: Trigger;
  when(world: WorldReader): boolean;
}

type PowerSource = (world: WorldReader) => boolean;

/** The mechanisms of a game, indexed by place so that a move looks only at those it touches. */
export interface Mechanisms {
  readonly gates: ReadonlyMap<string, Gate>;
  /** By each plate and doorway. */
  readonly gatesAt: PlaceIndex<Gate>;
  readonly doorways: PlaceIndex<Gate>;
  readonly triggers: ReadonlyMap<string, Trigger>;
  readonly watchers: readonly Watcher[];
  readonly switches: readonly Switch[];
  readonly switchesAt: PlaceIndex<Switch>;
  readonly effects: readonly Effect[];
  /** The containers and families of garrisons that have any. */
  readonly effectSites: ReadonlySet<string>;
  readonly belts: ReadonlyMap<string, Belt>;
  /** For each node, the names of the sources that it is linked to. */
  readonly circuits: ReadonlyMap<string, readonly string[]>;
  readonly sources: ReadonlyMap<string, PowerSource>;
}

export function compileMechanisms(definition: AnyDefinition, catalogue: Catalogue): Mechanisms {
  const gates = compileGates(definition, catalogue);
  const triggers = compileTriggers(definition, catalogue, gates);
  const switches = [...gates.values(), ...triggers.values()];
  const effects = compileEffects(definition, catalogue, triggers);
  return {
    gates,
    ...placesOfGates([...gates.values()]),
    triggers,
    watchers: [...triggers.values()].flatMap(watcherOf),
    switches,
    switchesAt: new PlaceIndex(switches, (item) => item.seenAt),
    effects,
    effectSites: new Set(effects.map(({ at }) => at.container)),
    belts: beltsOf(definition, catalogue),
    ...compilePower(definition),
  };
}

export function placesOfGates(gates: readonly Gate[]): Pick<Mechanisms, 'gatesAt' | 'doorways'> {
  return {
    gatesAt: new PlaceIndex(gates, (gate) => [...gate.doorway, ...gate.plates]),
    doorways: new PlaceIndex(gates, (gate) => gate.doorway),
  };
}

function compileGates(definition: AnyDefinition, catalogue: Catalogue): Map<string, Gate> {
  const gates = new Map<string, Gate>();
  for (const [id, gate] of entriesOf(definition.gates, 'gates')) {
    const what = `gate ${quote(id)}`;
    requireKnownKeys(gate, ['mode', 'doorway', 'plates'], what);
    resolveGateTransition({ mode: gate.mode, open: false }, { signal: false });
    const locations = (key: 'doorway' | 'plates'): LocationRef[] =>
      listOf(gate[key], `${key} of ${what}`).map((at) => boardLocation(catalogue, at, `${key} of ${what}`));
    const doorway = locations('doorway');
    const plates = locations('plates');
    const seenAt = doorway.length > 0 ? doorway : plates;
    const compiled: Gate = { id, kind: 'gate', row: gates.size, seenAt, mode: gate.mode, doorway, plates, levers: [] };
    gates.set(id, compiled);
    for (const { container, coord } of doorway) {
      const board = catalogue.schema.fogged.find((fogged) => fogged.id === container);
      board?.fog?.lines.addDoor(coord, (world) => hasFlag(world, compiled, ON));
    }
  }
  return gates;
}

function compileTriggers(
  definition: AnyDefinition,
  catalogue: Catalogue,
  gates: ReadonlyMap<string, Gate>,
): Map<string, Trigger> {
  const triggers = new Map<string, Trigger>();
  for (const [id, trigger] of entriesOf(definition.triggers, 'triggers')) {
    const what = `trigger ${quote(id)}`;
    requireKnownKeys(trigger, ['at', 'when', 'opens', 'run'], what);
    requireTypes(trigger, 'function', ['when', 'run'], what);
    const opens = trigger.opens === undefined ? undefined : gates.get(trigger.opens);
    if (trigger.opens !== undefined && !opens) throw unknownName(`in ${what}, the gate`, trigger.opens, gates.keys());
    const seenAt = trigger.at === undefined ? [] : [triggerPlace(catalogue, trigger.at, `"at" of ${what}`)];
    triggers.set(id, { id, kind: 'trigger', row: gates.size + triggers.size, seenAt, opens, definition: trigger });
    opens?.levers.push(triggers.get(id)!);
  }
  return triggers;
}

function restingPlace(catalogue: Catalogue, where: unknown, what: string): Place {
  const at = definedPlace(catalogue, where, what);
  if (typeof at.coord === 'number') throw mistake(`${what} is a position in a list. Name the zone alone.`);
  return at;
}

/** A trigger is seen where it sits, and a garrison is not always there to be seen. */
function triggerPlace(catalogue: Catalogue, where: unknown, what: string): Place {
  const at = restingPlace(catalogue, where, what);
  if (catalogue.schema.containers.has(at.container)) return at;
  throw mistake(`${what} is a garrison. Give it an arrival effect that calls tx.fire.`);
}

/** There is no entity to ask about, so the world takes its place too. */
function watcherOf(trigger: Trigger): Watcher[] {
  const { definition } = trigger;
  if (definition.at !== undefined || definition.when === undefined) return [];
  return [{ trigger, when: (world) => definition.when!(world as never, world) }];
}

/** Triggers come first, so that an effect finds the gate that its piece has just opened. */
function compileEffects(
  definition: AnyDefinition,
  catalogue: Catalogue,
  triggers: ReadonlyMap<string, Trigger>,
): readonly Effect[] {
  const effects: Effect[] = [];
  for (const trigger of triggers.values()) {
    const [at] = trigger.seenAt;
    if (at)
      effects.push({
        at,
        order: effects.length,
        priority: -Number.MAX_VALUE,
        when: conditionOf(trigger.definition),
        trigger,
      });
  }
  const ids = new Set<string>();
  for (const arrival of listOf(definition.arrivals, 'arrivals')) {
    const what = `arrival ${quote(arrival?.id)}`;
    requireKnownKeys(arrival, ['id', 'at', 'priority', 'when', 'run'], what);
    if (typeof arrival.id !== 'string' || ids.has(arrival.id)) throw mistake(`${what} needs a string id of its own.`);
    ids.add(arrival.id);
    requireTypes(arrival, 'function', ['when'], what);
    requireTypes(arrival, 'function', ['run'], what, false);
    if (!Number.isFinite(arrival.priority ?? 0)) throw mistake(`priority of ${what} must be a finite number.`);
    const at = restingPlace(catalogue, arrival.at, `"at" of ${what}`);
    effects.push({ at, order: effects.length, priority: arrival.priority, when: conditionOf(arrival), arrival });
  }
  return Object.freeze(effects.map((effect) => Object.freeze(effect)));
}

function conditionOf(rule: Pick<ArrivalDefinition, 'when'>): Effect['when'] {
  return rule.when && (({ world, from }, entity) => rule.when!(entity, world, from));
}

function beltsOf(definition: AnyDefinition, catalogue: Catalogue): Map<string, Belt> {
  const boards = boardKit<Belts>(catalogue);
  if (boards) return boards.compileBelts(definition, catalogue);
  if (entriesOf(definition.conveyors, 'conveyors').length === 0) return new Map();
  throw mistake('a conveyor runs on a board, and this game has no board.');
}

function compilePower({ power = { sources: {} } }: AnyDefinition): Pick<Mechanisms, 'circuits' | 'sources'> {
  requireKnownKeys(power, ['sources', 'links'], 'power');
  const sources = new Map(entriesOf(power.sources, 'power.sources'));
  const names = [...sources.keys()];
  requireTypes(power.sources, 'function', names, 'power.sources', false);
  return {
    sources,
    circuits: buildLinkedComponentSources({ links: listOf(power.links, 'power.links'), sources: names }),
  };
}
