import { mistake, quote } from '../base/errors';
import type { PlanningPolicy, PortalPolicy } from './types';

export function validatePolicy<S, E>(policy: PlanningPolicy<S, E>): void {
  if (typeof policy?.isActive !== 'function' || typeof policy.canTransit !== 'function') {
    throw mistake('a portal policy needs the functions isActive and canTransit.');
  }
  const all: PortalPolicy<S, E> = policy;
  optionalCallback(all.entityId, 'entityId');
  optionalCallback(all.exitFor, 'exitFor');
  optionalCallback(all.destinationKind, 'destinationKind');
  optionalCallback(all.placeOnto, 'placeOnto');
  optionalCallback(all.occupiesAt, 'occupiesAt');
  optionalCallback(all.canEnter, 'canEnter');
  optionalCallback(all.capacityAt, 'capacityAt');
  optionalCallback(all.vacates, 'vacates');
  optionalCallback(all.toll, 'toll');
  optionalCallback(all.balance, 'balance');
  optionalCallback(all.preview, 'preview');
  optionalCallback(all.transform, 'transform');
  optionalCallback(all.commit, 'commit');
  optionalCallback(all.rederive, 'rederive');
  optionalCallback(all.arrive, 'arrive');
  if (policy.vacates && !policy.capacityAt) throw mistake('the policy has vacates but no capacityAt. Add capacityAt.');
  if (policy.toll && !policy.balance) throw mistake('the policy has toll but no balance. Add balance.');
}

function optionalCallback(value: unknown, name: string): void {
  if (value !== undefined && typeof value !== 'function') {
    throw mistake(`the policy's ${name} is ${quote(value)}. Use a function, or leave it out.`);
  }
}

/** `entrant` is the entity's index among the entrants, for the message. */
export function entityIdOf<E>(entity: E, policy: { entityId?(entity: E): string }, entrant?: number): string {
  const id: unknown = policy.entityId ? policy.entityId(entity) : (entity as { id?: unknown } | null)?.id;
  if (typeof id === 'string') return id;
  const place = entrant === undefined ? 'entity' : `entrants[${entrant}].entity`;
  throw mistake(`${place} ${quote(entity)} has no string id. Give it one, or add entityId to the policy.`);
}
