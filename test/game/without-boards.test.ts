import { expect, test } from 'vitest';
import { defineGame, hand, pile, slots } from '../../src/index';

const game = defineGame({
  id: 'cards',
  version: 1,
  seats: ['north'],
  containers: { hand: hand('north'), table: pile(), discard: pile(), market: slots(['left']) },
  portals: [
    { id: 'play', from: 'hand', to: 'table' },
    { id: 'spend', from: 'table', to: 'discard' },
  ],
  setup: (tx) => tx.spawn({ id: 'ace', owner: 'north' }, 'hand'),
  actions: (action) => ({
    follow: action.run((tx) => {
      for (const step of tx.route('ace', 'discard')) tx.follow('ace', step);
    }),
    walk: action.choose('to', (seen) => seen.reach('ace', 2)).run((tx, { to }) => void tx.walk('ace', to)),
    stride: action.run((tx) => tx.follow('ace', { kind: 'walk', to: { container: 'table', coord: 0 } })),
    dig: action.run((tx) => tx.setTerrain({ container: 'market', coord: 'left' }, { wall: true })),
    ride: action.anyTime().run((tx) => tx.mount('ace', 'ace')),
    convey: action.anyTime().run((tx) => tx.convey('belt')),
  }),
});
const state = game.init({ seed: 's' });
const step = (type, payload?) => game.step(state, { type, seat: 'north', payload });

test('routes, reach and walks go from zone to zone', () => {
  expect(game.route(state, 'ace', 'discard').map(({ edgeId }) => edgeId)).toEqual(['play', 'spend']);
  expect(game.contents(step('follow').state, 'discard')).toEqual(['ace']);
  const { options } = game.options(state, { type: 'walk', seat: 'north' });
  expect(options.map(({ container }) => container)).toEqual(['table', 'discard']);
  expect(game.contents(step('walk', { to: options[1] }).state, 'discard')).toEqual(['ace']);
});

test('what needs a board says so', () => {
  expect(step('stride')).toMatchObject({ code: 'illegal_step' });
  expect(step('dig')).toMatchObject({ code: 'invalid_location', message: expect.stringContaining('has no board') });
  expect(step('ride')).toMatchObject({ code: 'invalid_mount', message: expect.stringContaining('has no board') });
  const conveyors = { belt: { board: 'table', cells: [0], directionAt: () => null } };
  const definition = { id: 'belt', version: 1, seats: ['north'], containers: { table: pile() }, actions: {} };
  expect(() => defineGame({ ...definition, conveyors })).toThrow('has no board');
  expect(() => step('convey')).toThrow('the conveyor "belt" is not defined');
  for (const key of ['terrain', 'explored']) {
    expect(() => game.init({ position: { [key]: { table: [] } } })).toThrow(
      `position.${key}.table: there is no such key`,
    );
  }
});

test.each([
  ['sight', [1]],
  ['terrain', { wall: true }],
  ['remembered', [[0, null]]],
])('a state cannot have rows in %s', (table, row) => {
  const page = Array.from(state.entities[0], (_, cell) => (cell === 0 ? row : null));
  expect(game.check({ ...state, [table]: [page] })).toBe(`a game without a board cannot have rows in "${table}"`);
});

test('positions, suppositions and outlines need no board', () => {
  const view = game.view(state, 'north');
  expect(game.view(game.init({ position: game.positionOf(state) }), 'north')).toEqual(view);
  expect(game.view(game.suppose(view), 'north')).toEqual(view);
  expect(game.outline({ view })).toEqual(game.outline());
});
