import type { Contention } from '../../rules/claims';
import type { ViewRules } from '../../view/view';
import type { Fields } from '../../world/state';
import type { ActionDefinition, AnyDefinition } from '../api/definition';
import type { AnyTypes } from '../api/types';
import type { Catalogue } from './catalogue';
import type { Mechanisms } from './mechanisms';
import type { Network } from './network';

/** A definition, checked and indexed. */
export interface Rulebook extends Catalogue, ViewRules, Mechanisms {
  /** What this game's states carry, so that another's is not misread. */
  readonly fingerprint: string;
  readonly setup: AnyDefinition['setup'];
  readonly onFizzle: AnyDefinition['onFizzle'];
  readonly actions: ReadonlyMap<string, ActionDefinition<AnyTypes, unknown>>;
  /** The portals of the definition, without those opened in play. */
  readonly network: Network;
  readonly start: Omit<Fields, 'used' | 'portals' | 'random'>;
  readonly contention: Contention;
  readonly maxPasses: number;
  readonly maxJobs: number;
}
