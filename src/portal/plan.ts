import { isDraft } from 'immer';
import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { requireLocation } from '../space/location';
import { leadingRejection, planBatch } from './batch';
import { edgeIndexOf } from './edges';
import { freezePlain } from './plain-state';
import { entityIdOf, validatePolicy } from './policy';
import type {
  PlanningPolicy,
  PortalEdge,
  PortalEntrant,
  PortalPlanOptions,
  PortalPolicy,
  PortalTransitFailure,
  PortalTransitPlan,
} from './types';

export const DEFAULT_MAX_PASSES = 8;

interface Origin<S, E> {
  readonly state: S;
  readonly policy: PortalPolicy<S, E>;
}

const ORIGINS = /* @__PURE__ */ Symbol.for('waygate.plans');

/** Kept beside the plans, so that a plan holds nothing of the state, and shared by every copy of this package. */
function origins(): WeakMap<object, unknown> {
  const shared = globalThis as { [ORIGINS]?: WeakMap<object, unknown> };
  shared[ORIGINS] ??= new WeakMap();
  return shared[ORIGINS];
}

export function originOf<S, E>(plan: PortalTransitPlan<E>): Origin<S, E> | undefined {
  return origins().get(plan) as Origin<S, E> | undefined;
}

/**
 * Works out who passes through which portals, and changes nothing but to freeze `state`.
 * Give the plan to `commitPortalTransits`.
 */
export function planPortalTransits<S, E>(
  state: S,
  entrants: readonly PortalEntrant<E>[],
  edges: readonly PortalEdge[],
  policy: PortalPolicy<S, E>,
  options: PortalPlanOptions = {},
): PortalTransitPlan<E> | PortalTransitFailure<E> {
  if (isDraft(state)) throw mistake('a plan needs a snapshot, and this state is an Immer draft. Pass current(draft).');
  requireKnownKeys(options, ['maxPasses', 'contention'], 'planPortalTransits');
  const maxPasses = requireInteger(options.maxPasses ?? DEFAULT_MAX_PASSES, 1, 'maxPasses');
  validatePolicy(policy);
  validateEntrants(entrants, policy);
  const index = edgeIndexOf(edges);
  freezePlain(state);

  const { transits, rejected } = planBatch(
    { state, index, policy, maxPasses },
    entrants,
    options.contention ?? 'all-fail',
  );
  const cause = transits.length === 0 ? leadingRejection(rejected) : undefined;
  if (cause) return { ok: false, code: cause.code, message: cause.message, rejected };

  for (const transit of transits) {
    Object.freeze(transit);
    Object.freeze(transit.occupied ?? transit.insertion);
  }
  const plan = Object.freeze({ ok: true, transits: Object.freeze(transits), rejected } as const);
  origins().set(plan, { state, policy });
  return plan;
}

function validateEntrants<S, E>(entrants: readonly PortalEntrant<E>[], policy: PlanningPolicy<S, E>): void {
  if (!Array.isArray(entrants)) throw mistake(`entrants must be an array, not ${quote(entrants)}.`);
  const ids = new Set<string>();
  for (let i = 0; i < entrants.length; i++) {
    const { entity, at, edgeId, group, priority = 0, wave = 0 }: PortalEntrant<E> = entrants[i] ?? {};
    if (isDraft(entity)) throw mistake(`entrants[${i}].entity is an Immer draft. Take it from current(draft).`);
    const id = entityIdOf(entity, policy, i);
    if (ids.has(id)) throw mistake(`entrants[${i}] repeats the entity ${quote(id)}. List each entity once.`);
    ids.add(id);
    requireLocation(at, () => `entrants[${i}].at`);
    if (typeof (edgeId ?? '') !== 'string' || typeof (group ?? '') !== 'string' || edgeId === null || group === null) {
      throw mistake(`edgeId and group of entrants[${i}] must be strings, or be left out.`);
    }
    if (edgeId === '') throw mistake(`entrants[${i}].edgeId is empty. Name an edge, or leave it out.`);
    if (!Number.isFinite(priority) || !Number.isSafeInteger(wave)) {
      throw mistake(
        `entrants[${i}] has priority ${quote(priority)} and wave ${quote(wave)}. Use a number and an integer.`,
      );
    }
  }
}
