import { expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import bazaar from '../pages/bazaar';
import { sit, startHost, startMatch, textOf, until } from './fixture';

const TWO = { game: 'bazaar', seats: ['north', 'south'], options: { purse: 7 } };

test('a match takes its seats and options from the request, and commits to them', async () => {
  const { url } = await startHost({ games: [bazaar] });
  const { keys, north, south } = await startMatch(url, { ...TWO, seats: 2 });
  expect([Object.keys(keys), north.view.seats]).toEqual([TWO.seats, TWO.seats]);
  expect(north.view.resources.coins).toEqual({ north: 7, south: 7 });
  expect(JSON.stringify(north.terms)).not.toContain('purse');

  for (const seat of [north, south]) await seat.act({ type: 'bid', payload: { coins: 0 } });
  await north.act({ type: 'haggle' });
  await south.act({ type: 'reply', payload: { answer: true } });
  await until(() => north.status === 'over');
  expect(await north.verify({ game: bazaar })).toMatchObject({ ok: true });
});

test.each([
  [{ seats: ['north'] }, '2 to 3 seats'],
  [{ seats: ['north', 'west'] }, 'west'],
  [{ options: { purse: 12 } }, 'purse'],
  [{ seats: 2, bots: ['east'] }, 'seats in play'],
])('%j is refused when the match is opened', async (request, cause) => {
  const { url } = await startHost({ games: [bazaar] });
  const refusal = { code: 'invalid_request', message: expect.stringContaining(cause) };
  await expect(openMatch(url, { game: 'bazaar', ...request })).rejects.toMatchObject(refusal);
});

test("the host answers questions as the rules would, for the asker's seat and its latest view", async () => {
  const { url, store } = await startHost({ games: [bazaar] });
  const { id, spectatorKey, north, south } = await startMatch(url, TWO);
  const spectator = await sit(url, { id, key: spectatorKey });
  const drafts = [{ type: 'bid' }, { type: 'display' }, { type: 'walk', payload: { id: 'porter' } }];
  const compare = async () => {
    const { state } = recheckTranscript(bazaar, await textOf(store, id));
    for (const seat of [north, south]) {
      expect(await seat.actions()).toEqual(bazaar.actions(state, seat.name));
      for (const draft of drafts) {
        const forged = { ...draft, seat: 'north' };
        expect(await seat.options(forged)).toEqual(bazaar.options(state, { ...draft, seat: seat.name }));
      }
    }
  };
  await compare();
  for (const seat of [north, south]) await seat.act({ type: 'bid', payload: { coins: 1 } });
  await compare();
  expect((await north.options({ type: 'display' })).options).toHaveLength(3);
  expect([await spectator.actions(), (await spectator.outline()).id]).toEqual([[], 'bazaar']);
});

test('the pages hold no rules and no secret, and are served only on request', async () => {
  const bare = await startHost({ games: [bazaar] });
  expect((await fetch(bare.url)).status).toBe(404);
  await bare.close();
  const { url, store } = await startHost({ games: [bazaar], pages: true });
  const [lobby, table] = await Promise.all(['/', '/table'].map(async (path) => (await fetch(url + path)).text()));
  expect([lobby.includes('"purse"'), table.includes('Fair play checked')]).toEqual([true, true]);
  for (const secret of ['secret-pearl', 'the scales are broken', await store.get('signing-key')]) {
    expect((lobby + table).includes(secret)).toBe(false);
  }
});
