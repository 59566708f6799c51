import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, referee } from 'waygate';
import { allIds, randomAction, randomFrom, randomSteps } from '../../support/random-actions';
import { BOARDS, randomGame, SEATS } from '../../support/random-game';
import { viaJson } from './fixture';

const game = randomGame();
const RUNS = { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 25) };

/** Checks every eighth state of seeded games. */
function inRandomStates(check) {
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const random = randomFrom(`probe ${seed}`);
    const states = [...randomSteps(game, seed, 161)].map(({ state, result }) => result.state ?? state);
    for (let i = 0; i < states.length; i += 8) check(states[i], random);
  });
  fc.assert(property, RUNS);
}

describe('in random games', () => {
  test('a position survives JSON, and gives back the same views and the same play', () => {
    inRandomStates((state, random) => {
      const text = JSON.stringify(game.positionOf(state));
      const again = game.init({ position: JSON.parse(text) });
      expect(JSON.stringify(game.positionOf(again))).toBe(text);
      for (const viewer of [...SEATS, null, referee])
        expect(game.view(again, viewer)).toEqual(game.view(state, viewer));

      const action = randomAction(game, state, random);
      const outcome = (result) => (result.ok ? game.positionOf(result.state) : result);
      expect(outcome(game.step({ ...again, random: state.random }, action))).toEqual(outcome(game.step(state, action)));
    });
  });

  test('a supposed state has the view that it was made from', () => {
    inRandomStates((state) => {
      for (const viewer of [...SEATS, null, referee]) {
        const view = viaJson(game.view(state, viewer));
        expect(game.view(game.suppose(view), viewer)).toEqual(view);
      }
    });
  });

  test('a supposed state gives its seat the true routes', () => {
    let found = 0;
    inRandomStates((state, { pick }) => {
      const world = game.read(state);
      const seat = pick(SEATS);
      const supposed = game.suppose(viaJson(game.view(state, seat)));
      for (const id of allIds(world).filter((name) => world.containerOf(name) in BOARDS || name.endsWith('1'))) {
        const board = pick(Object.keys(BOARDS));
        const goal = pick([at(board, pick(BOARDS[board].cells)), board, `${seat}Hand`, 'deck']);
        const route = game.route(state, id, goal, { seat });
        expect(game.route(supposed, id, goal, { seat })).toEqual(route);
        if (route?.length) found++;
      }
    });
    expect(found).toBeGreaterThan(50);
  });

  test('up to its first look, an action runs on a supposed state as on the truth', () => {
    inRandomStates((state, random) => {
      for (let i = 0; i < 6; i++) {
        const action = randomAction(game, state, random, 'seen');
        const told = (result) => (result.ok ? { look: result.look } : result);
        const supposed = game.suppose(game.view(state, action.seat));
        expect(told(game.step(supposed, action)), JSON.stringify(action)).toEqual(told(game.step(state, action)));
      }
    });
  });
});
