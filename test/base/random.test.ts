import { expect, test } from 'vitest';
import { createRandom, freshSeed, seededState } from '../../src/base/random';

const randomFrom = (seed) => createRandom(seededState(seed), () => {});

test('seeds that look alike give different streams', () => {
  expect(new Set(['a', 'aa', 'aaa', '', '\0'].map((seed) => randomFrom(seed).float())).size).toBe(5);
});

test('a stream goes on from its saved state, through JSON', () => {
  let saved: any;
  const random = createRandom(seededState('a'), (state) => {
    saved = JSON.stringify(state);
  });
  random.int(1, 6);
  const resumed = createRandom(JSON.parse(saved), () => {});
  expect(resumed.shuffle([1, 2, 3, 4, 5, 6, 7, 8])).toEqual(random.shuffle([1, 2, 3, 4, 5, 6, 7, 8]));
});

test('every order of three comes up about equally often', () => {
  const random = randomFrom('fair');
  const counts = new Map();
  for (let i = 0; i < 60_000; i++) {
    const order = random.shuffle([1, 2, 3]).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});

test('int includes both ends and refuses an empty range', () => {
  const random = randomFrom('dice');
  expect(new Set(Array.from({ length: 200 }, () => random.int(-1, 1)))).toEqual(new Set([-1, 0, 1]));
  expect(() => random.int(2, 1)).toThrow('min ≤ max');
  expect(() => random.pick([])).toThrow('random.pick');
});

test('Math.random is left alone, and a fresh seed has 128 bits', () => {
  const before = Math.random;
  randomFrom('a').float();
  expect(Math.random).toBe(before);
  expect(freshSeed()).toMatch(/^[0-9a-f]{32}$/);
  expect(freshSeed()).not.toBe(freshSeed());
});
