import { configureStore } from '@reduxjs/toolkit';
import { afterEach, expect, test, vi } from 'vitest';
import { game } from '../../examples/cards';
import { slice } from '../../examples/redux/slice';
import { createStore } from '../../examples/redux/store';

// Redux Toolkit reports state that is mutated or not serialisable through console.error.
vi.spyOn(console, 'error');
afterEach(() => expect(console.error).not.toHaveBeenCalled());

test('a Redux Toolkit store runs game.reducer', () => {
  const store = createStore('redux');
  store.dispatch({ type: 'draw', seat: 'north' });
  const [id] = game.contents(store.getState().game, 'north');

  const before = store.getState();
  store.dispatch({ type: 'discard', seat: 'south', payload: { id } });
  store.dispatch({ type: 'ui/menuOpened' });
  expect(store.getState()).toBe(before);

  store.dispatch({ type: 'discard', seat: 'north', payload: { id } });
  const view = game.view(store.getState().game, 'south');
  expect([view.containers.discard.order, view.containers.deck.count, view.turn?.seat]).toEqual([[id], 9, 'south']);
});

test('a slice with its own state plans, commits and undoes by patches', () => {
  const store = configureStore({ reducer: slice.reducer });
  const start = store.getState().dungeon;
  const floors = () => store.getState().dungeon.units.map(({ at }) => at.container);

  store.dispatch(slice.actions.tookStairs(['knight']));
  expect([floors(), store.getState().error]).toEqual([['hall', 'cellar'], 'destination_blocked']);

  store.dispatch(slice.actions.tookStairs(['knight', 'rat']));
  expect([floors(), store.getState().error]).toEqual([['cellar', 'hall'], null]);

  store.dispatch(slice.actions.undone());
  expect(store.getState()).toEqual({ dungeon: start, undo: [], error: null });
});
