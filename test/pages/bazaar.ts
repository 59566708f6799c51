import { at, board, deck, defineGame, hand, pile, slots, squareLayout } from 'waygate';
import { z } from 'zod';

const MARKUP = '<img src=x onerror="console.log(1)">';

/** A short game with every kind of choice. Whatever begins with "secret" is hidden from north. */
export default defineGame({
  id: 'bazaar',
  version: 1,
  seats: ['north', 'south', 'east'],
  minSeats: 2,
  options: z.object({ purse: z.int().min(1).max(9).default(3), mood: z.enum(['calm', 'wild']).default('calm') }),
  presentation: {
    rules: `Trade well. ${MARKUP}\n\n# Turns\n- Walk\n- Display`,
    labels: { 'bid.coins': 'How much do you bid?', fig: MARKUP },
  },
  vars: { motto: 'none', wager: 0 },
  resources: { coins: { start: 0, public: true } },
  containers: {
    yard: board(squareLayout({ width: 3, height: 1 })),
    roof: board(squareLayout({ width: 2, height: 1 })),
    stall: slots(['left', 'right']),
    deck: deck(),
    bin: pile(),
    northHand: hand('north'),
    southHand: hand('south'),
    eastHand: hand('east'),
  },
  portals: [{ id: 'ladder', from: at('yard', [2, 0]), to: at('roof', [0, 0]) }],
  firstPhase: 'auction',
  phases: { auction: { mode: 'sealed', next: 'trade' }, trade: { mode: 'turns' } },
  setup(tx, { purse }) {
    for (const seat of tx.seats) tx.gain({ coins: purse }, seat);
    for (const id of ['fig', 'date', 'plum']) tx.spawn({ id, owner: 'north' }, 'northHand');
    if (tx.seats.includes('south')) tx.spawn({ id: 'secret-pearl', owner: 'south' }, 'southHand');
    for (const id of ['secret-lamp', 'secret-rug']) tx.spawn({ id }, 'deck');
    tx.spawn({ id: 'porter', owner: 'north' }, at('yard', [0, 0]));
  },
  actions: (action) => ({
    bid: action
      .during('auction')
      .choose('coins', [0, 1])
      .run((tx, { coins }) => tx.pay({ coins })),
    walk: action
      .during('trade')
      .choose('id', (seen) => seen.mine('yard'))
      .choose('to', (seen, { id }) => seen.reach(id, 3))
      .run((tx, { id, to }) => void tx.walk(id, to)),
    display: action
      .during('trade')
      .choose('id', (seen) => seen.mine(`${seen.seat}Hand`))
      .choose('slot', (seen) => seen.empty('stall'))
      .run((tx, { id, slot }) => tx.move(id, slot)),
    discard: action
      .during('trade')
      .chooseMany('ids', { min: 1, max: 2 }, (seen) => seen.mine(`${seen.seat}Hand`))
      .run((tx, { ids }) => {
        for (const id of ids) tx.move(id, 'bin');
      }),
    wager: action
      .during('trade')
      .input('amount', z.int().max(5))
      .run((tx, { amount }) => tx.setVar('wager', amount)),
    gamble: action.during('trade').run((tx) => {
      tx.random.int(1, 6);
      tx.refuse('unlucky', 'The dice are against you.');
    }),
    cheat: action.during('trade').run((tx) => {
      tx.random.int(1, 6);
      throw new Error('the scales are broken');
    }),
    haggle: action.during('trade').run((tx) => tx.ask('south', 'reply', { price: 2 })),
    reply: action
      .prompt()
      .choose('answer', [true, false])
      .run((tx, { answer }) => (answer ? tx.finish({ winners: ['north'], reason: 'a deal' }) : undefined)),
    pass: action.during('trade').run((tx) => tx.endTurn()),
    shout: action
      .anyTime()
      .input('words', z.string())
      .run((tx, { words }) => tx.setVar('motto', words)),
    resign: action.anyTime().run((tx) => tx.eliminate(tx.seat)),
  }),
});
