import { isPlace, type LocationCoord, malformedPlace, type Place } from '../space/location';
import { PlaceIndex } from '../space/place-index';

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

/** The positions of the effects in their list. */
type EffectIndex = PlaceIndex<number>;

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
  const found: number[] = [];
  for (const coord of [to.coord, undefined, ...occupied]) found.push(...index.at(container, coord));
  if (found.length === 0) return [];
  return [...new Set(found)]
    .sort((a, b) => (effects[a]!.priority ?? 0) - (effects[b]!.priority ?? 0) || a - b)
    .map((position) => effects[position]!)
    .filter((effect) => effect.when === undefined || effect.when(state, entity));
}

function indexOf(effects: readonly { readonly at: Place }[]): EffectIndex {
  const known = indexes.get(effects);
  if (known !== undefined) return known;
  const index = new PlaceIndex(effects.keys(), (position) => {
    const { at } = effects[position]!;
    if (!isPlace(at)) throw malformedPlace(at, `effects[${position}].at`);
    return [at];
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
