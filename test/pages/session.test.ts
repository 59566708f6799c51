import { expect, test } from 'vitest';
import { createMatch, defineGame } from 'waygate';
import { Session } from '../../src/pages/table/local/session';

/** With no turns, every seat is waited for. Those in `resting` have no move. */
function sitting(bots, resting = []) {
  const game: any = defineGame({
    id: 'scramble',
    version: 1,
    seats: ['a', 'b', 'c'],
    containers: {},
    vars: { total: 0 },
    actions: (action) => ({
      add: action.when((seen) => !resting.includes(seen.seat)).run((tx) => tx.setVar('total', tx.vars.total + 1)),
    }),
  });
  const transcript = createMatch(game).transcript();
  return new Session(game, { transcript, options: undefined, bots, pace: 'Quick', takers: [] }, () => {});
}

test('bots that are waited for together take it in turns', () => {
  const session = sitting(['b', 'c']);
  const movers = Array.from({ length: 4 }, () => {
    const bot = session.nextBot();
    session.act(bot, { type: 'add' });
    return bot;
  });
  expect(movers).toEqual(['b', 'c', 'b', 'c']);
});

test('a bot with no move holds up no other, and is named only if the game is stuck', () => {
  const all = ['a', 'b', 'c'];
  const sessions = [sitting(['b', 'c'], ['b']), sitting(['b'], ['b']), sitting(all, all)];
  expect(sessions.map((session) => session.nextBot())).toEqual(['c', undefined, 'a']);
});

test('a hint stays the same until a move has been tried or undone', async () => {
  const session = sitting([]);
  let asked = 0;
  const seat = session.seat('a', async () => ({ type: `idea ${++asked}` }));
  const twice = async () => [(await seat.hint()).type, (await seat.hint()).type];
  expect(await twice()).toEqual(['idea 1', 'idea 1']);
  expect((await seat.act({ type: 'idea 1' })).ok).toBe(false);
  expect(await twice()).toEqual(['idea 2', 'idea 2']);
  await seat.act({ type: 'add' });
  await seat.hint();
  expect((await seat.undo.run()).ok).toBe(true);
  expect(await twice()).toEqual(['idea 4', 'idea 4']);
});
