import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { board, deck, defineGame, hand, loadSnapshot, pile, saveSnapshot, squareLayout } from 'waygate';
import { createRandom, keyedState } from '../../src/base/random';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

test('the keyed generator reads SHA-256 of its key and a block number, wherever it is resumed', () => {
  let state: any = keyedState('dice');
  const key = Buffer.from(state.key, 'hex');
  const blocks = Buffer.concat(
    [0, 1, 2].map((n) => sha256(Buffer.concat([key, Buffer.from([0, 0, 0, 0, 0, 0, 0, n])]))),
  );
  const expected = Array.from({ length: 24 }, (_, i) => blocks.readUInt32BE(i * 4));
  const open = () =>
    createRandom(state, (next) => {
      state = JSON.parse(JSON.stringify(next));
    });

  const inOneGo = createRandom(state, () => {});
  expect(expected.map(() => inOneGo.int(0, 2 ** 32 - 1))).toEqual(expected);
  expect(expected.map(() => open().int(0, 2 ** 32 - 1))).toEqual(expected);
  expect(state.counter).toBe(24);
});

test('its floats fill the unit interval evenly', () => {
  const random = createRandom(keyedState('floats'), () => {});
  const tenths = new Array(10).fill(0);
  for (let i = 0; i < 20_000; i++) tenths[Math.floor(random.float() * 10)]++;
  expect(tenths.map((count) => Math.abs(count - 2000) < 200)).toEqual(new Array(10).fill(true));
});

const field = (options, fog?) => board(squareLayout({ width: 4, height: 3, ...options }), { fog });
const base = { field: field({}), deck: deck(), discard: pile() };
const gameWith = (parts): any =>
  defineGame({
    id: 'layout',
    version: 1,
    seats: ['north', 'south'],
    containers: base,
    setup: (tx) => tx.spawn({ id: 'ace' }, 'deck'),
    actions: { pass() {} },
    ...parts,
  });

test.each([
  ['one more zone', { containers: { ...base, bin: pile() } }],
  ['a zone that others see into', { containers: { ...base, deck: hand('north') } }],
  ['a turned board', { containers: { ...base, field: field({ width: 3, height: 4 }) } }],
  ['a new wall', { containers: { ...base, field: field({ isWall: ([x, y]) => x + y === 0 }) } }],
  ['fog', { containers: { ...base, field: field({}, { sight: 1 }) } }],
  ['its seats in another order', { seats: ['south', 'north'] }],
  ['a gate', { gates: { door: { mode: 'latching' } } }],
  ['a variable', { vars: { round: 1 } }],
  ['another id', { id: 'other' }],
])('a state is refused by its game with %s', (_, parts) => {
  const state = gameWith({}).init();
  const other = gameWith(parts);
  expect(() => other.step(state, { type: 'pass', seat: 'north' })).toThrow('another game');
  expect(() => other.view(state, 'north')).toThrow('another game');
  expect(() => other.contents(state, 'deck')).toThrow('another game');
  expect(other.check(state)).toContain('another game');
  expect(loadSnapshot(other, saveSnapshot(gameWith({}), state)).ok).toBe(false);
});

test('a state is taken by its game with other actions', () => {
  const other = gameWith({ actions: { wait() {} } });
  expect(other.step(gameWith({}).init(), { type: 'wait', seat: 'north' }).ok).toBe(true);
});
