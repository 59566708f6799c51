import { possibleKeys } from '../world/invariants-shape';
import type { WorldState } from '../world/state';
import type { Schema } from '../world/world';

/** Whether an action is one of those with which Redux starts a store, or tests a reducer and drops the result. */
export function isReduxProbe(action: { readonly type: string }): boolean {
  return typeof action?.type === 'string' && action.type.startsWith('@@redux/');
}

/**
 * A state that is made when it is first read, and is plain, frozen data from then on.
 * It is no proxy, which `structuredClone` would refuse. Each field that it may have starts as a getter.
 */
export function deferredState(schema: Schema, make: () => WorldState): WorldState {
  const keys = possibleKeys(schema);
  const state: Record<string, unknown> = {};
  const fill = (): Record<string, unknown> => {
    const made = make();
    for (const key of keys) delete state[key];
    return Object.freeze(Object.assign(state, made));
  };
  for (const key of keys)
    Object.defineProperty(state, key, { get: () => fill()[key], enumerable: true, configurable: true });
  return state as unknown as WorldState;
}
