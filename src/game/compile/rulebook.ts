import type { Contention } from '../../rules/claims';
import type { ViewRules } from '../../view/view';
import type { Fields } from '../../world/state';
import type { AnyDefinition } from '../api/definition';
import type { Catalogue } from './catalogue';
import type { Flow } from './flow';
import type { Mechanisms } from './mechanisms';
import type { Network } from './network';

/** A definition, checked and indexed. */
export interface Rulebook extends Catalogue, ViewRules, Mechanisms, Flow {
  /** What this game's states carry, so that another's is not misread. */
  readonly fingerprint: string;
  readonly minSeats: number;
  readonly optionsSchema: AnyDefinition['options'];
  readonly setup: AnyDefinition['setup'];
  readonly derive: AnyDefinition['derive'];
  readonly advice: NonNullable<AnyDefinition['bots']>;
  /** The portals of the definition, without those opened in play. */
  readonly network: Network;
  readonly start: Omit<Fields, 'used' | 'portals' | 'random'>;
  readonly contention: Contention;
  readonly maxPasses: number;
  readonly maxJobs: number;
}
