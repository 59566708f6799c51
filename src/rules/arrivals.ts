import { fileUnder } from '../base/lists';
import { isPlace, type LocationCoord, malformedPlace, type Place, placeKey } from '../space/location';

/** Something that happens to a piece that comes to rest at a place. Add whatever fields describe the effect. */
export interface ArrivalEffect<S, E> {
  /** A location, or anywhere in a container. */
  readonly at: Place;
  /** Lower goes first, then authored order. Default 0. */
  readonly priority?: number;
  when?(state: S, entity: E): boolean;
}

/** A piece at rest. A `final` transit is one. */
export interface Arrival<E> {
  readonly entity: E;
  readonly to: Place;
  /** Its footprint. Effects on any of these cells apply, each once. */
  readonly occupied?: readonly LocationCoord[];
}

type EffectIndex = ReadonlyMap<string, readonly number[]>;

const indexes = new WeakMap<object, EffectIndex>();

/**
 * The effects that an arrival sets off, in the order in which to run them. Call it on the committed state.
 * A deeply frozen list of effects is indexed once.
 */
export function resolveArrival<S, E, Effect extends ArrivalEffect<S, E>>(
  state: S,
  { entity, to, occupied = [] }: Arrival<E>,
  effects: readonly Effect[],
): Effect[] {
  if (!isPlace(to)) throw malformedPlace(to, '"to" of the arrival');
  const index = indexOf(effects);
  const { container } = to;
  const places = [to, { container }, ...occupied.map((coord) => ({ container, coord }))];
  const found = new Set(places.flatMap((place) => index.get(placeKey(place)) ?? []));
  return [...found]
    .sort((a, b) => (effects[a]!.priority ?? 0) - (effects[b]!.priority ?? 0) || a - b)
    .map((position) => effects[position]!)
    .filter((effect) => effect.when === undefined || effect.when(state, entity));
}

function indexOf(effects: readonly { readonly at: Place }[]): EffectIndex {
  const known = indexes.get(effects);
  if (known !== undefined) return known;
  const index = new Map<string, number[]>();
  effects.forEach(({ at }, position) => {
    if (!isPlace(at)) throw malformedPlace(at, `effects[${position}].at`);
    fileUnder(index, placeKey(at), position);
  });
  const { isFrozen } = Object;
  if (
    isFrozen(effects) &&
    effects.every((effect) => isFrozen(effect) && isFrozen(effect.at) && isFrozen(effect.at.coord))
  ) {
    indexes.set(effects, index);
  }
  return index;
}
