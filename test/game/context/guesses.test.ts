import { expect, test } from 'vitest';
import { deck, defineGame, pile } from 'waygate';

/** The answer to one payload, in a game whose deck holds a hidden trap. */
function stepOf(act, payload, secrets = { armed: true }) {
  const game: any = defineGame({
    id: 'trap',
    version: 1,
    seats: ['north', 'south'],
    containers: { deck: deck(), table: pile() },
    secrets,
    setup: (tx) => tx.spawn({ id: 'trap' }, 'deck'),
    actions: { act },
  });
  const step = game.step(game.init(), { type: 'act', seat: 'north', payload });
  return { ...step, table: step.ok && game.contents(step.state, 'table') };
}

const spring = (tx) => tx.entity('trap') && tx.move('trap', 'table');
const inspect = (tx, id) => tx.emit('found', tx.entity(id) ?? null);

test.each<[string, (tx, id) => unknown]>([
  ['ignores the name', spring],
  ['looks the name up first', (tx, id) => [inspect(tx, id), spring(tx)]],
  ['looks the name up between its own lookups', (tx, id) => [tx.entity('trap'), inspect(tx, id), spring(tx)]],
  ['has looked before', (tx, id) => [tx.secrets, inspect(tx, id), spring(tx)]],
])('a client cannot disarm a trap by naming it, in a rule that %s', (_, rule) => {
  const { table, events } = stepOf((tx, id) => void rule(tx, id), 'trap');
  expect(table).toEqual(['trap']);
  expect(events.filter(({ type, data }) => type === 'custom' && data !== null)).toEqual([]);
});

test('nor by burying the name among many, which is a look', () => {
  const names = [...'abcdefghij', 'trap'];
  expect(stepOf((tx, ids) => void [ids.map((id) => inspect(tx, id)), spring(tx)], names).table).toEqual(['trap']);
  expect(stepOf((tx, ids) => void ids.map((id) => inspect(tx, id)), names).look).toContain('many unknown ids');
  expect(stepOf((tx, ids) => void ids.map((id) => inspect(tx, id)), names.slice(3)).look).toBeNull();
});

test('a rehearsal that goes another way and looks does not steer the true run', () => {
  const rule = (tx, id) => {
    if (id.length > 4 && tx.secrets.armed) tx.entity('trap');
    tx.entity(id);
    tx.refuse('no', 'No.');
  };
  expect([true, false].map((armed) => stepOf(rule, 'trap', { armed }).code)).toEqual(['no', 'no']);
});
