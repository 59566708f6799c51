import { expect } from 'vitest';
import { at, commitPortalTransits, locationKey, planPortalTransits } from '../../src/index';
import { checkChange } from '../support/check-change';

export const MODES = ['all-fail', 'priority'];

export const cell = (x, y = 0) => at('map', [x, y]);
export const [A, B, C, D, X, Y] = [0, 10, 20, 30, 40, 50].map((x) => cell(x));
export const whole = (container) => ({ container });
export const edge = (id, from, to, more = {}) => ({ id, from, to, ...more });
export const twoWay = (id, from, to, more = {}) => edge(id, from, to, { bidirectional: true, ...more });
export const piece = (id, location, more = {}) => ({ id, at: location, ...more });
export const stateOf = (pieces, accounts = {}) => ({ pieces, accounts });

/** A piece covers `size` by `size` cells: one by default, and none for a rider of size 0. */
export function footprint({ size = 1 }, coord) {
  if (!Array.isArray(coord)) return size === 0 ? [] : [coord];
  return Array.from({ length: size * size }, (_, i) => [coord[0] + (i % size), coord[1] + Math.floor(i / size)]);
}

/** Says yes to everything, and moves pieces and coins as the transits say. */
export const permissive = {
  isActive: () => true,
  canTransit: () => true,
  commit(draft, transits) {
    for (const { entityId, entity, to, final, toll = {} } of transits) {
      if (final) draft.pieces[draft.pieces.findIndex(({ id }) => id === entityId)] = { ...entity, at: to };
      for (const [account, amount] of Object.entries(toll)) draft.accounts[account] -= amount;
    }
  },
};

export const onTop = { insertInto: { mode: 'top' } };

/** Charges what an edge's `toll` field says. */
export const tolls = {
  toll: (_state, _entity, edge) => edge.toll ?? {},
  balance: (state, account) => state.accounts[account] ?? 0,
};

/** Counts the pieces in the state. `zones` maps each zone to its limit; a cell, node or slot holds one. */
export function counting(zones = {}) {
  const vacates = (_state, entity, { container, coord }) => {
    if (!Object.hasOwn(zones, container)) return footprint(entity, coord).map((covered) => at(container, covered));
    return typeof coord === 'string' ? [whole(container), at(container, coord)] : [whole(container)];
  };
  const capacityAt = (state, place) => {
    const taken = state.pieces.flatMap((entity) => vacates(state, entity, entity.at)).map(locationKey);
    const limit = place.coord === undefined ? zones[place.container] : 1;
    return limit - taken.filter((key) => key === locationKey(place)).length;
  };
  return { occupiesAt: footprint, vacates, capacityAt };
}

/**
 * Plans, commits if the plan is accepted, and checks the patches. `entrants` maps a piece's id to its entrant's
 * other fields; by default every piece enters. In the result, `codes` and `ends` are by id.
 */
export function play({ pieces, accounts, edges, entrants, policy, ...options }) {
  const before = stateOf(pieces, accounts);
  const entering = pieces
    .filter(({ id }) => entrants === undefined || Object.hasOwn(entrants, id))
    .map((entity) => ({ entity, at: entity.at, ...entrants?.[entity.id] }));
  const plan = planPortalTransits(before, entering, edges, { ...permissive, ...policy }, options);
  const commit = plan.ok ? commitPortalTransits(before, plan) : undefined;
  if (commit) {
    expect(commit.ok).toBe(true);
    checkChange(before, commit);
  }
  const state = commit?.state ?? before;
  return {
    plan,
    commit,
    state,
    hops: (plan.transits ?? []).map(({ entityId, edge, reversed }) => `${entityId} ${reversed ? '<' : ''}${edge.id}`),
    codes: Object.fromEntries(plan.rejected.map(({ entityId, code }) => [entityId, code])),
    ends: Object.fromEntries(state.pieces.map(({ id, at }) => [id, at])),
  };
}

/** `play` for one piece, u, that starts at A. */
export const playOne = (edges, policy = {}, entrant = {}, options = {}) =>
  play({ pieces: [piece('u', A)], entrants: { u: entrant }, edges, policy, ...options });
