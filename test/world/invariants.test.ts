import fc from 'fast-check';
import { expect, test } from 'vitest';
import { at, board, deck, defineGame, referee } from 'waygate';
import { z } from 'zod';
import { randomAction, randomFrom } from '../support/random-actions';
import { randomGame, SEATS } from '../support/random-game';

const game = randomGame();
const prepared = game.step(game.init({ seed: 'check' }), {
  type: 'any',
  seat: 'north',
  payload: [
    ['mount', 'north crew', 'north scout'],
    ['peek', 'deck', 1],
    ['signal', 'door', true],
    ['openPortal', { id: 'p', from: at('field', [0, 2]), to: 'bag' }],
    ['remove', 'east spy'],
  ],
});
const TEXT = JSON.stringify(prepared.state);

const rowOf = (state, id) => state.entities[0].findIndex((entity) => entity?.id === id);
const entity = (state, id) => state.entities[0][rowOf(state, id)];
const spot = (state, id) => state.spots[0][rowOf(state, id)];
const deckHead = (state) => state.zones[0].find((head) => head?.count === 8);
const firstFilled = (table) => table.flat().find(Boolean);

function edited(edit) {
  const state = JSON.parse(TEXT);
  edit(state);
  return state;
}

test('a state passes, also after JSON, and is left as it was', () => {
  const copy = JSON.parse(TEXT);
  expect(game.check(prepared.state)).toBeUndefined();
  expect(game.check(copy)).toBeUndefined();
  expect(JSON.stringify(copy)).toBe(TEXT);
  expect(Object.isFrozen(copy.used)).toBe(false);
});

test.each<[string, (state) => unknown, RegExp]>([
  ['a missing field', (s) => delete s.spots, /no field "spots"/],
  ['a stray field', (s) => Object.assign(s, { extra: 1 }), /unknown field "extra"/],
  ['a short page', (s) => s.spots[0].pop(), /pages of 128/],
  ['a huge count of rows', (s) => Object.assign(s.used, { rows: 2 ** 50 }), /free rows/],
  ['a huge count of named cells', (s) => Object.assign(s.used, { namedCells: 2 ** 50 }), /miscounted/],
  ['a huge count in a zone', (s) => Object.assign(deckHead(s), { count: 2 ** 50 }), /"deck" counts/],
  ['a free row in use', (s) => s.freeRows[0].splice(0, 1, 0), /free rows/],
  ['a changed id', (s) => Object.assign(entity(s, 'ogre'), { id: 'troll' }), /"troll" does not lead/],
  ['two entities with one id', (s) => Object.assign(entity(s, 'c1'), { id: 'c2' }), /"c2" does not lead/],
  [
    'an id of no entity',
    (s) => s.rowsById.splice(s.rowsById.indexOf(null), 1, { names: ['x'], rows: [0] }),
    /leads to no entity/,
  ],
  [
    'a cycle of links',
    (s) => Object.assign(s.spots[0][deckHead(s).top], { above: deckHead(s).bottom }),
    /links of "deck"/,
  ],
  ['a wrong top', (s) => Object.assign(deckHead(s), { top: deckHead(s).bottom }), /links of "deck"/],
  ['a miscounted reveal', (s) => Object.assign(deckHead(s), { marked: 0 }), /miscounts/],
  ['an unknown container', (s) => Object.assign(spot(s, 'ogre'), { container: 'moon' }), /no container/],
  ['a piece in a wall', (s) => Object.assign(spot(s, 'ogre'), { coord: [3, 2] }), /cannot be where it is/],
  ['a piece off its cell', (s) => Object.assign(spot(s, 'ogre'), { coord: [0, 4] }), /does not list "ogre"/],
  [
    'a lost footprint',
    (s) => Object.assign(entity(s, 'ogre'), { footprint: null }),
    /lists an entity that is not on it/,
  ],
  [
    'a rider of itself',
    (s) => Object.assign(spot(s, 'north crew'), { mount: rowOf(s, 'north crew') }),
    /rides something/,
  ],
  ['an unknown owner', (s) => Object.assign(entity(s, 'ogre'), { owner: 'west' }), /not a seat/],
  ['a wider sight', (s) => Object.assign(entity(s, 'ogre'), { sight: 2 ** 50 }), /sight of cell/],
  ['a miscounted sight', (s) => firstFilled(s.sight).fill(7), /sight of cell/],
  ['a card shown to all', (s) => s.visibility[0][deckHead(s).bottom].fill(31), /visibility of/],
  ['a cell under another name', (s) => s.namedCells[0].splice(0, 1, s.namedCells[0][1]), /does not lead to its cell/],
  ['a balance past its limit', (s) => Object.assign(s.resources, { 'north/gold': 10 }), /balance of "north\/gold"/],
  ['an unknown variable', (s) => Object.assign(s.secrets, { extra: 1 }), /secrets must have the names/],
  [
    'a variable nested too deep',
    (s) => Object.assign(s.vars, { log: JSON.parse('['.repeat(1e5) + ']'.repeat(1e5)) }),
    /nests more than/,
  ],
  ['a short key', (s) => Object.assign(s.random, { key: 'ab' }), /generator/],
  ["the first edition's generator", (s) => Object.assign(s, { random: [1, 2, 3, 4] }), /generator/],
  ['an edition that is yet to come', (s) => Object.assign(s, { edition: 3 }), /edition/],
  ["another game's fingerprint", (s) => Object.assign(s, { fingerprint: '0' }), /another game/],
  ['the turn of no seat', (s) => Object.assign(s.turn, { seat: 'west' }), /the turn cannot be/],
  ['an unknown winner', (s) => Object.assign(s, { outcome: { winners: ['west'] } }), /the outcome cannot be/],
  ['a switch of no gate', (s) => s.switches[0].splice(9, 1, 1), /"switches"/],
  ['a portal to nowhere', (s) => Object.assign(s.portals[0].to, { container: 'moon' }), /"moon" is not defined/],
  ["a portal with the definition's id", (s) => Object.assign(s.portals[0], { id: 'stairs' }), /id of its own/],
])('finds %s', (_, edit, problem) => {
  expect(game.check(edited(edit))).toMatch(problem);
});

test('holds a state to the capacities and schema of the game that checks it', () => {
  const line = {
    neighbors: ([x]) => [
      [x - 1, 0],
      [x + 1, 0],
    ],
    contains: ([, y]) => y === 0,
    key: ([x]) => `${x}`,
    distance: ([a], [b]) => Math.abs(a - b),
    line: (from, to) => [from, to],
  };
  const define = ({ perCell = 2, cards = 2, ...rest }): any =>
    defineGame({
      id: 'limits',
      version: 1,
      seats: ['north'],
      containers: { road: board(line as any, { capacity: perCell }), deck: deck({ capacity: cards }) },
      setup(tx) {
        for (const id of ['a', 'b']) tx.spawn({ id }, at('road', [0, 0]));
        for (const id of ['c', 'd']) tx.spawn({ id }, 'deck');
      },
      actions: {},
      ...rest,
    });
  const state = define({}).init();
  expect(define({}).check(state)).toBeUndefined();
  expect(define({ perCell: 1 }).check(state)).toBe('"road" at [0,0] holds more than its capacity');
  expect(define({ cards: 1 }).check(state)).toBe('"deck" holds more than its capacity');
  expect(define({ entity: z.object({ rank: z.number() }) }).check(state)).toMatch(/"a" is not valid/);
});

test('any other JSON value gets an answer in words', () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => typeof game.check(value) === 'string'));
  expect(game.check(undefined)).toMatch(/not an object/);
});

function pathsIn(value, path: string[] = []): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value)
    .filter((key) => value[key] !== null || key === '40')
    .flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])]);
}

test('after any one edit, a state is either turned away or safe to play on', () => {
  const values = fc.oneof(
    fc.integer({ min: -3, max: 40 }),
    fc.constantFrom(
      undefined,
      null,
      true,
      0.5,
      2 ** 40,
      '',
      'deck',
      'field',
      'north',
      'hold/north ship',
      [],
      {},
      [0, 0],
    ),
  );
  const paths = fc.noBias(fc.constantFrom(...pathsIn(JSON.parse(TEXT))));
  const verdicts = new Set<boolean>();
  fc.assert(
    fc.property(paths, values, (path, value) => {
      const text = JSON.stringify(
        edited((root) => {
          path.slice(0, -1).reduce((node, key) => node[key], root)[path.at(-1)!] = value;
        }),
      );
      let state = JSON.parse(text);
      const passes = game.check(state) === undefined;
      verdicts.add(passes);
      // The random actions take the log to be a list, and every ship to be a host, which no invariant says.
      if (!passes || path[0] === 'vars' || (path[0] === 'zones' && !value && path.length === 3)) return;
      const random = randomFrom(text.length);
      for (let i = 0; i < 10; i++) {
        const step = game.step(state, randomAction(game, state, random));
        for (const viewer of [SEATS[i % 3], referee]) game.view(state, viewer);
        if (step.ok) state = step.state;
      }
      expect(game.check(state)).toBeUndefined();
    }),
  );
  expect(verdicts.size).toBe(2);
});
