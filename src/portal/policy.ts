import { mistake, quote } from '../base/errors';
import type { PlanningPolicy } from './types';

export function validatePolicy<S, E>(policy: PlanningPolicy<S, E>): void {
  if (typeof policy?.isActive !== 'function' || typeof policy.canTransit !== 'function') {
    throw mistake('a portal policy needs the functions isActive and canTransit.');
  }
  if (policy.vacates && !policy.capacityAt) throw mistake('the policy has vacates but no capacityAt. Add capacityAt.');
  if (policy.toll && !policy.balance) throw mistake('the policy has toll but no balance. Add balance.');
}

export function entityIdOf<E>(entity: E, policy: { entityId?(entity: E): string }): string {
  const id: unknown = policy.entityId ? policy.entityId(entity) : (entity as { id?: unknown } | null)?.id;
  if (typeof id === 'string') return id;
  throw mistake(`entity ${quote(entity)} has no string id. Give it one, or add entityId to the policy.`);
}
