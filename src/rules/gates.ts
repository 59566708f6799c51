import { mistake, quote } from '../base/errors';

/** A `latching` gate stays open once it opens. An `automatic` one is open while it has a signal. */
export type GateMode = 'latching' | 'automatic';

/** A gate's next state. `held` means that it would close but for an occupant. */
export interface GateTransition {
  readonly open: boolean;
  readonly transition: 'opened' | 'closed' | 'held' | 'none';
}

/** What a gate does, given its signal and whether anything stands in it. */
export function resolveGateTransition(
  { mode, open }: { readonly mode: GateMode; readonly open: boolean },
  { signal, occupied = false }: { readonly signal: boolean; readonly occupied?: boolean },
): GateTransition {
  if (mode !== 'latching' && mode !== 'automatic') {
    throw mistake(`a gate has mode ${quote(mode)}. Use "latching" or "automatic".`);
  }
  if (!open) return signal ? { open: true, transition: 'opened' } : { open: false, transition: 'none' };
  if (signal || mode === 'latching') return { open: true, transition: 'none' };
  return occupied ? { open: true, transition: 'held' } : { open: false, transition: 'closed' };
}
