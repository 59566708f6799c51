import { mistake, quote } from '../base/errors';
import { fileUnder } from '../base/lists';
import { isPlace, type LocationRef, malformedPlace, type Place, quickKey, requirePlace } from '../space/location';
import type { PortalEdge } from './types';

/** One direction of one edge. */
export interface Passage {
  /** Oriented as travelled. */
  readonly edge: PortalEdge;
  readonly reversed: boolean;
  readonly priority: number;
  /** The edge's authored position. */
  readonly order: number;
  /** Taken only when named. */
  readonly onRequest: boolean;
}

export interface EdgeIndex {
  /** Every passage, in the order in which they are tried. */
  readonly passages: readonly Passage[];
  /**
   * Those that start at a location or anywhere in its container, in the same order.
   * `interest` lets the index leave out the others, but does not oblige it to.
   */
  leaving(at: LocationRef, interest?: Interest): readonly Passage[];
}

/** The passages that fire on entry, or those of one edge. */
export type Interest = 'enter' | { readonly edgeId: string };

function comparePassages(a: Passage, b: Passage): number {
  return a.priority - b.priority || a.order - b.order || Number(a.reversed) - Number(b.reversed);
}

const indexes = new WeakMap<readonly PortalEdge[], EdgeIndex>();

/** Validates and indexes edges: once for a deeply frozen array, and afresh for any other. */
export function edgeIndexOf(edges: readonly PortalEdge[]): EdgeIndex {
  let index = indexes.get(edges);
  if (index === undefined) {
    validateEdges(edges);
    index = indexEdges(edges);
    if (Object.isFrozen(edges) && edges.every(isFrozenEdge)) indexes.set(edges, index);
  }
  return index;
}

function isFrozenEdge(edge: PortalEdge): boolean {
  const isFrozenPlace = (place: Place): boolean => Object.isFrozen(place) && Object.isFrozen(place.coord);
  return Object.isFrozen(edge) && isFrozenPlace(edge.from) && isFrozenPlace(edge.to);
}

function validateEdges(edges: readonly PortalEdge[]): void {
  if (!Array.isArray(edges)) throw mistake(`edges must be an array, not ${quote(edges)}.`);
  const ids = new Set<string>();
  for (let i = 0; i < edges.length; i++) {
    const edge: PortalEdge = edges[i];
    if (typeof edge?.id !== 'string' || edge.id === '')
      throw mistake(`edges[${i}] has no id. Give each edge a string id that is not empty.`);
    if (ids.has(edge.id)) throw mistake(`edges[${i}] repeats the id ${quote(edge.id)}. Give each edge its own.`);
    ids.add(edge.id);
    validateEdge(edge);
    // Not in `validateEdge`, which games share: a game may have a container with an empty name.
    requirePlace(edge.from, () => `"from" of edge ${quote(edge.id)}`);
    requirePlace(edge.to, () => `"to" of edge ${quote(edge.id)}`);
  }
}

export function validateEdge({ id, from, to, bidirectional, priority, trigger }: PortalEdge): void {
  if (!isPlace(from)) throw malformedPlace(from, `"from" of edge ${quote(id)}`);
  if (!isPlace(to)) throw malformedPlace(to, `"to" of edge ${quote(id)}`);
  if (bidirectional !== undefined && typeof bidirectional !== 'boolean') {
    throw mistake(`edge ${quote(id)} has bidirectional: ${quote(bidirectional)}. Use true or false.`);
  }
  if (priority !== undefined && !Number.isFinite(priority)) {
    throw mistake(`edge ${quote(id)} has priority ${quote(priority)}. Use a finite number.`);
  }
  if (trigger !== undefined && trigger !== 'enter' && trigger !== 'request') {
    throw mistake(`edge ${quote(id)} has trigger ${quote(trigger)}. Use "enter" or "request".`);
  }
}

const NONE: readonly Passage[] = [];

/** Up to this many passages, a scan is as quick as a lookup. */
const FEW_PASSAGES = 8;

/** The passages that start at one place. There may be many: a hand can have a deploy edge for every cell. */
class Entrance {
  private onEntry: readonly Passage[] | undefined;
  private byId: Map<string, Passage[]> | undefined;

  constructor(readonly passages: Passage[]) {}

  matching(interest: Interest | undefined): readonly Passage[] {
    if (interest === undefined || this.passages.length <= FEW_PASSAGES) return this.passages;
    if (interest === 'enter') {
      this.onEntry ??= this.passages.filter((passage) => !passage.onRequest);
      return this.onEntry;
    }
    if (this.byId === undefined) {
      this.byId = new Map();
      for (const passage of this.passages) fileUnder(this.byId, passage.edge.id, passage);
    }
    return this.byId.get(interest.edgeId) ?? NONE;
  }
}

interface Entrances {
  readonly anywhere: Entrance;
  readonly byCoord: Map<string | number, Entrance>;
}

/** Indexes edges that are known to be well formed. Edges that share an id act as one portal with several entrances. */
export function indexEdges(edges: readonly PortalEdge[], firstOrder = 0): EdgeIndex {
  const passages: Passage[] = [];
  edges.forEach((edge, position) => {
    const order = firstOrder + position;
    passages.push(orient(edge, order, false));
    if (edge.bidirectional) passages.push(orient({ ...edge, from: edge.to, to: edge.from }, order, true));
  });
  passages.sort(comparePassages);

  const containers = new Map<string, Entrances>();
  for (const passage of passages) {
    const { container, coord } = passage.edge.from;
    let entrances = containers.get(container);
    if (entrances === undefined) {
      entrances = { anywhere: new Entrance([]), byCoord: new Map() };
      containers.set(container, entrances);
    }
    if (coord === undefined) {
      entrances.anywhere.passages.push(passage);
      continue;
    }
    const key = quickKey(coord);
    const here = entrances.byCoord.get(key);
    if (here === undefined) entrances.byCoord.set(key, new Entrance([passage]));
    else here.passages.push(passage);
  }

  return {
    passages,
    leaving({ container, coord }, interest) {
      const entrances = containers.get(container);
      if (entrances === undefined) return NONE;
      const here = entrances.byCoord.size === 0 ? undefined : entrances.byCoord.get(quickKey(coord));
      return mergePassages(here?.matching(interest) ?? NONE, entrances.anywhere.matching(interest));
    },
  };
}

export function mergePassages(a: readonly Passage[], b: readonly Passage[]): readonly Passage[] {
  return a.length === 0 ? b : b.length === 0 ? a : [...a, ...b].sort(comparePassages);
}

function orient(edge: PortalEdge, order: number, reversed: boolean): Passage {
  const onRequest = edge.trigger === undefined ? edge.from.coord === undefined : edge.trigger === 'request';
  return { edge: reversed ? Object.freeze(edge) : edge, reversed, priority: edge.priority ?? 0, order, onRequest };
}
