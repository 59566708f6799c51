import { configureStore } from '@reduxjs/toolkit';
import { game } from '../cards';

/** `game.reducer` is a Redux reducer as it stands. A refused or foreign action leaves the same state. */
export function createStore(seed: string) {
  return configureStore({ reducer: { game: game.reducer }, preloadedState: { game: game.init({ seed }) } });
}
