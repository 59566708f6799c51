import { expect, test } from 'vitest';
import { assertNoLeak } from 'waygate/testing';
import duel from '../../examples/duel/game';
import dungeon from '../../examples/dungeon/game';
import gemRun from '../../examples/showcase/game';
import { randomPlay } from '../support/random-play';

test.each<any>([duel, dungeon, gemRun])('a random game of $id passes, with nothing listed as disclosed', (game) => {
  const actions = [...randomPlay(game, 'leaks', { steps: 60 })].map(({ move }) => move);
  const { compared } = assertNoLeak(game, { observer: game.seats[0], actions, seed: 'leaks', rounds: 1 });
  expect(compared).toBeGreaterThan(100);
});
