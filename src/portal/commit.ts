import { isDraft } from 'immer';
import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { change } from '../base/immer';
import { describePlace, type LocationCoord, sameCoord } from '../space/location';
import { requireSynchronous } from '../space/options';
import { footprintAt } from './destination';
import { freezeWritten } from './plain-state';
import { originOf } from './plan';
import { entityIdOf } from './policy';
import type { CommitPolicy, PlanningPolicy, PortalCommit, PortalTransit, PortalTransitPlan } from './types';

/**
 * Applies a plan to the very state that it was made for, in one Immer producer.
 * If `transform`, `commit` or `rederive` throws, nothing has changed.
 */
export function commitPortalTransits<S, E>(
  state: S,
  plan: PortalTransitPlan<E>,
): PortalCommit<S, E> | Refusal<'stale_plan'> {
  if (plan?.ok !== true) throw mistake('only an accepted plan can be committed. Check plan.ok first.');
  const origin = originOf<S, E>(plan);
  if (origin === undefined) return refusal('stale_plan', 'This is a copy of a plan. Commit the plan itself.');
  if (origin.state !== state) return refusal('stale_plan', 'The plan was made for another state. Plan again.');
  const { policy } = origin;
  const fix = 'Give the policy a preview that returns the same footprint.';
  const commit = commitTransits(state, plan.transits, policy, (transit) => requireReserved(transit, policy, fix));
  freezeWritten(commit);
  if (policy.arrive) for (const transit of commit.transits) policy.arrive(commit.state, transit);
  return commit;
}

/** A footprint that planning never saw could lie on top of another entity. `fix` ends the message. */
export function requireReserved<S, E>(transit: PortalTransit<E>, policy: PlanningPolicy<S, E>, fix: string): void {
  const { entityId, entity, to, occupied } = transit;
  if (occupied === undefined || !policy.occupiesAt) return;
  const isReserved = (cell: LocationCoord): boolean => occupied.some((reserved) => sameCoord(cell, reserved));
  const coord = footprintAt(entity, to.coord, policy)?.find((cell) => !isReserved(cell));
  if (coord === undefined) return;
  const place = describePlace({ ...to, coord });
  throw mistake(`once transformed, ${quote(entityId)} covers ${place}, which planning did not reserve. ${fix}`);
}

/**
 * The commit itself, for transits that are known to have been planned against `state`.
 * `checkArrival` sees each last hop after the transforms.
 */
export function commitTransits<S, E>(
  state: S,
  planned: readonly PortalTransit<E>[],
  policy: Omit<CommitPolicy<S, E>, 'arrive'>,
  checkArrival?: (transit: PortalTransit<E>) => void,
): PortalCommit<S, E> {
  if (!policy.commit) throw mistake('the policy has no commit. Add commit(draft, transits), which moves the entities.');
  let transits = planned;
  const {
    state: next,
    patches,
    inversePatches,
  } = change(state, (draft) => {
    transits = transformed(planned, policy);
    if (checkArrival && policy.transform) for (const transit of transits) if (transit.final) checkArrival(transit);
    requireWritten(policy.commit?.(draft, transits), state, "the policy's commit");
    requireWritten(policy.rederive?.(draft, transits), state, "the policy's rederive");
  });
  return { ok: true, state: next, patches, inversePatches, transits };
}

/** A callback writes to the draft. It may return what an arrow such as `() => draft.log.push(…)` happens to give. */
function requireWritten(result: unknown, state: unknown, callback: string): void {
  requireSynchronous(result, callback);
  if (typeof result !== 'object' || result === null || isDraft(result) || !resembles(result, Object(state))) return;
  throw mistake(`${callback} returned a new state, which would be lost. Write to the draft, and return nothing.`);
}

/** Whether a value could be a state's successor, or some of its fields. */
function resembles(value: object, state: object): boolean {
  if (Array.isArray(value) || Array.isArray(state)) return Array.isArray(value) && Array.isArray(state);
  const keys = Object.keys(value);
  return keys.length > 0 && (keys.every((key) => key in state) || Object.keys(state).every((key) => key in value));
}

/** Transit order keeps each entity's hops in chain order, so one pass is enough. */
export function transformed<S, E>(
  transits: readonly PortalTransit<E>[],
  policy: CommitPolicy<S, E>,
): readonly PortalTransit<E>[] {
  if (!policy.transform) return transits;
  let underWay: Map<string, E> | undefined;
  return transits.map((transit) => {
    const { entityId, edge } = transit;
    const before = underWay?.has(entityId) ? (underWay.get(entityId) as E) : transit.entity;
    const entity = policy.transform!(before, edge);
    if (entity === undefined || entityIdOf(entity, policy) !== entityId) {
      throw mistake(`the transform of edge ${quote(edge.id)} must return ${quote(entityId)} with its id unchanged.`);
    }
    if (!transit.final) {
      underWay ??= new Map();
      underWay.set(entityId, entity);
    }
    return entity === transit.entity ? transit : { ...transit, entity };
  });
}
