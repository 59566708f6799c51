import type { Json } from '../base/json';

/** A question that a seat must answer with the action `name` or, if `later`, one that the engine runs for it. */
export interface Prompt {
  /** Null for one that a setup left with `tx.later`. */
  readonly seat: string | null;
  readonly name: string;
  readonly context: Json;
  readonly later?: true;
}

/** A phase that is to start. One that `isDefault` gives way to any that a rule names. */
export interface PhaseStart {
  readonly hook: 'start';
  readonly phase: string;
  /** Who has its first turn. */
  readonly seat?: string;
  readonly isDefault?: true;
}

/** Something that waits to be done. The engine's own errands queue with the prompts, so that all keep their order. */
export type Errand =
  Prompt | PhaseStart | { readonly hook: 'end' } | { readonly hook: 'turn'; readonly number: number };

/** A seat's action in a sealed phase. */
export interface Order {
  readonly type: string;
  readonly payload?: Json;
}

export function isAsk(errand: Errand | undefined): errand is Prompt & { readonly seat: string } {
  return errand !== undefined && 'name' in errand && !errand.later;
}
