// Compiled, never run. Code that serves any game takes the parts of a particular one.
import {
  board,
  createMatch,
  defineGame,
  fields,
  type Game,
  type GameState,
  type GameTypes,
  type GameView,
  hand,
  type Match,
  type Step,
  squareLayout,
  type Transaction,
  type Where,
  type WorldReader,
} from 'waygate';

function drawOne<T extends GameTypes>(tx: Transaction<T>, from: T['container'], to: T['container']) {
  const where: Where<T> = to;
  tx.draw(from, where);
}
const pass = (tx: Transaction) => tx.endTurn();

const game = defineGame({
  id: 'particular',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: { field: board(squareLayout({ width: 4, height: 4 })), hand: hand('north') },
  entity: fields<{ hp: number }>(),
  vars: { round: 1 },
  resources: { gold: { start: 1 } },
  actions: {
    pass: (tx) => pass(tx),
    draw: (tx, { count }: { count: number }) => count > 0 && drawOne(tx, 'hand', 'field'),
  },
});

// A game may be made by a function, and an action may be named like a function's method.
function poker<Seat extends string>(seats: readonly Seat[]) {
  return defineGame({ id: 'poker', version: 1, seats, containers: {}, actions: { call: (tx) => tx.endTurn(tx.seat) } });
}
poker(['a', 'b']).step(poker(['a', 'b']).init(), { type: 'call', seat: 'b' });

const state = game.init();
const step = game.step(state, { type: 'pass', seat: 'north' });
game satisfies Game;
state satisfies GameState;
game.view(state, 'north') satisfies GameView;
game.read(state) satisfies WorldReader;
createMatch(game) satisfies Match;
if (step.ok) step satisfies Step;
