import { type Draft, enablePatches, Immer, type Patch } from 'immer';

let instance: Immer | undefined;

/** A private instance, so that an application's `setAutoFreeze(false)` cannot reach game state. */
function immer(): Immer {
  if (instance === undefined) {
    enablePatches();
    instance = new Immer({ autoFreeze: true });
  }
  return instance;
}

/** A new state with the patches that lead to it and back. */
export interface Change<S> {
  readonly state: S;
  readonly patches: readonly Patch[];
  readonly inversePatches: readonly Patch[];
}

/** Runs one producer. */
export function change<S>(base: S, recipe: (draft: Draft<S>) => void): Change<S> {
  const [state, patches, inversePatches] = immer().produceWithPatches(base, (draft: Draft<S>) => {
    recipe(draft);
  });
  return { state, patches, inversePatches };
}
