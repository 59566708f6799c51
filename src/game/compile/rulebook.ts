import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Contention } from '../../rules/claims';
import type { ViewRules } from '../../view/view';
import type { Container, GarrisonFamily, Schema } from '../../world/container';
import type { Fields } from '../../world/state';
import type { ActionDefinition, AnyDefinition } from '../api/definition';
import type { AnyTypes } from '../api/types';
import type { Mechanisms } from './mechanisms';
import type { Network } from './network';

/** What the parts of a definition may refer to. */
export interface Catalogue {
  readonly schema: Schema;
  /** Containers and garrison families, by their keys in the definition. */
  readonly parts: ReadonlyMap<string, Container | GarrisonFamily>;
  /** The ids of each seat's hands. */
  readonly hands: ReadonlyMap<string, readonly string[]>;
  /** Whether each resource is shared. */
  readonly resources: ReadonlyMap<string, boolean>;
}

/** A definition, checked and indexed. */
export interface Rulebook extends Catalogue, ViewRules, Mechanisms {
  readonly setup: AnyDefinition['setup'];
  readonly actions: ReadonlyMap<string, ActionDefinition<AnyTypes, unknown>>;
  readonly entitySchema: StandardSchemaV1 | undefined;
  /** The portals of the definition, without those opened in play. */
  readonly network: Network;
  readonly start: Omit<Fields, 'used' | 'portals' | 'random'>;
  readonly contention: Contention;
  readonly maxPasses: number;
  readonly maxJobs: number;
}

/** The key of a balance in state. An entity with no owner gets one that no account has. */
export function accountName({ resources }: Catalogue, resource: string, seat: string | null | undefined): string {
  return resources.get(resource) ? resource : `${seat ?? ''}/${resource}`;
}
