import { fileUnder } from '../base/lists';
import { type LocationCoord, type Place, quickKey } from './location';

const NONE: readonly never[] = [];

/** The key of a container as a whole, which no coordinate has. */
const WHOLE = '';

/** Lists of things by place. Looking one up builds no string for a cell, and in most containers stops at the name. */
export class PlaceIndex<T> {
  private readonly containers = new Map<string, Map<string | number, T[]>>();

  constructor(items: Iterable<T>, placesOf: (item: T) => readonly Place[]) {
    for (const item of items) {
      for (const { container, coord } of placesOf(item)) {
        const lists = this.containers.get(container) ?? new Map();
        this.containers.set(container, lists);
        fileUnder(lists, coord === undefined ? WHOLE : quickKey(coord), item);
      }
    }
  }

  get isEmpty(): boolean {
    return this.containers.size === 0;
  }

  /** Whether anything is filed under a container, or under a location in it. */
  covers(container: string): boolean {
    return this.containers.has(container);
  }

  /** What is filed under just this place, in the order in which it was given. */
  at(container: string, coord: LocationCoord | undefined): readonly T[] {
    return this.containers.get(container)?.get(coord === undefined ? WHOLE : quickKey(coord)) ?? NONE;
  }
}
