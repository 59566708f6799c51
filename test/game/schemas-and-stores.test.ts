import { runInNewContext } from 'node:vm';
import { combineReducers, configureStore } from '@reduxjs/toolkit';
import fc from 'fast-check';
import * as v from 'valibot';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { deck, defineGame, hand } from 'waygate';
import { z } from 'zod';
import * as z3 from 'zod/v3';

describe("a payload's schema", () => {
  const stepWith = (payload) => {
    const actions = { say: { payload, run() {} } };
    const game: any = defineGame({ id: 'test', version: 1, seats: ['me'], containers: {}, actions });
    return game.step(game.init({ seed: 'a' }), { type: 'say', seat: 'me', payload: 'word' });
  };

  test('a transform or a check that throws gives the real cause', () => {
    fc.assert(
      fc.property(fc.string(), (message) => {
        const cause = new RangeError(message);
        const fail = () => {
          throw cause;
        };
        const text = z.string();
        const schemas = [text.transform(fail), text.refine(fail), z3.string().transform(fail)];
        for (const schema of [...schemas, v.pipe(v.string(), v.transform(fail))])
          expect(() => stepWith(schema)).toThrow(cause);
      }),
      { numRuns: 10 },
    );
  });

  test('one that is asynchronous is a mistake, whichever realm its promise is from', () => {
    const foreign = { '~standard': { version: 1, validate: () => runInNewContext('Promise.resolve({ value: 1 })') } };
    for (const schema of [foreign, z.string().transform(async () => 1), z3.string().refine(async () => true)])
      expect(() => stepWith(schema)).toThrow('asynchronous');
  });
});

describe('the reducer in a Redux store', () => {
  afterEach(() => vi.unstubAllGlobals());

  const patience = () => {
    const setup = vi.fn((tx) => tx.spawn({ id: tx.newId() }, 'deck'));
    const containers = { deck: deck(), hand: hand('me') };
    const actions = { draw: (tx) => tx.draw('deck', 'hand') };
    const game: any = defineGame({ id: 'patience', version: 1, seats: ['me'], containers, setup, actions });
    return { game, setup };
  };
  const DRAW = { type: 'draw', seat: 'me' };

  test('a seeded preloadedState needs no crypto, and the setup runs once', () => {
    vi.stubGlobal('crypto', undefined);
    const { game, setup } = patience();
    const reducer = combineReducers({ game: game.reducer });
    const store = configureStore({ reducer, preloadedState: { game: game.init({ seed: 'a' }) } });
    store.dispatch(DRAW);
    expect(game.contents(store.getState().game, 'hand')).toHaveLength(1);
    expect(setup).toHaveBeenCalledOnce();
  });

  test('without one, the store has a plain, playable state, however it is first read', () => {
    const copies = [structuredClone, (state) => JSON.parse(JSON.stringify(state)), (state) => ({ ...state })];
    for (const copy of [...copies, (state) => state]) {
      const { game, setup } = patience();
      const store = configureStore({ reducer: { game: game.reducer } });
      const state = store.getState().game;
      const copied = copy(state);
      expect(game.check(copied)).toBeUndefined();
      expect(copied).toStrictEqual(state);
      expect(Object.isFrozen(state)).toBe(true);
      expect(game.reducer(state, { type: 'other' })).toBe(state);
      store.dispatch(DRAW);
      expect(game.contents(store.getState().game, 'hand')).toHaveLength(1);
      expect(setup).toHaveBeenCalledOnce();
    }
  });

  test('any other action on no state is played on a new game', () => {
    const { game } = patience();
    expect(game.contents(game.reducer(undefined, DRAW), 'hand')).toHaveLength(1);
  });
});
