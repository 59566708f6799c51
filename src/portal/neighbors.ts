import { mistake, quote, requireKnownKeys } from '../base/errors';
import { fileUnder } from '../base/lists';
import { type Chart, charted, chartOf } from '../space/chart';
import { Detours, type Exits, type Inlets } from '../space/detours';
import { type BoardLayout, requireLayout } from '../space/layout';
import {
  isLocation,
  type LocationRef,
  locationKey,
  type Place,
  placeKey,
  requireLocation,
  requirePlace,
  samePlace,
} from '../space/location';
import { passageVerdict } from './chain';
import { crossPassage, type Hop } from './destination';
import { type EdgeIndex, edgeIndexOf } from './edges';
import { validatePolicy } from './policy';
import { Room } from './room';
import type { PortalEdge, PortalPolicy } from './types';

/** Who searches, in which snapshot, and through which portals. */
export interface PortalNeighborLayoutOptions<S, E> {
  readonly state: S;
  readonly entity: E;
  readonly edges: readonly PortalEdge[];
  readonly policy: PortalPolicy<S, E>;
}

/**
 * A layout in which each portal that the entity could take is one more neighbour of its entrance. A path through it
 * is advice: it reserves nothing, and each portal step still has to be planned and committed.
 */
export function withPortalNeighbors<S, E>(
  layout: BoardLayout<LocationRef>,
  options: PortalNeighborLayoutOptions<S, E>,
): BoardLayout<LocationRef> {
  requireLayout(layout, 'the layout given to withPortalNeighbors');
  requireKnownKeys(options, ['state', 'entity', 'edges', 'policy'], 'withPortalNeighbors');
  const { state, entity, edges, policy } = options;
  validatePolicy(policy);
  const index = edgeIndexOf(edges);
  const chart = chartOf(layout);

  const hasRoom = (at: LocationRef, hop: Hop<E>): boolean => {
    // Nothing else can turn away an entity that travels alone.
    if (policy.capacityAt === undefined && hop.toll === undefined) return true;
    const stander = { entity, at };
    return new Room(state, policy, [stander], [[hop]]).admitsAlone(stander, [hop]);
  };

  const withExits = (at: LocationRef, ordinary: readonly LocationRef[]): readonly LocationRef[] => {
    const passages = index.leaving(at);
    if (passages.length === 0) return ordinary;
    const found = [...ordinary];
    const exits = passages.length > 1 ? new Set<string>() : undefined;
    for (const passage of passages) {
      if (passageVerdict(state, entity, passage, policy) !== 'admitted') continue;
      const hop = crossPassage(state, entity, passage, policy);
      if (!hop.ok && hop.malformed !== undefined) {
        throw mistake(
          `${hop.message}: the policy gave ${quote(hop.malformed)}. Give a well-formed answer, or null for no exit.`,
        );
      }
      if (hop.ok) requirePlace(hop.to, () => `the exit of edge ${quote(hop.edge.id)}`);
      // A zone has no layout, so only a board exit has to be in this one.
      if (!hop.ok || (hop.insertion === undefined && !layout.contains(hop.to))) continue;
      const isKnown = exits?.has(placeKey(hop.to)) || ordinary.some((to) => samePlace(to, hop.to));
      if (isKnown || !hasRoom(at, hop)) continue;
      exits?.add(placeKey(hop.to));
      found.push(hop.to);
    }
    return found;
  };

  // Only another wrapper has neighbours for what it does not contain.
  const hasNeighbors = (at: LocationRef): boolean => chart.detours !== undefined || layout.contains(at);
  const searchable: BoardLayout<LocationRef> = {
    neighbors: (at) => withExits(requireLocation(at), hasNeighbors(at) ? distinct(layout.neighbors(at)) : []),
    contains: (at) => layout.contains(at),
    key: (at) => layout.key(at),
    distance: (from, to) => layout.distance(from, to),
    line: (from, to) => layout.line(from, to),
  };
  const { detours, inlets } = portalCellsOf(index, chart);
  return charted(searchable, {
    size: chart.size,
    regions: chart.regions,
    detours,
    inlets: mayMoveExits(policy) ? undefined : inlets,
    isDiagonal: chart.isDiagonal,
    idOf: chart.idOf,
    copyOf: chart.copyOf,
    stepsFrom: (at) => withExits(requireLocation(at), chart.stepsFrom(at)),
    distanceTo: (goal) => distanceWithPortals(layout, index, goal),
    isClear: chart.isClear,
    visibleFrom: chart.visibleFrom,
  });
}

/** Each location once, where it is first listed. */
function distinct(locations: readonly LocationRef[]): LocationRef[] {
  return [...new Map(locations.map((location) => [locationKey(location), location])).values()];
}

type PortalCells = Pick<Chart<LocationRef>, 'detours' | 'inlets'>;

const knownCells = new WeakMap<EdgeIndex, WeakMap<Chart<LocationRef>, PortalCells>>();

function portalCellsOf(index: EdgeIndex, chart: Chart<LocationRef>): PortalCells {
  const byChart = knownCells.get(index) ?? new WeakMap<Chart<LocationRef>, PortalCells>();
  const cells = byChart.get(chart) ?? { detours: findDetours(index, chart), inlets: findInlets(index, chart) };
  knownCells.set(index, byChart.set(chart, cells));
  return cells;
}

/** Whether `crossPassage` could land an entity elsewhere than its edge says. */
function mayMoveExits<S, E>({ exitFor, placeOnto, insertInto }: PortalPolicy<S, E>): boolean {
  const picks = typeof insertInto === 'function' || (insertInto && 'pick' in insertInto);
  return Boolean(exitFor || placeOnto || picks);
}

/** Undefined unless each portal onto a library board runs from one numbered cell to another. */
function findInlets({ passages }: EdgeIndex, chart: Chart<LocationRef>): Inlets | undefined {
  if (chart.inlets === undefined) return undefined;
  const boards = new Set(chart.regions.map(({ container }) => container));
  const idOf = (place: Place): number => (isLocation(place) ? chart.idOf(place) : -1);
  const entrances = new Map([...chart.inlets.entrances].map(([exit, ids]) => [exit, [...ids]]));
  for (const { edge } of passages) {
    if (!boards.has(edge.to.container)) continue;
    const [from, to] = [idOf(edge.from), idOf(edge.to)];
    if (from < 0 || to < 0) return undefined;
    fileUnder(entrances, to, from);
  }
  return { entrances, exits: new Detours(new Set(entrances.keys()), new Map()) };
}

function findDetours({ passages }: EdgeIndex, chart: Chart<LocationRef>): Detours {
  const ids = new Set(chart.detours?.ids);
  const containers = new Map<string | undefined, Exits>(chart.detours?.containers);
  for (const { edge } of passages) {
    const { from, to } = edge;
    if (from.coord !== undefined) ids.add(chart.idOf(from));
    // Within one container, the room at the exit may depend on the cells that the entity leaves.
    else if (to.container === from.container) containers.set(from.container, 'varied');
    else if (!containers.has(from.container)) containers.set(from.container, 'alike');
  }
  return new Detours(ids, containers);
}

/** Past this many entrances, measuring the way to each costs more than it saves. */
const MOST_MEASURED = 16;

/**
 * Any path either walks all the way, or walks to an entrance and takes at least one more step. The lesser of the two
 * never overestimates, wherever the portals lead.
 */
function distanceWithPortals(
  layout: BoardLayout<LocationRef>,
  { passages }: EdgeIndex,
  goal: LocationRef,
): (from: LocationRef) => number {
  const chart = chartOf(layout);
  const walk = chart.distanceTo(goal);
  const entrances = passages.map(({ edge }) => edge.from);
  const isMeasurable = entrances.length <= MOST_MEASURED && entrances.every(isLocation);
  const walks = isMeasurable
    ? entrances.filter((at) => layout.contains(at)).map((at) => chart.distanceTo(at))
    : [() => 0];
  return (from) => {
    // From a zone, the only way on is a portal.
    if (!layout.contains(from)) return 0;
    let least = walk(from);
    for (const toEntrance of walks) least = Math.min(least, toEntrance(from) + 1);
    return least;
  };
}
