import { current, freeze, isDraft, produce, setAutoFreeze } from 'immer';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { at, commitPortalTransits, planPortalTransits } from '../../src/index';
import { checkChange } from '../support/check-change';
import { A, B, C, D, edge, footprint, permissive, piece, play, playOne, stateOf, X } from './fixture';

const EDGES = [edge('ab', A, B), edge('bc', B, C)];
const entrantsOf = (state) => state.pieces.map((entity) => ({ entity, at: entity.at }));
const planFor = (state, policy = {}, edges = EDGES) =>
  planPortalTransits(state, entrantsOf(state), edges, { ...permissive, ...policy });
const fresh = () => stateOf([piece('u', A)], { secret: 7 });

describe('planning', () => {
  it('deep-freezes the state, and leaves the edges editable', () => {
    const state = fresh();
    const edges = [edge('e', at('map', [0, 0]), at('map', [1, 1]))];
    commitPortalTransits(state, planFor(state, {}, edges));
    expect([state, state.pieces[0], state.accounts].every(Object.isFrozen)).toBe(true);
    expect([edges, edges[0], edges[0].to, edges[0].to.coord].some(Object.isFrozen)).toBe(false);
  });

  it('refuses a draft and says what to pass', () => {
    produce(fresh(), (draft) => {
      expect(() => planFor(draft)).toThrow(TypeError);
      expect(() => planFor(draft)).toThrow('current(draft)');
      expect(() => planFor({ ...draft })).toThrow('current(draft)');
      expect(planFor(current(draft)).ok).toBe(true);
    });
  });

  it('exposes neither state nor policy', () => {
    const plan = planFor(fresh());
    expect(Reflect.ownKeys(plan)).toEqual(['ok', 'transits', 'rejected']);
    expect(JSON.stringify(plan)).not.toContain('secret');
  });

  it('calls nothing that belongs to the commit', () => {
    const spy = vi.fn();
    expect(planFor(fresh(), { transform: spy, commit: spy, rederive: spy, arrive: spy }).ok).toBe(true);
    expect(spy).not.toHaveBeenCalled();
  });

  it('gives a plan whose destinations cannot be edited', () => {
    const [transit] = planFor(fresh()).transits;
    expect([transit, transit.to, transit.to.coord, transit.occupied].every(Object.isFrozen)).toBe(true);
  });

  it('takes ids from entityId, and calls a policy as an object', () => {
    class Rules {
      open = true;
      isActive() {
        return this.open;
      }
      canTransit() {
        return this.open;
      }
      entityId(name) {
        return this.open && name;
      }
      commit(draft, transits) {
        for (const { entityId, to } of transits) draft[entityId] = this.open && to;
      }
    }
    const state = { u: A };
    const result = commitPortalTransits(state, planPortalTransits(state, [{ entity: 'u', at: A }], EDGES, new Rules()));
    checkChange(state, result);
    expect(result.state).toEqual({ u: C });
  });
});

describe('committing', () => {
  it('takes only the very state and plan', () => {
    const state = fresh();
    const plan = planFor(state);
    const stale = { ok: false, code: 'stale_plan', message: expect.any(String) };
    expect(commitPortalTransits(fresh(), plan)).toEqual(stale);
    expect(commitPortalTransits(commitPortalTransits(state, plan).state, plan)).toEqual(stale);
    expect(commitPortalTransits(state, { ...plan })).toEqual(stale);
  });

  it('gives the same result each time', () => {
    const state = fresh();
    const plan = planFor(state, { transform: (entity) => ({ ...entity, age: (entity.age ?? 0) + 1 }) });
    expect(commitPortalTransits(state, plan)).toEqual(commitPortalTransits(state, plan));
  });

  it('runs transform per hop, commit and rederive in one producer, and then arrive', () => {
    const calls = [];
    const drafts = new Set();
    const policy = {
      transform(entity, { id }) {
        calls.push(`transform ${entity.id} ${id}`);
        return { ...entity, trail: [...(entity.trail ?? []), id] };
      },
      commit(draft, transits) {
        calls.push(`commit ${isDraft(draft)}`);
        drafts.add(draft);
        permissive.commit(draft, transits);
      },
      rederive(draft) {
        calls.push('rederive');
        drafts.add(draft);
        draft.seen = draft.pieces.map(({ at }) => at.coord[0]);
      },
      arrive: (state, { entity }) => calls.push(`arrive ${entity.trail} ${state.seen} ${Object.isFrozen(state.seen)}`),
    };
    const { commit } = play({ pieces: [piece('u', A), piece('v', D)], edges: [...EDGES, edge('dx', D, X)], policy });
    expect(calls).toEqual([
      ...['transform u ab', 'transform v dx', 'transform u bc', 'commit true', 'rederive'],
      ...['arrive ab 20,40 true', 'arrive dx 20,40 true', 'arrive ab,bc 20,40 true'],
    ]);
    expect(drafts.size).toBe(1);
    expect(commit.transits.map(({ entity }) => entity.trail)).toEqual([['ab'], ['dx'], ['ab', 'bc']]);
  });

  it.each(['transform', 'commit', 'rederive'])('changes nothing when %s throws', (step) => {
    const state = fresh();
    const arrive = vi.fn();
    const fail = (draft) => {
      if (isDraft(draft)) draft.pieces.pop();
      throw new Error('no');
    };
    expect(() => commitPortalTransits(state, planFor(state, { [step]: fail, arrive }))).toThrow('no');
    expect(state).toEqual(fresh());
    expect(arrive).not.toHaveBeenCalled();
  });

  it('freezes the result whatever the application tells Immer', () => {
    setAutoFreeze(false);
    onTestFinished(() => setAutoFreeze(true));
    expect(Object.isFrozen(playOne(EDGES).state.pieces[0])).toBe(true);
  });

  it('lets a transform shrink a footprint, but not grow one that planning did not reserve', () => {
    const resize = (size) => playOne(EDGES, { occupiesAt: footprint, transform: (entity) => ({ ...entity, size }) });
    expect(resize(0).ends.u).toEqual(C);
    expect(() => resize(2)).toThrow(/"u" covers "map" at \[21,0\].*preview/);
  });
});

describe("an author's mistake throws", () => {
  const u = { entity: { id: 'u' }, at: A };
  const planning = ({ entrants = [u], edges = EDGES, policy, options }) =>
    planPortalTransits({}, entrants, edges, { ...permissive, ...policy }, options);
  const toZone = [edge('e', A, at('deck', 0))];

  it.each([
    [/edges\[1\] repeats the id "ab"/, { edges: [EDGES[0], EDGES[0]] }],
    [/edges\[0\] has no id/, { edges: [null] }],
    [/edges must be an array/, { edges: null }],
    [/"from" of edge "e"/, { edges: [edge('e', at('map', [0]), B)] }],
    [/"to" of edge "e"/, { edges: [edge('e', A, 'hand')] }],
    [/edge "e" has priority NaN/, { edges: [edge('e', A, B, { priority: Number.NaN })] }],
    [/edge "e" has trigger "exit"/, { edges: [edge('e', A, B, { trigger: 'exit' })] }],
    [/entrants\[1\] repeats the entity "u"/, { entrants: [u, { ...u, at: B }] }],
    [/entrants\[0\].entity .*no string id/, { entrants: [{ entity: { id: 1 }, at: A }] }],
    [/entrants\[0\].entity .*no string id/, { entrants: [null] }],
    [/entrants\[0\].at/, { entrants: [{ ...u, at: { container: 'map' } }] }],
    [/entrants\[0\].*wave 0.5/, { entrants: [{ ...u, wave: 0.5 }] }],
    [/group of entrants\[0\]/, { entrants: [{ ...u, group: 1 }] }],
    [/maxPasses must be a whole number/, { options: { maxPasses: 0 } }],
    [/contention is "first"/, { options: { contention: 'first' } }],
    [/no option "maxPass"/, { options: { maxPass: 1 } }],
    [/needs the functions isActive and canTransit/, { policy: { isActive: undefined } }],
    [/policy's toll is {"gold":1}/, { policy: { toll: { gold: 1 }, balance: () => 1 } }],
    [/Add capacityAt/, { policy: { vacates: () => [] } }],
    [/Add balance/, { policy: { toll: () => ({}) } }],
    [/asks -1 of "gold"/, { policy: { toll: () => ({ gold: -1 }), balance: () => 1 } }],
    [/balance gave undefined for "gold"/, { policy: { toll: () => ({ gold: 1 }), balance: () => undefined } }],
    [/capacityAt gave NaN for "map"/, { policy: { capacityAt: () => Number.NaN } }],
    [/vacates gave {"container"/, { policy: { capacityAt: () => 1, vacates: () => A } }],
    [/destinationKind gave "grid"/, { policy: { destinationKind: () => 'grid' } }],
    [/mode "middle"/, { edges: toZone, policy: { insertInto: { mode: 'middle' } } }],
  ])('when planning: %s', (message, input) => {
    expect(() => planning(input)).toThrow(message);
  });

  it.each([
    [/Add commit/, { commit: undefined }],
    [/Check plan.ok/, { isActive: () => false }],
    [/edge "ab" must return "u"/, { transform: () => ({ id: 'v' }) }],
    [/edge "ab" must return "u"/, { transform: () => undefined }],
    [/edge "ab" must return "u"/, { transform: (entity) => Object.assign(entity, { id: 'v' }) }],
    [/commit returned a promise/, { commit: async () => {} }],
    [/rederive returned a promise/, { commit: () => {}, rederive: async () => {} }],
  ])('when committing: %s', (message, policy) => {
    const state = {};
    const plan = planPortalTransits(state, [structuredClone(u)], EDGES, { ...permissive, ...policy });
    expect(() => commitPortalTransits(state, plan)).toThrow(message);
  });
});

describe('the edge array', () => {
  it('is read once when it is deeply frozen', () => {
    let reads = 0;
    const far = new Proxy(freeze(edge('far', D, X), true), { get: (target, key) => ++reads && target[key] });
    const edges = freeze([edge('ab', A, B), far], true);
    playOne(edges);
    expect(reads).toBeGreaterThan(0);
    reads = 0;
    expect(playOne(edges).ends.u).toEqual(B);
    expect(reads).toBe(0);
  });

  it.each([0, 1, 2, 3])('is read afresh when it is frozen only %i levels deep', (depth) => {
    const from = at('map', [0, 0]);
    const edges = [edge('e', from, B)];
    for (const part of [edges, edges[0], from].slice(0, depth)) Object.freeze(part);
    expect(playOne(edges).plan.ok).toBe(true);
    from.coord[0] = 1;
    expect(playOne(edges).codes).toEqual({ u: 'unknown_edge' });
  });
});
