// The game behind the frozen files in this folder: randomness, hidden reads, growing values, and undos that a seat
// would be refused today.
import { bag, deck, defineGame, hand, pile } from 'waygate';

export default defineGame({
  id: 'heist',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: { deck: deck(), sack: bag(), table: pile(), northHand: hand('north'), southHand: hand('south') },
  vars: { rolls: [], tally: {} },
  seatVars: { bid: 0 },
  resources: { gold: { start: 5 } },
  setup(tx) {
    for (const id of ['ace', 'two', 'three', 'four', 'five', 'six']) tx.spawn({ id }, 'deck');
    for (const id of ['ruby', 'opal', 'jade', 'onyx']) tx.spawn({ id }, 'sack');
    tx.spawn({ id: 'ledger', notes: [] }, 'table');
    tx.shuffle('deck');
  },
  actions: {
    roll(tx) {
      const { random } = tx;
      tx.setVar('rolls', [...tx.vars.rolls, random.int(1, 6), random.float(), random.pick(['a', 'b', 'c'])]);
    },
    draw: (tx, from) => void tx.draw(from, `${tx.seat}Hand`),
    peek: (tx) => void tx.peek('sack', 2),
    spy(tx) {
      tx.pay({ gold: 1 });
      tx.emit('spied', tx.contents(tx.seat === 'north' ? 'southHand' : 'northHand'));
    },
    guess(tx, id) {
      tx.setVar('tally', { ...tx.vars.tally, [id]: tx.entity(id) !== undefined });
    },
    note(tx, text) {
      tx.update('ledger', (ledger) => void ledger.notes.push(text));
    },
    bid: { anyTurn: true, run: (tx, amount) => tx.setSeatVar(tx.seat, 'bid', amount) },
    pass: (tx) => tx.endTurn(),
    resign: (tx) => tx.finish({ winners: [tx.seat === 'north' ? 'south' : 'north'] }),
  },
});
