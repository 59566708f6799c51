import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { freeze, immerable, produce } from 'immer';
import { describe, expect, it, vi } from 'vitest';
import * as waygate from 'waygate';
import { A, B, cell, edge, permissive, piece, playOne, stateOf, whole } from './fixture';

const { at, commitPortalTransits, planPortalTransits, shortestPath, squareLayout, withPortalNeighbors, worldLayout } =
  waygate;
const edges = [edge('e', A, B)];
const planFor = (state, policy = {}) =>
  planPortalTransits(state, [{ entity: { id: 'u' }, at: A }], edges, { ...permissive, commit() {}, ...policy });

class Purse {
  coins = 1;
}

describe('a state that is not plain', () => {
  it('is named by its path, at any depth, frozen or not, every time', () => {
    const odd = fc.constantFrom(new Purse(), new Map(), new Set(), new Date(0), runInNewContext('new Map()'));
    fc.assert(
      fc.property(odd, fc.array(fc.constantFrom('a', 0), { maxLength: 5 }), fc.boolean(), (value, path, isFrozen) => {
        const state = path.reduceRight((inner, key) => (key === 0 ? [inner, {}] : { z: {}, a: inner }), value);
        if (isFrozen && path.length > 0) Object.freeze(state);
        const message = `"${['state', ...path].join('.')}" is an instance of "${value.constructor.name}"`;
        expect(() => planFor(state)).toThrow(message);
        expect(() => planFor(state)).toThrow(message);
        expect(Object.isFrozen(state)).toBe(isFrozen && path.length > 0);
      }),
    );
  });

  it('is caught when a commit or a later edit makes it so', () => {
    const state = { bank: {} };
    const arrive = vi.fn();
    const plan = planFor(state, { commit: (draft) => void Object.assign(draft.bank, { mine: [new Purse()] }), arrive });
    expect(() => commitPortalTransits(state, plan)).toThrow('"state.bank.mine.0" is an instance of "Purse"');
    expect(arrive).not.toHaveBeenCalled();
    expect(() => planFor(freeze({ ...state, purse: new Purse() }, true))).toThrow('state.purse');
  });

  it('may hold drafted classes and objects of another realm', () => {
    const marked = Object.assign(new Purse(), { [immerable]: true });
    const state = { marked, foreign: runInNewContext('({ list: [] })') };
    const { patches } = commitPortalTransits(state, planFor(state, { commit: (draft) => draft.marked.coins++ }));
    expect([patches, marked.coins]).toEqual([[{ op: 'replace', path: ['marked', 'coins'], value: 2 }], 1]);
  });

  it('is read only where it is new', () => {
    const ownKeys = vi.fn(Reflect.ownKeys);
    let state = { turn: 0, rest: new Proxy({ deep: {} }, { ownKeys }) };
    planFor(state);
    ownKeys.mockClear();
    for (let turn = 0; turn < 3; turn++) {
      state = { ...commitPortalTransits(state, planFor(state, { commit: (draft) => draft.turn++ })).state };
    }
    expect([state.turn, ownKeys.mock.calls.length]).toEqual([3, 0]);
  });
});

describe.each(['commit', 'rederive'])('what %s returns', (name) => {
  it.each([
    (draft) => ({ ...draft, pieces: [] }),
    (draft) => ({ ...draft, more: 1 }),
    () => ({ pieces: [] }),
    () => stateOf([piece('u', B)]),
    (draft) => produce(draft, (next) => void next.pieces.pop()),
  ])('is an error if it is a new state: %s', (callback) => {
    expect(() => playOne(edges, { [name]: callback })).toThrow(`${name} returned a new state`);
  });

  it.each([
    (draft) => draft.pieces.push(piece('v', A)),
    (draft) => draft.pieces.splice(0, 1),
    (draft) => Object.assign(draft, { seen: 1 }),
    (draft) => Reflect.set(draft, 'seen', {}) && { north: [] },
  ])('is ignored if it is left over from a write: %s', (callback) => {
    expect(playOne(edges, { [name]: callback }).commit.patches).not.toEqual([]);
  });
});

it.each(['commit', 'rederive', 'isActive', 'canTransit', 'canEnter'])(
  "throws on another realm's promise from %s",
  (name) => {
    expect(() => playOne(edges, { [name]: runInNewContext('async () => false') })).toThrow(
      `${name} returned a promise`,
    );
  },
);

describe('a search through portals', () => {
  const world = worldLayout({ map: squareLayout({ width: 11, height: 1 }) });
  const wrap = (policy, list = edges, layout = world) =>
    withPortalNeighbors(layout, { state: {}, entity: { id: 'u' }, edges: list, policy: { ...permissive, ...policy } });
  const search = (policy) => shortestPath(wrap(policy), { start: A, goal: B });

  it('throws, as a plan does, on an empty edge id or container name', () => {
    for (const bad of [edge('', A, B), edge('e', at('', [0, 0]), B), edge('e', A, whole(''))]) {
      expect(() => wrap({}, [bad])).toThrow(/empty/);
      expect(() => playOne([bad])).toThrow(/empty/);
    }
    expect(() => playOne(edges, {}, { edgeId: '' })).toThrow(/empty/);
    expect(() => playOne(edges, {}, { at: at('', 0) })).toThrow(/empty/);
    expect(() => shortestPath(wrap({}), { start: at('', [0, 0]), goal: B })).toThrow(/empty/);
    expect(() => search({ exitFor: () => at('', [0, 0]) })).toThrow(/empty/);
    expect(() => worldLayout({ '': world })).toThrow(/empty/);
    expect(() => waygate.locationKey(at('', 0))).toThrow(/empty/);
  });

  const inZone = (pick) => ({ destinationKind: () => 'zone', insertInto: { mode: 'index', pick } });
  it.each([
    { placeOnto: () => [0.5, Number.NaN] },
    { exitFor: () => at('map', [1]) },
    { occupiesAt: () => [[0.5, 0]] },
    inZone(() => -1),
  ])('throws on a malformed exit, which a plan reports: %#', (policy) => {
    expect(() => search(policy)).toThrow(/edge "e".*the policy gave/);
    expect(playOne(edges, policy).codes).toEqual({ u: 'invalid_destination' });
  });

  it.each([{ placeOnto: () => null }, { exitFor: () => null }, inZone(() => null)])(
    'walks past no exit: %#',
    (policy) => {
      expect(search(policy)).toHaveLength(10);
    },
  );

  it('lists each neighbour once, where it first comes', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(4)), fc.array(fc.nat(4)), (steps, exits) => {
        const layout = { ...world, neighbors: () => steps.map((x) => cell(x)) };
        const portals = exits.map((x, i) => edge(`e${i}`, B, cell(x)));
        expect(wrap({}, portals, layout).neighbors(B)).toEqual([...new Set([...steps, ...exits])].map((x) => cell(x)));
      }),
    );
  });
});

describe('a second copy of the package', async () => {
  vi.resetModules();
  const other = await import('waygate');
  const make = (from) => from.squareLayout({ width: 9, height: 9, diagonals: true, isWall: ([x, y]) => x * y === 6 });

  it('searches and sees on our layouts as on its own', () => {
    expect(other.squareLayout).not.toBe(squareLayout);
    const answers = (from) => {
      const world = from.worldLayout({ map: make(from) });
      const tower = from.withPortalNeighbors(world, {
        state: {},
        entity: {},
        edges: [edge('e', A, cell(7, 7))],
        policy: permissive,
      });
      return [
        [make(from), { ...make(from) }].map((layout) => other.cheapestPath(layout, { start: [0, 0], goal: [8, 5] })),
        other.cheapestPath(tower, { start: cell(1), goal: cell(8, 8), minCost: 1 }),
        other.visibleFrom(world, { from: A, range: 5, walls: true }),
      ];
    };
    expect(answers(waygate)).toEqual(answers(other));
  });

  it('writes the same transcript on our layouts as on its own', () => {
    const transcript = (from) => {
      const game = other.defineGame({
        id: 'walk',
        version: 1,
        seats: ['north'],
        containers: { map: other.board(make(from), { fog: { sight: 2 } }) },
        setup: (tx) => tx.spawn({ id: 'u', owner: 'north' }, A),
        actions: { go: (tx) => tx.move('u', cell(1)) },
      });
      const match = other.createMatch(game, { seed: 's' });
      expect(match.dispatch({ type: 'go', seat: 'north' }).ok).toBe(true);
      return match.transcript();
    };
    expect(transcript(waygate)).toEqual(transcript(other));
  });

  it('commits our plans', () => {
    const state = {};
    expect(other.commitPortalTransits(state, planFor(state)).ok).toBe(true);
  });
});

it('throws when a cascade or a belt is given a promise for its next state', () => {
  const later = runInNewContext('async () => 1');
  const belt = { locate: () => [0, 0], directionAt: () => [1, 0], capacityAt: () => 1 };
  expect(() => waygate.settle(0, ['job'], later)).toThrow('returned a promise');
  expect(() => waygate.runConveyors(0, ['u'], { ...belt, commit: later })).toThrow('returned a promise');
  expect(() => waygate.runConveyors(0, ['u'], { ...belt, commit() {} })).toThrow('gave no state');
});
