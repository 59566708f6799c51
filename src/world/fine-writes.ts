import type { Patch } from 'immer';
import { isLarger } from '../base/edits';
import type { Change } from '../base/immer';
import { applyPatches, patchesBetween } from '../base/patches';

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
