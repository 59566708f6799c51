import { expect, test, vi } from 'vitest';
import { startHost, startMatch, until } from '../host/fixture';

const COUNT = { type: 'count' };

test('listeners hear each delta in order, and one that throws stops no other', async () => {
  const { url } = await startHost();
  const { north, south } = await startMatch(url);
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const totals = [];
  south.subscribe(() => {
    throw new Error('oops');
  });
  const stop = south.subscribe((delta) => totals.push([south.view.vars.total, delta.patches.length > 0]));
  await north.act(COUNT);
  await south.act(COUNT);
  stop();
  await north.act(COUNT);
  await until(() => south.view.vars.total === 3);
  expect([totals, logged.mock.calls.length]).toEqual([
    [
      [1, true],
      [2, true],
    ],
    3,
  ]);
  expect(Object.isFrozen(south.view.vars)).toBe(true);
  south.leave();
  logged.mockRestore();
});

test('a new connection leaves a view that has not changed the same object', async () => {
  const first = await startHost();
  const { north } = await startMatch(first.url);
  const { view } = north;
  await first.close();
  await until(() => north.status === 'reconnecting');
  await startHost({ store: first.store, port: first.port });
  await until(() => north.status === 'playing');
  expect(north.view).toBe(view);
});
