import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Garrisons } from '../../world/garrison';
import type { Container, Schema } from '../../world/world';
import type { ContainerSpec } from '../api/container-spec';

/** What the parts of a definition may refer to. */
export interface Catalogue {
  readonly schema: Schema;
  /** Containers and garrison families, by their ids. */
  readonly parts: ReadonlyMap<string, Container | Garrisons>;
  /** What they were built from, in code-unit order of their ids. */
  readonly specs: readonly (readonly [id: string, spec: ContainerSpec])[];
  /** Read it with `boardKit`. */
  readonly kit: ContainerSpec['kit'];
  /** The ids of each seat's hands. */
  readonly hands: ReadonlyMap<string, readonly string[]>;
  readonly entitySchema: StandardSchemaV1 | undefined;
  /** Whether each resource is shared. */
  readonly resources: ReadonlyMap<string, boolean>;
}

/** The key of a balance in state. An entity with no owner gets one that no account has. */
export function accountName({ resources }: Catalogue, resource: string, seat: string | null | undefined): string {
  return resources.get(resource) ? resource : `${seat ?? ''}/${resource}`;
}
