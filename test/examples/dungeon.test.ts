import { expect, test } from 'vitest';
import { at } from 'waygate';
import dungeon from '../../examples/dungeon/game';
import { randomPlay } from '../support/random-play';

test('the party starts in one room of a dungeon that is otherwise rock', () => {
  const state = dungeon.init({ seats: 2 });
  const world = dungeon.read(state);
  expect([world.terrainAt(at('halls', [3, 3]))?.kind, world.terrainAt(at('halls', [2, 3]))?.kind]).toEqual([
    'floor',
    'rock',
  ]);
  expect(dungeon.options(state, { type: 'explore', seat: 'red' })?.options).toEqual([at('halls', [4, 2])]);
  expect(dungeon.waitingOn(state)).toEqual(['red']);
});

test('random games of each size end with scores, and use doors, stairs and a reshuffle', () => {
  const games = [2, 3, 4, 4].map((seats, seed) =>
    [...randomPlay(dungeon, seed, { seats, options: { rounds: 30 }, steps: 1000 })].map(({ step }) => step),
  );
  for (const steps of games) expect(Object.keys(steps.at(-1).state.outcome.scores).length).toBeGreaterThan(0);
  const steps = games.flat();
  const happenings = new Set(steps.flatMap(({ action, events }) => [action.type, ...events.map(({ type }) => type)]));
  expect([...happenings]).toEqual(expect.arrayContaining(['open', 'fight', 'transit', 'shuffled', 'spawned']));
  expect(steps.filter(({ fizzled }) => fizzled)).toEqual([]);
});
