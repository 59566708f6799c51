import type { Patch } from 'immer';
import { isLarger } from '../base/edits';
import type { Change } from '../base/immer';
import { jsonEqual } from '../base/json';
import { applyPatches, patchesBetween } from '../base/patches';
import { PAGE_SIZE, type Table } from './table';

type Patches = Omit<Change<unknown>, 'state'>;

/**
 * Keeps a step's patches as small as what it changed. Immer records an insertion in a list as a rewrite of every later
 * item. So a large value is assigned whole, and the one patch that this makes is exchanged for finer ones.
 */
export class FineWrites {
  /** By the value that was assigned. The paths start from that value. */
  private finer: Map<unknown, Patches> | undefined;

  /**
   * What to assign in place of `before`: a value equal to `after`. If that is larger than `small` characters of JSON,
   * it shares with `before` whatever did not change.
   */
  prepare<T>(before: T, after: T, small: number): T {
    if (typeof before !== 'object' || before === null || !isLarger(after, small)) return after;
    const finer = patchesBetween(before, after);
    if (finer.patches[0]?.path.length === 0) return after;
    const value = applyPatches(before, finer.patches);
    this.finer ??= new Map();
    if (value !== before) this.finer.set(value, finer);
    return value;
  }

  /**
   * A whole table with these rows written, to assign in place of `before`. That is quicker than a draft of each page
   * where many pages get a few small rows. Undefined if a page is missing, or so much changes that pages make less JSON.
   */
  prepareRows<T>(before: Table<T>, rows: ReadonlyMap<number, T | null>): Table<T> | undefined {
    const pages = [...before];
    const copies: (T | null)[][] = [];
    const patches: Patch[] = [];
    const inversePatches: Patch[] = [];
    for (const [row, value] of rows) {
      const [number, index] = [Math.floor(row / PAGE_SIZE), row % PAGE_SIZE];
      if (!pages[number] || patches.length > PAGE_SIZE) return undefined;
      const was = pages[number][index];
      if (jsonEqual(was, value)) continue;
      if (pages[number] === before[number]) {
        copies.push([...pages[number]]);
        pages[number] = copies.at(-1)!;
      }
      (pages[number] as (T | null)[])[index] = Object.freeze(value);
      patches.push({ op: 'replace', path: [number, index], value });
      inversePatches.push({ op: 'replace', path: [number, index], value: was });
    }
    if (patches.length === 0) return before;
    for (const copy of copies) Object.freeze(copy);
    this.finer ??= new Map();
    this.finer.set(Object.freeze(pages), { patches, inversePatches });
    return pages;
  }

  /** Exchanges the patches of the prepared values, and forgets them. Immer lists a replacement and its inverse at one index. */
  refine<S>(change: Change<S>): Change<S> {
    const { finer } = this;
    if (finer === undefined) return change;
    this.finer = undefined;
    const patches: Patch[] = [];
    const inversePatches: Patch[] = [];
    change.patches.forEach((patch, i) => {
      const parts = finer.get(patch.value);
      if (parts === undefined) {
        patches.push(patch);
        inversePatches.push(change.inversePatches[i]!);
        return;
      }
      for (const part of parts.patches) patches.push(below(patch, part));
      for (const part of parts.inversePatches) inversePatches.push(below(patch, part));
    });
    return { state: change.state, patches, inversePatches };
  }
}

function below(whole: Patch, { op, path, value }: Patch): Patch {
  return op === 'remove' ? { op, path: [...whole.path, ...path] } : { op, path: [...whole.path, ...path], value };
}
