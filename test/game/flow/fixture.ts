import { expect } from 'vitest';
import { applyDelta, createMatch, defineGame, recheckTranscript } from 'waygate';

export const SEATS = ['north', 'east', 'south'];

/** Adds a line to the public log of a game made by `playing`. */
export const log = (tx, line) => tx.setVar('log', [...tx.vars.log, line]);

/** A match of three seats. Each accepted step is checked: its state, and every seat's view as its deltas give it. */
export function playing(definition, options = {}) {
  const game: any = defineGame({
    id: 'flow',
    version: 1,
    seats: SEATS,
    containers: {},
    ...definition,
    vars: { log: [], ...definition.vars },
  });
  const match: any = createMatch(game, { seed: 'flow', ...options });
  const views = {};
  const told = {};
  for (const seat of game.seats) {
    told[seat] = [];
    views[seat] = match.subscribe(seat, (delta) => {
      views[seat] = applyDelta(views[seat], delta);
      told[seat].push(delta);
    }).view;
  }
  const attempt = (seat, type, payload?) => match.dispatch({ type, seat, ...(payload !== undefined && { payload }) });
  return {
    game,
    match,
    views,
    told,
    attempt,
    act(seat, type, payload?) {
      const step = attempt(seat, type, payload);
      expect(step.ok || step).toBe(true);
      expect(game.check(step.state)).toBeUndefined();
      for (const viewer of game.seats) expect(views[viewer]).toEqual(game.view(step.state, viewer));
      return step;
    },
    log: () => match.state.vars.log,
    waiting: () => game.waitingOn(match.state),
    moves: (seat) => [...game.moves(match.state, seat)],
    options: (seat, type, payload?) => game.options(match.state, { type, seat, payload }),
    rechecks: () => recheckTranscript(game, match.transcript()).ok,
  };
}
