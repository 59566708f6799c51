import type { Patch } from 'immer';
import { isLarger, patchOf } from '../base/edits';
import type { Change } from '../base/immer';
import { applyPatches, patchesBetween } from '../base/patches';

type Path = Patch['path'];

/**
 * Keeps a step's patches as small as what it changed, without a draft of every table and page, each of which costs
 * more than the rest of a write. Immer would also record an insertion in a list as a rewrite of every later item.
 *
 * So a producer assigns each part of the state whole. What changed inside the part is noted here, and takes the place
 * of the one patch that the assignment makes.
 */
export class FineWrites {
  private readonly patches: Patch[] = [];
  /** In the order of the patches that they undo. */
  private readonly inverses: Patch[] = [];
  /** The keys of the state under which something has been noted. */
  private readonly parts: Path = [];

  /** `before` is undefined where there was nothing, and `after` where there is nothing now. */
  note(path: Path, before: unknown, after: unknown): void {
    this.add(patchOf(path, before, after), patchOf(path, after, before));
  }

  /**
   * Notes a replacement, and gives what to store: a value equal to `after`. If that is larger than `small` characters
   * of JSON, only what differs is noted, and the rest is shared with `before`.
   */
  replace<T>(path: Path, before: T, after: T, small: number): T {
    if (isWorthComparing(before, after, small)) {
      const { patches, inversePatches } = patchesBetween(before, after);
      if (patches[0]?.path.length !== 0) {
        patches.forEach((patch, i) => {
          this.add(below(path, patch), below(path, inversePatches[patches.length - 1 - i]!));
        });
        return applyPatches(before as T & object, patches);
      }
    }
    if (path.length > 1) this.note(path, before, after);
    return after;
  }

  /** A producer's change, with finer patches for the parts that have them. Immer lists a patch and its inverse at one index. */
  refine<S>(change: Change<S>): Change<S> {
    const { patches, inverses, parts } = this;
    change.patches.forEach((patch, i) => {
      if (parts.includes(patch.path[0]!)) return;
      patches.push(patch);
      inverses.push(change.inversePatches[i]!);
    });
    return { state: change.state, patches, inversePatches: inverses.reverse() };
  }

  private add(patch: Patch, inverse: Patch): void {
    this.patches.push(patch);
    this.inverses.push(inverse);
    if (!this.parts.includes(patch.path[0]!)) this.parts.push(patch.path[0]!);
  }
}

/** Whether a new value is large enough for patches inside it to be shorter than one that replaces it. */
export function isWorthComparing(before: unknown, after: unknown, small: number): boolean {
  return small !== Infinity && typeof before === 'object' && before !== null && isLarger(after, small);
}

function below(path: Path, { op, path: rest, value }: Patch): Patch {
  return op === 'remove' ? { op, path: [...path, ...rest] } : { op, path: [...path, ...rest], value };
}
