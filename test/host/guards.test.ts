import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { joinMatch, openMatch } from 'waygate/client';
import { memoryStore } from 'waygate/host';
import { playOut, post, rawSeat, sit, startHost, startMatch, until } from './fixture';

const codeOf = (promise) =>
  promise.then(
    () => 'no error',
    (error) => error.code,
  );

describe('keys', () => {
  test("a wrong key, another match's key and a match that does not exist get one answer", async () => {
    const { url, store } = await startHost();
    const [one, other] = [await openMatch(url, { game: 'counting' }), await openMatch(url, { game: 'counting' })];
    const get = vi.spyOn(store, 'get');
    const ids = [one.id, 'f'.repeat(24), '../signing-key', 'signing-key', `${one.id}/..`, [one.id], null];
    const answers = new Set();
    for (const route of ['join', 'transcript', 'viewing']) {
      for (const id of ids) {
        for (const key of ['guess', other.keys.north, undefined, {}]) {
          answers.add(JSON.stringify(await post(`${url}/${route}`, { id, key, client: 'test' })));
        }
      }
    }
    expect([...answers].map((text) => JSON.parse(text))).toMatchObject([{ status: 403, code: 'wrong_key' }]);
    expect(new Set(get.mock.calls.flat())).toEqual(new Set([`${one.id}.ticket`, `${'f'.repeat(24)}.ticket`]));
  });

  test('the seat comes from the key, whatever a message says', async () => {
    const { url } = await startHost();
    const { id, keys, north } = await startMatch(url);
    const south = await rawSeat(url, id, keys.south);
    const answer = await south.ask({ move: { type: 'count', seat: 'north' }, seat: 'north', request: 1 });
    expect([answer.code, north.view.vars.total]).toEqual(['out_of_turn', 0]);
    expect((await post(`${url}/join`, { id, key: keys.south, seat: 'north', client: '' })).seat).toBe('south');
  });

  test("Colyseus's own routes are shut", async () => {
    const { url } = await startHost();
    for (const method of ['create', 'joinOrCreate', 'joinById']) {
      expect((await post(`${url}/matchmake/${method}/waygate`, {})).status).toBe(404);
    }
  });

  test('the transcript goes only to a seat, and only at the end', async () => {
    const { url } = await startHost();
    const match = await startMatch(url);
    const spectator = await sit(url, { id: match.id, key: match.spectatorKey });
    expect([await codeOf(match.north.transcript()), await codeOf(match.north.verify())]).toEqual([
      'not_over',
      'not_over',
    ]);
    await playOut(match);
    expect(await codeOf(spectator.transcript())).toBe('spectator');
    expect(await match.north.transcript()).toContain('"seed"');
  });

  test('authenticate is asked at each opening and join, and only true lets a visitor in', async () => {
    const authenticate = vi.fn(async ({ token, seat = 'north' }) => (token === 'truthy' ? 1 : token === seat));
    const host = await startHost({ authenticate });
    const { url } = host;
    for (const token of [undefined, 'truthy']) {
      expect(await codeOf(openMatch(url, { game: 'counting', token }))).toBe('not_allowed');
    }
    const { id, keys } = await openMatch(url, { game: 'counting', token: 'north' });
    expect(await codeOf(joinMatch(url, { id, key: keys.south, token: 'north' }))).toBe('not_allowed');
    await sit(url, { id, key: keys.south, token: async () => 'south' });
    const visitor = { wants: 'join', game: 'counting', id, seat: 'south', address: '127.0.0.1' };
    expect(authenticate).toHaveBeenLastCalledWith(expect.objectContaining(visitor));
    expect(Object.keys((await host.open({ game: 'counting' })).keys)).toEqual(['north', 'south']);
  });

  test("another site's page is refused, unless it is among the origins", async () => {
    const { url } = await startHost({ origins: ['https://friend.example'] });
    const from = async (origin) => (await post(`${url}/open`, { game: 'counting' }, { origin })).code;
    expect([await from(url), await from('https://friend.example')]).toEqual([undefined, undefined]);
    expect([await from('https://other.example'), await from('null')]).toEqual(['wrong_origin', 'wrong_origin']);
  });
});

describe('bad input', () => {
  test.each([
    [{ game: 'chess' }, 'unknown_game'],
    [{ game: 'counting', bots: ['west'] }, 'invalid_request'],
    [{ game: 'counting', bots: 'north' }, 'invalid_request'],
    [{ game: 'counting', clock: { seconds: 0 } }, 'invalid_request'],
    [{ game: 'counting', clock: 30 }, 'invalid_request'],
    [{ game: 'counting', seed: 'mine' }, 'invalid_request'],
    ['{"game":', 'invalid_request'],
    ['[]', 'invalid_request'],
    [{ game: 'counting', options: 'x'.repeat(20_000) }, 'too_large'],
  ])('to /open is refused: %#', async (body, code) => {
    const { url, errors } = await startHost();
    expect((await post(`${url}/open`, body)).code).toBe(code);
    expect(errors).toEqual([]);
  });

  test('a malformed or oversized frame closes its own socket, and harms nothing else', async () => {
    const { url, errors } = await startHost();
    const match = await startMatch(url);
    const texts = ['', '{', 'null', '[]', '{"id":1}', '{"id":1,"move":{}}', '{"bytes":"1"}', '['.repeat(10_000)];
    const frames = [[], [10], [12], [13, 0xdb, 255, 255, 255, 255], [17], [255]].map((bytes) => Buffer.from(bytes));
    for (const frame of [...frames, ...texts.map((text) => Buffer.from(`\x11\0${text}`))]) {
      const raw = await rawSeat(url, match.id, match.spectatorKey);
      raw.socket.send(frame);
      await raw.closed;
      expect(raw.heard.at(-1).bye.code).toBe('malformed');
    }
    const raw = await rawSeat(url, match.id, match.spectatorKey);
    raw.sendText(' '.repeat(16_385));
    expect(await raw.closed).toBe(1009);
    await playOut(match);
    expect(errors).toEqual([]);
  });

  test('any move and any question gets an answer', async () => {
    const { url, errors } = await startHost({ limits: { messagesPerSecond: Infinity } });
    const { id, keys } = await startMatch(url);
    const north = await rawSeat(url, id, keys.north);
    const type = fc.oneof(fc.constantFrom('say', '__proto__', 'constructor'), fc.jsonValue());
    const draft = fc.record({ type, payload: fc.jsonValue() }, { requiredKeys: [] });
    const question = fc.constantFrom('options', 'preview', 'actions', 'outline', 'constructor', '__proto__', '');
    const message = fc.oneof(
      fc.record({ move: draft, request: fc.constant(1) }),
      fc.record({ question, draft: fc.oneof(draft, fc.jsonValue()) }),
    );
    await fc.assert(fc.asyncProperty(message, async (sent) => typeof (await north.ask(sent)).ok === 'boolean'));
    expect(errors).toEqual([]);
  });

  test('the client refuses what is too large or is not JSON, and stays connected', async () => {
    const { north } = await startMatch((await startHost()).url);
    expect((await north.act({ type: 'say', payload: { text: 'é'.repeat(9000) } })).code).toBe('too_large');
    expect((await north.act({ type: 'say', payload: { text: '', times: NaN } })).code).toBe('invalid_payload');
    expect(await north.act({ type: 'count' })).toEqual({ ok: true });
  });
});

describe('limits', () => {
  test('messages past the rate are refused, and a flood is cut off', async () => {
    const { url } = await startHost({ limits: { messagesPerSecond: 10 } });
    const match = await startMatch(url);
    const raw = await rawSeat(url, match.id, match.spectatorKey);
    for (let id = 1; id <= 1000; id++) raw.send({ id, question: 'canUndo' });
    await raw.closed;
    expect(raw.heard.some(({ answer }) => answer?.code === 'rate_limited')).toBe(true);
    expect(raw.heard.at(-1).bye.code).toBe('rate_limited');
    expect(raw.heard.length).toBeLessThan(50);
    await playOut(match);
  });

  test('a client that stops reading is dropped', async () => {
    const { url } = await startHost({ limits: { spectators: 1, messagesPerSecond: Infinity } });
    const { id, spectatorKey, north } = await startMatch(url);
    (await rawSeat(url, id, spectatorKey)).socket.pause();
    const watch = () => codeOf(sit(url, { id, key: spectatorKey }));
    expect(await watch()).toBe('too_many_connections');
    // The system's own buffers take some megabytes first.
    for (let i = 0; i < 40; i++) await north.act({ type: 'say', payload: { text: String(i % 10), times: 400_000 } });
    expect(await watch()).toBe('no error');
  });

  test.each([
    [{ connections: 2 }, 'host_full'],
    [{ matches: 1 }, 'host_full'],
    [{ connectionsPerAddress: 2 }, 'too_many_connections'],
    [{ requestsPerMinute: 4 }, 'rate_limited'],
    [{ opensPerMinute: 1 }, 'rate_limited'],
  ])('past %j, the answer is %s, and the running match goes on', async (limits, code) => {
    const { url } = await startHost({ limits });
    const match = await startMatch(url);
    expect(await codeOf(startMatch(url))).toBe(code);
    await playOut(match);
  });

  test('X-Forwarded-For counts only behind a trusted proxy', async () => {
    for (const [trustProxy, code] of [
      [false, 'rate_limited'],
      [true, undefined],
    ]) {
      const host = await startHost({ trustProxy, limits: { opensPerMinute: 1 } });
      const open = (from) => post(`${host.url}/open`, { game: 'counting' }, { 'x-forwarded-for': from });
      await open('192.0.2.1');
      expect((await open('192.0.2.1, 192.0.2.2')).code).toBe(code);
      await host.close();
    }
  });
});

test('/health says whether the store answers', async () => {
  const store = memoryStore();
  const { url, errors } = await startHost({ store });
  expect((await fetch(`${url}/health`)).status).toBe(200);
  vi.spyOn(store, 'get').mockRejectedValue(new Error('disk on fire'));
  const response = await fetch(`${url}/health`);
  expect([response.status, (await response.json()).code]).toEqual([503, 'unavailable']);
  await until(() => errors.length === 1);
});
