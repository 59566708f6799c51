import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, commitPortalTransits, locationKey, planPortalTransits } from '../../src/index';
import { checkChange } from '../support/check-change';
import { cell, counting, footprint, MODES, permissive, piece, stateOf, tolls, whole } from './fixture';
import { modelPlan } from './model';

const ZONES = { hand: 2, gear: 2 };
const { capacityAt, vacates } = counting(ZONES);
const placesOf = (entity, location) => vacates(undefined, entity, location);
const LOCATIONS = [
  ...[0, 1, 2, 3].flatMap((x) => [cell(x, 0), cell(x, 1)]),
  ...['', '__proto__', '0,0'].map((node) => at('realm', node)),
  ...['head', 'arms', 'feet'].map((slot) => at('gear', slot)),
  at('hand', 0),
  at('hand', 1),
];

const become = (entity, { size }) => (size === undefined ? entity : { ...entity, size });
const RULES = {
  ...permissive,
  ...tolls,
  isActive: (_, { closed }) => !closed,
  canTransit: (_, { size }, { barred }) => size !== barred,
  destinationKind: (_state, _entity, { to }) => (to.container in ZONES ? 'zone' : 'board'),
  insertInto: (_state, _entity, { to }) => ({ mode: to.container === 'gear' ? 'slot' : 'top' }),
  canEnter: (_state, _entity, _edge, _to, claimed) =>
    claimed.every(({ coord }) => !Array.isArray(coord) || coord[0] < 4),
  occupiesAt: footprint,
  preview: become,
  transform: become,
};

/** Mostly left out, and otherwise one of `values`. */
const seldom = (oneIn, ...values) => fc.constantFrom(...Array(values.length * (oneIn - 1)).fill(undefined), ...values);
const many = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength, size: 'max' });
const anyPlace = fc.constantFrom(...LOCATIONS, whole('hand'), whole('hand'), whole('gear'), whole('realm'));
const anyEdge = fc.record({
  from: anyPlace,
  to: anyPlace,
  bidirectional: seldom(2, true),
  priority: seldom(3, -1, 1),
  trigger: fc.constantFrom(undefined, 'request', 'request', 'enter'),
  closed: seldom(12, true),
  barred: seldom(8, 0, 1),
  size: seldom(8, 0, 1, 2),
  toll: seldom(3, { gold: 1 }, { gold: 2, gems: 1 }, { gems: 0 }),
});
const anyEntrant = fc.record({
  at: fc.constantFrom(...LOCATIONS),
  size: fc.constantFrom(1, 1, 1, 1, 1, 0, 2),
  idle: seldom(8, true),
  choice: fc.option(fc.nat(5)),
  group: seldom(4, 'p0', 'g'),
  priority: seldom(3, -1, 1),
  wave: seldom(4, -1, 1),
});

const overfull = (state) =>
  state.pieces.flatMap((entity) => placesOf(entity, entity.at)).filter((place) => capacityAt(state, place) < 0);

/** A legal world. Without `capacityAt` the planner knows only the entrants, so then everyone is one. */
function sceneOf({ edges: rawEdges, entrants: rawEntrants, gold, counted, maxPasses }) {
  const edges = rawEdges.map((edge, i) => ({ id: `e${i}`, ...edge }));
  const state = stateOf([], { gold, gems: 1 });
  const entrants = [];
  for (const [i, { size, idle, choice, ...entrant }] of rawEntrants.entries()) {
    const entity = piece(`p${i}`, entrant.at, { size });
    if (overfull(stateOf([...state.pieces, entity])).length > 0) continue;
    state.pieces.push(entity);
    const here = [entity.at, whole(entity.at.container)].map(locationKey);
    const starts = (place) => here.includes(locationKey(place));
    const near = edges.filter(({ from, to, bidirectional }) => starts(from) || (bidirectional && starts(to)));
    const edgeId = choice === null ? undefined : near[choice % near.length]?.id;
    if (!idle || !counted) entrants.push({ ...entrant, entity, edgeId });
  }
  const policy = counted ? { ...RULES, capacityAt, vacates } : RULES;
  return { ...structuredClone({ state, entrants, edges }), policy, maxPasses };
}

const anyScene = fc
  .record({
    edges: many(anyEdge, 6, 20),
    entrants: many(anyEntrant, 3, 16),
    gold: fc.nat(4),
    counted: fc.boolean(),
    maxPasses: fc.constantFrom(1, 2, 8, 8),
  })
  .map(sceneOf);

describe.each(MODES)('crowded plans under %s', (contention) => {
  const planOf = ({ state, entrants, edges, policy, maxPasses }) =>
    planPortalTransits(state, entrants, edges, policy, { maxPasses, contention });
  const holds = (check, times = 1) =>
    fc.assert(fc.property(anyScene, check), { numRuns: times * fc.readConfigureGlobal().numRuns });

  it('agree with a literal model of the rules, on scenes that reach every code', () => {
    const codes = new Set();
    holds((scene) => {
      const { state, entrants, edges, policy, maxPasses } = scene;
      const { ok, transits = [], rejected } = planOf(scene);
      const model = modelPlan(state, entrants, edges, policy, { maxPasses, contention }, placesOf);
      expect({ transits, rejected }).toMatchObject(model);
      expect(ok).toBe(model.transits.length > 0 || entrants.length === 0);
      for (const { code } of rejected) codes.add(code);
    }, 3);
    expect(codes.size).toBe(10);
  });

  it('always commit when accepted, lose and double nobody, and exceed no capacity or balance', () => {
    holds((scene) => {
      const plan = planOf(scene);
      fc.pre(plan.ok);
      const result = commitPortalTransits(scene.state, plan);
      expect(result.ok).toBe(true);
      checkChange(scene.state, result);

      const arrived = plan.transits.filter(({ final }) => final);
      const accounted = [...arrived, ...plan.rejected].map(({ entityId }) => entityId);
      expect(accounted.sort()).toEqual(scene.entrants.map(({ entity }) => entity.id).sort());
      expect(result.state.pieces.map(({ id, at }) => [id, at])).toEqual(
        scene.state.pieces.map(({ id, at }) => [id, arrived.find(({ entityId }) => entityId === id)?.to ?? at]),
      );
      const isLimited = ({ coord }) => scene.policy.capacityAt !== undefined || coord !== undefined;
      expect(overfull(result.state).filter(isLimited)).toEqual([]);
      expect(Math.min(...Object.values(result.state.accounts))).toBeGreaterThanOrEqual(0);
    });
  });

  it('split no group', () => {
    holds((scene) => {
      const failed = planOf(scene).rejected.map(({ entrant }) => entrant);
      const fellows = scene.entrants.filter(({ group }) => group && failed.some((other) => other.group === group));
      expect(failed).toEqual(expect.arrayContaining(fellows));
    });
  });

  it('leave their inputs untouched', () => {
    holds((scene) => {
      const { state, entrants, edges } = scene;
      const before = structuredClone({ state, entrants, edges });
      const plan = planOf(scene);
      if (plan.ok) commitPortalTransits(state, plan);
      expect({ state, entrants, edges }).toStrictEqual(before);
    });
  });
});
