import { mistake, quote } from '../base/errors';
import { sortedEntries } from '../base/json';
import { type Claim, leeway } from '../rules/claims';
import { describePlace, isPlace, type LocationRef, malformedPlace, type Place, placeKey } from '../space/location';
import { footprintAt, type Hop } from './destination';
import type { PlanningPolicy } from './types';

/** Someone who stands in the snapshot and may leave. */
interface Stander<E> {
  readonly entity: E;
  readonly at: LocationRef;
}

/** One unit of room at a place. Everyone who needs or frees it shares this object. */
interface PlaceClaim extends Claim {
  readonly place: Place;
  /** Without `capacityAt`: how many stand there. */
  standing: number;
}

/** No place key starts with this. */
const ACCOUNT = '$';

export function isTollKey(key: string): boolean {
  return key.startsWith(ACCOUNT);
}

/** Turns hops into claims, and says how much room one snapshot has for each claim. */
export class Room<S, E> {
  private readonly places = new Map<string, PlaceClaim>();
  /** Without `capacityAt`: whether each container that a hop enters is a board. */
  private boards: Map<string, boolean> | undefined;

  /** `chains` holds every hop that will be asked about. */
  constructor(
    private readonly state: S,
    private readonly policy: PlanningPolicy<S, E>,
    standers: readonly Stander<E>[],
    chains: readonly (readonly Hop<E>[])[],
  ) {
    if (policy.capacityAt) return;
    this.boards = new Map();
    for (const hops of chains) for (const hop of hops) this.boards.set(hop.to.container, hop.insertion === undefined);
    for (const stander of standers) for (const claim of this.freedBy(stander)) claim.standing++;
  }

  /** The free room for a claim's key. */
  of(key: string): number {
    const { state, policy } = this;
    const claim = this.places.get(key);
    if (claim === undefined) return answer(policy.balance?.(state, key.slice(ACCOUNT.length)), 'balance', this, key);
    if (policy.capacityAt) return answer(policy.capacityAt(state, claim.place), 'capacityAt', this, key);
    return claim.place.coord === undefined ? Infinity : 1 - claim.standing;
  }

  /** The place where a chain ends, and the tolls of all its hops. */
  neededBy(hops: readonly Hop<E>[]): Claim[] {
    const claims: Claim[] = hops[hops.length - 1]!.claimed.map((place) => this.claim(place));
    for (const { toll } of hops) {
      if (toll) for (const [account, amount] of sortedEntries(toll)) claims.push({ key: ACCOUNT + account, amount });
    }
    return claims;
  }

  /** The room that an entity gives up by leaving. */
  freedBy({ entity, at }: Stander<E>): PlaceClaim[] {
    const { state, policy } = this;
    if (policy.vacates) {
      const places = policy.vacates(state, entity, at);
      if (!Array.isArray(places)) throw mistake(`vacates gave ${quote(places)}. Return an array of places.`);
      const claims = places.map((place: Place) => {
        if (!isPlace(place)) throw malformedPlace(place, 'a place that vacates gave');
        return this.claim(place);
      });
      // An entity takes a place once, so it frees it once, however often it is listed.
      return claims.length > 1 ? [...new Set(claims)] : claims;
    }
    const isBoard = this.boards?.get(at.container);
    if (isBoard === undefined) return [];
    const coords = isBoard ? footprintAt(entity, at.coord, policy) : [at.coord];
    if (coords === null) throw mistake(`occupiesAt gave no list of coordinates for ${describePlace(at)}.`);
    return coords.map((coord) => this.claim(coord === at.coord ? at : { container: at.container, coord }));
  }

  /** The key of the first place on the way, short of the end, that has no room. `freed` is the traveller's own. */
  blockedOnTheWay(hops: readonly Hop<E>[], freed: readonly Claim[]): string | undefined {
    for (let i = 0; i < hops.length - 1; i++) {
      for (const place of hops[i]!.claimed) {
        const { key } = this.claim(place);
        if (!this.fits(key, 1, freed)) return key;
      }
    }
    return undefined;
  }

  /** Whether one traveller could take a chain with nobody else moving. */
  admitsAlone(stander: Stander<E>, hops: readonly Hop<E>[]): boolean {
    const freed = this.freedBy(stander);
    const needs = this.neededBy(hops);
    return (
      this.blockedOnTheWay(hops, freed) === undefined &&
      needs.every(({ key }) => this.fits(key, total(needs, key), freed))
    );
  }

  /** A claim's key as it reads in a message. */
  describe(key: string): string {
    const place = this.places.get(key)?.place;
    return place === undefined ? quote(key.slice(ACCOUNT.length)) : describePlace(place);
  }

  private fits(key: string, amount: number, freed: readonly Claim[]): boolean {
    return amount === 0 || leeway(this.of(key)) + total(freed, key) >= amount;
  }

  private claim(place: Place): PlaceClaim {
    const key = placeKey(place);
    let claim = this.places.get(key);
    if (claim === undefined) {
      claim = { key, amount: 1, place, standing: 0 };
      this.places.set(key, claim);
    }
    return claim;
  }
}

function total(claims: readonly Claim[], key: string): number {
  return claims.reduce((sum, claim) => (claim.key === key ? sum + claim.amount : sum), 0);
}

function answer(value: unknown, callback: string, room: { describe(key: string): string }, key: string): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw mistake(`${callback} gave ${quote(value)} for ${room.describe(key)}. Return a number.`);
}
