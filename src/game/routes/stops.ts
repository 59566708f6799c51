import { mistake } from '../../base/errors';
import { Heap } from '../../space/heap';
import { type LocationRef, placeKey } from '../../space/location';
import { MOST_EXPLORED } from '../../space/options';
import { NO_CELL } from '../../world/board-cells';
import type { RouteStep } from '../api/transaction';
import { type Condition, isNoWorse } from './condition';

/** Stops are numbered from 1. */
export const NO_STOP = 0;

/** In how many forms a piece may come to one place, and with how many settings of the gates. */
const MOST_VARIANTS = 256;
/** In the first edition, gates alone no longer tell two stops apart once there are this many at one place. */
const MOST_RIVALS = 16;

/** The stops of one cost, in the order in which they were found. */
export interface Ring {
  readonly cost: number;
  first: number;
  last: number;
}

/** What is kept of a stop that is not just a step onto a numbered cell. */
export interface Detail {
  readonly at: LocationRef;
  readonly step: RouteStep | undefined;
}

// A stop is one record of `links`.
const CELL = 0;
const CONDITION = 1;
const PARENT = 2;
/** An earlier stop at the same place. */
const RIVAL = 3;
const RING = 4;
/** The next stop of its ring. */
const NEXT = 5;
const RECORD = 6;

/** Memory that a finished search has handed on. `latest` is all `NO_STOP`. */
let spare: { links: Int32Array; latest: Int32Array; waiting: Heap } | undefined;

/** The places where a piece can rest, each with the condition that it is in there, what it cost and how it came. */
export class Stops {
  readonly conditions: Condition[] = [];
  private size = 1;
  private links: Int32Array;
  /** By cell, the last stop that was found there. */
  private readonly latest: Int32Array;
  private readonly latestByName = new Map<string, number>();
  private readonly details = new Map<number, Detail>();
  private readonly rings: Ring[] = [];
  private readonly ringsByCost = new Map<number, number>();
  /** The rings that have not been taken yet. */
  private readonly waiting: Heap;
  private recentRing = 0;

  constructor(
    cellCount: number,
    private readonly isExact: boolean,
  ) {
    this.links = spare?.links ?? new Int32Array(256 * RECORD);
    this.latest = spare && spare.latest.length >= cellCount ? spare.latest : new Int32Array(cellCount);
    this.waiting = spare?.waiting ?? new Heap();
    spare = undefined;
  }

  release(): void {
    const { links, latest, waiting, size } = this;
    if (size > latest.length >> 3) latest.fill(NO_STOP);
    else for (let stop = 1; stop < size; stop++) latest[Math.max(links[stop * RECORD + CELL]!, 0)] = NO_STOP;
    waiting.size = 0;
    spare = { links, latest, waiting };
  }

  /** `NO_CELL` in a zone or on a hand-written layout. */
  cellOf(stop: number): number {
    return this.links[stop * RECORD + CELL]!;
  }

  /** Its index in `conditions`. */
  conditionOf(stop: number): number {
    return this.links[stop * RECORD + CONDITION]!;
  }

  costOf(stop: number): number {
    return this.rings[this.links[stop * RECORD + RING]!]!.cost;
  }

  nextInRing(stop: number): number {
    return this.links[stop * RECORD + NEXT]!;
  }

  containerOf(stop: number): string {
    return this.conditions[this.conditionOf(stop)]!.board?.id ?? this.locationOf(stop).container;
  }

  locationOf(stop: number): LocationRef {
    const cell = this.cellOf(stop);
    return cell === NO_CELL
      ? { ...this.details.get(stop)!.at }
      : locationAt(this.conditions[this.conditionOf(stop)]!, cell);
  }

  /** The stops that lead from the first to this one, without the first. */
  wayTo(last: number): number[] {
    const way: number[] = [];
    for (let stop = last; stop !== 1; stop = this.links[stop * RECORD + PARENT]!) way.push(stop);
    return way.reverse();
  }

  routeTo(last: number): RouteStep[] {
    return this.wayTo(last).map((stop) => {
      // Only a step that was played in a trial changes the condition.
      const isPlain = this.conditionOf(stop) === this.conditionOf(this.links[stop * RECORD + PARENT]!);
      const step = isPlain ? undefined : this.details.get(stop)!.step;
      return step ?? { kind: 'walk', to: this.locationOf(stop), restsAt: this.locationOf(stop) };
    });
  }

  /** The cheapest stop at a place so far, and of equals the first. */
  bestAt(cell: number, at: LocationRef | undefined): number {
    let best = this.latestAt(cell, at);
    for (let stop = best; stop !== NO_STOP; stop = this.links[stop * RECORD + RIVAL]!)
      if (this.costOf(stop) <= this.costOf(best)) best = stop;
    return best;
  }

  /** The cheapest ring that has not been taken. */
  takeRing(): Ring | undefined {
    return this.waiting.size === 0 ? undefined : this.rings[this.waiting.pop()];
  }

  /** Whether a stop that is no worse has been found there already. */
  has(cell: number, at: LocationRef | undefined, next: Condition, cost: number): boolean {
    const latest = this.latestAt(cell, at);
    return latest !== NO_STOP && this.isOutdone(latest, next, cost);
  }

  add(cell: number, condition: number, parent: number, cost: number, detail?: Detail): void {
    const stop = this.append(cell, condition, parent, cost, this.latestAt(cell, detail?.at));
    if (detail !== undefined) this.describe(stop, detail);
  }

  /** `add` for a plain step onto a cell whose latest stop is known. */
  append(cell: number, condition: number, parent: number, cost: number, rival: number): number {
    const stop = this.size++;
    if (this.size * RECORD > this.links.length) this.grow();
    if (this.rings[this.recentRing]?.cost !== cost) this.recentRing = this.ringOf(cost);
    const { links, recentRing } = this;
    const ring = this.rings[recentRing]!;
    const at = stop * RECORD;
    links[at + CELL] = cell;
    links[at + CONDITION] = condition;
    links[at + PARENT] = parent;
    links[at + RIVAL] = rival;
    links[at + RING] = recentRing;
    links[at + NEXT] = NO_STOP;
    if (ring.last === NO_STOP) ring.first = stop;
    else links[ring.last * RECORD + NEXT] = stop;
    ring.last = stop;
    if (cell !== NO_CELL) this.latest[cell] = stop;
    return stop;
  }

  private describe(stop: number, detail: Detail): void {
    this.details.set(stop, detail);
    if (this.cellOf(stop) === NO_CELL && this.latestByName.set(placeKey(detail.at), stop).size > MOST_EXPLORED) {
      throw mistake(`a route search passed ${MOST_EXPLORED} places of a hand-written layout. Give the layout bounds.`);
    }
  }

  private isOutdone(latest: number, next: Condition, cost: number): boolean {
    const { links, isExact } = this;
    let rivals = 0;
    for (let stop = latest; stop !== NO_STOP; stop = links[stop * RECORD + RIVAL]!, rivals++) {
      const known = this.conditions[this.conditionOf(stop)]!;
      if (this.costOf(stop) > cost || !(known === next || isNoWorse(known, next))) continue;
      if (known.gates === next.gates || (!isExact && rivals >= MOST_RIVALS)) return true;
    }
    if (isExact && rivals >= MOST_VARIANTS) this.requireFewVariants(latest);
    return false;
  }

  private requireFewVariants(latest: number): void {
    const rivals: Condition[] = [];
    for (let stop = latest; stop !== NO_STOP; stop = this.links[stop * RECORD + RIVAL]!)
      rivals.push(this.conditions[this.conditionOf(stop)]!);
    const requireFew = (key: 'party' | 'gates', what: string, fix: string): void => {
      if (new Set(rivals.map((rival) => rival[key])).size > MOST_VARIANTS)
        throw mistake(`a route search met a piece in more than ${MOST_VARIANTS} ${what} at one place. ${fix}`);
    };
    requireFew('party', 'forms', 'Have portals read fewer of the fields that "becomes" sets.');
    requireFew(
      'gates',
      'settings of the gates',
      'Ask for a nearer goal, or have fewer plates that it may press or pass by.',
    );
  }

  private latestAt(cell: number, at: LocationRef | undefined): number {
    return cell === NO_CELL ? (this.latestByName.get(placeKey(at!)) ?? NO_STOP) : this.latest[cell]!;
  }

  private ringOf(cost: number): number {
    const known = this.ringsByCost.get(cost);
    if (known !== undefined) return known;
    const ring = this.rings.push({ cost, first: NO_STOP, last: NO_STOP }) - 1;
    this.ringsByCost.set(cost, ring);
    this.waiting.push(ring, cost);
    return ring;
  }

  private grow(): void {
    const { links } = this;
    this.links = new Int32Array(2 * links.length);
    this.links.set(links);
  }
}

export function locationAt({ board }: Condition, cell: number): LocationRef {
  const { numbering, start } = board!.cells.numbered!;
  return { container: board!.id, coord: numbering.copyOf(cell - start) };
}
