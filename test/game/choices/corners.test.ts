import { expect, test } from 'vitest';
import { z } from 'zod';
import { playing } from '../flow/fixture';

const offering = (build) => playing({ actions: (action) => ({ go: build(action).run(() => {}) }) });

test('any JSON value is an option, and equal ones are offered once', () => {
  const t = offering((action) => action.choose('v', [null, -0, 0, '0', [], { b: 1, a: 2 }, { a: 2, b: 1 }, false]));
  const moves = t.moves('north');
  expect(moves.map(({ payload }) => payload.v)).toEqual([null, 0, '0', [], { a: 2, b: 1 }, false]);
  for (const { payload } of moves) t.act('north', 'go', payload);
});

test('a location is offered once however it is written, and keeps any other fields', () => {
  const cell = { container: 'a', coord: [0, 1] };
  const bare = Object.assign(Object.create(null), cell);
  const others = [{ ...cell, cost: 2 }, { container: 'a', coord: '0,1' }, '1:a@0,1'];
  const t = offering((action) => action.choose('v', [{ coord: [-0, 1], container: 'a' }, cell, bare, ...others]));
  const offered = t.moves('north').map(({ payload }) => payload.v);
  expect(offered).toEqual([cell, ...others]);
  expect([Object.isFrozen(offered[0].coord), Object.isFrozen(cell.coord)]).toEqual([true, false]);
});

test('an option that is not JSON is named, in a step as in a list', () => {
  const t = offering((action) => action.choose('v', [{ a: 1, b: undefined }]));
  expect(() => t.moves('north')).toThrow(/an option of "v".b is undefined/);
  expect(() => t.attempt('north', 'go', { v: { a: 1 } })).toThrow(/an option of "v".b is undefined/);
});

test('a condition that is async is an error, and does not count as true', () => {
  const t = offering((action) => action.when(async () => false));
  expect(() => t.attempt('north', 'go')).toThrow(/promise/);
});

test('listing does not go through the choices of an action with free input', () => {
  let asked = 0;
  const t = offering((action) => action.choose('v', () => [++asked]).input('note', z.string()));
  expect([t.moves('north'), asked]).toEqual([[], 0]);
});
