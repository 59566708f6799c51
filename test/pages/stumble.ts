import { defineGame } from 'waygate';

/** A game whose advice to bots throws. */
export default defineGame({
  id: 'stumble',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: {},
  bots: {
    imagine() {
      throw new Error('no idea');
    },
  },
  actions: (action) => ({ left: action.run((tx) => tx.endTurn()), right: action.run((tx) => tx.endTurn()) }),
});
