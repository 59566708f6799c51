const SLOTS_PER_ID = 32;

/** What the exits that start anywhere in a container are: the same from every cell, or not. */
export type Exits = 'alike' | 'varied';

/** The numbered cells with neighbours that no table holds: portal entrances. Its size follows theirs, not the map's. */
export class Detours {
  /** Hashed, to rule out nearly every other id with one read. */
  private readonly filter: Uint8Array;
  private readonly shift: number;

  constructor(
    readonly ids: ReadonlySet<number>,
    /** The containers in which every cell is an entrance. */
    readonly containers: ReadonlyMap<string | undefined, Exits>,
  ) {
    this.shift = Math.clz32((ids.size + 8) * SLOTS_PER_ID);
    this.filter = new Uint8Array(2 ** (32 - this.shift));
    for (const id of ids) this.filter[this.slot(id)] = 1;
  }

  has(id: number): boolean {
    return this.filter[this.slot(id)] === 1 && this.ids.has(id);
  }

  private slot(id: number): number {
    return Math.imul(id, 0x9e3779b1) >>> this.shift;
  }
}

/** Where portals may come out, for searching backwards. */
export interface Inlets {
  /** By the id of an exit, the ids of the entrances that lead to it when they are open. */
  readonly entrances: ReadonlyMap<number, readonly number[]>;
  /** The keys of `entrances`, if it has any. */
  readonly exits: Detours | undefined;
}

export function noInlets(): Inlets {
  return { entrances: new Map(), exits: undefined };
}
