import { expect, test } from 'vitest';
import duel from '../../../examples/duel/game';
import dungeon from '../../../examples/dungeon/game';
import gemRun from '../../../examples/showcase/game';
import { randomFrom } from '../../support/random-actions';
import { viaJson } from './fixture';

test.each<any>([duel, dungeon, gemRun])(
  'in $id, a position and a supposed state give the true view and moves',
  (game) => {
    const { pick } = randomFrom(game.id);
    let state = game.init({ seed: 'positions', seats: game.minSeats });
    for (let steps = 0; state.outcome === null && steps < 60; steps++) {
      const seat = pick(game.waitingOn(state));
      const view = viaJson(game.view(state, seat));
      const moves = [...game.moves(state, seat)];
      for (const other of [game.init({ position: viaJson(game.positionOf(state)) }), game.suppose(view)]) {
        expect(game.view(other, seat)).toEqual(view);
        expect([...game.moves(other, seat)]).toEqual(moves);
      }
      state = game.step(state, pick(moves)).state;
    }
  },
);
