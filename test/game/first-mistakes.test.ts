import { expect, test } from 'vitest';
import { at, board, defineGame, hand, squareLayout } from 'waygate';

const sea = () => squareLayout({ width: 3, height: 3 });
const rule = (run) => ({ actions: (action) => ({ go: action.run(run) }) });

/** The message of what is thrown or refused, when a game with these parts is defined and played. */
function complaintAbout(parts): string {
  try {
    const game: any = defineGame({
      id: 'boats',
      version: 1,
      seats: ['north'],
      containers: { sea: board(sea()) },
      resources: { gold: { start: 1 } },
      setup: (tx) => tx.spawn({ id: 'boat' }, at('sea', [0, 0])),
      actions: {},
      ...parts(),
    });
    return game.step(game.init(), { type: 'go', seat: 'north' }).message;
  } catch (error) {
    return (error as Error).message;
  }
}

test.each([
  ['Name an entity by its id', () => rule((tx) => tx.move(tx.entity('boat'), at('sea', [1, 1])))],
  ['at(board, [x, y])', () => rule((tx) => tx.move('boat', [1, 1]))],
  ['{ gold: 1 }', () => rule((tx) => tx.gain('gold', 1))],
  ['board(layout)', () => ({ containers: { sea: sea() } })],
  ['perSeat(hand)', () => ({ containers: { hand: (hand as any)() } })],
  ['{ start: 2 }', () => ({ resources: { gold: 2 } })],
  ['(action) => ({', () => ({ actions: () => {} })],
  [".choose('card', options)", () => ({ actions: (action) => ({ go: action.choose(() => [1]) }) })],
  ['{ min, max }', () => ({ actions: (action) => ({ go: action.chooseMany('ids', () => [1]) }) })],
])('a common mistake is answered with what to write: %s', (advice, parts) => {
  expect(complaintAbout(parts)).toContain(advice);
});
