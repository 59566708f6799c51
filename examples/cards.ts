import { deck, defineGame, hand, pile } from 'waygate';
import { z } from 'zod';

/** The game that the Redux and React examples run. */
export const game = defineGame({
  id: 'draw-and-discard',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: { deck: deck(), north: hand('north'), south: hand('south'), discard: pile() },
  setup(tx) {
    for (let rank = 1; rank <= 10; rank++) tx.spawn({ id: `card-${rank}`, rank }, 'deck');
    tx.shuffle('deck');
  },
  actions: {
    draw(tx) {
      tx.draw('deck', tx.seat);
    },
    discard: {
      payload: z.object({ id: z.string() }),
      run(tx, { id }) {
        tx.own(id);
        tx.move(id, 'discard');
        tx.endTurn();
      },
    },
  },
});
