import { at, board, deck, defineGame, garrison, hand, ownerHand, perSeat, slots, squareLayout, zone } from 'waygate';
import { z } from 'zod';

/** A game for two to four, with a little of everything that a position holds. */
export function expedition(changes = {}): any {
  return defineGame({
    id: 'expedition',
    version: 1,
    seats: ['north', 'east', 'south', 'west'],
    minSeats: 2,
    turns: true,
    options: z.strictObject({ cards: z.number().int().max(3).default(1), motto: z.string().default('') }),
    containers: {
      field: board(squareLayout({ width: 4, height: 4, isWall: ([x, y]) => x === 3 && y === 3 })),
      deck: deck({ capacity: 20 }),
      market: slots(['left', 'right']),
      hold: garrison({ of: (entity) => entity.kind === 'ship', capacity: 1 }),
      hand: perSeat(hand),
      camp: perSeat(board(squareLayout({ width: 2, height: 1 }))),
      vault: perSeat((seat) => zone({ visibleTo: [seat] })),
    },
    vars: { round: 1, weather: 'fair' },
    seatVars: { plan: null },
    secrets: { motto: '' },
    resources: { gold: { start: 3, max: 9, public: true }, bank: { start: 5, shared: true } },
    portals: [
      { id: 'recall', from: at('field', [3, 0]), to: ownerHand() },
      { id: 'trail', from: at('field', [0, 1]), to: at('westCamp', [0, 0]) },
    ],
    gates: { door: { mode: 'automatic', doorway: [at('field', [2, 2])], plates: [at('field', [1, 1])] } },
    triggers: { alarm: { at: at('field', [1, 1]), run: (tx) => tx.setVar('weather', 'storm') } },
    setup(tx, { cards, motto }) {
      tx.setSecret('motto', motto);
      for (let i = 0; i < 12; i++) tx.spawn({ id: `c${i}` }, 'deck');
      tx.shuffle('deck');
      for (const seat of tx.seats) tx.draw('deck', `${seat}Hand`, cards);
      tx.spawn({ id: 'scout', owner: tx.seats[0] }, at('field', [0, 0]));
    },
    actions: { run: { namesHidden: true, run: (tx, [method, ...args]) => void tx[method](...args) } },
    ...changes,
  } as any);
}

export const run = (seat, ...payload) => ({ type: 'run', seat, payload });
export const viaJson = (value) => JSON.parse(JSON.stringify(value));
