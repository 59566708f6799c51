import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import { createHost, fileStore, memoryStore } from 'waygate/host';
import {
  game,
  intercepting,
  playOut,
  rawSeat,
  scratchFolder,
  sit,
  startHost,
  startMatch,
  textOf,
  until,
} from './fixture';
import { counting } from './game';

const COUNT = { type: 'count' };

test('a match starts when every seat has joined, and each viewer has its own view', async () => {
  const { url, store } = await startHost();
  const { id, keys, spectatorKey } = await openMatch(url, { game: 'counting' });
  const north = await sit(url, { id, key: keys.north });
  const spectator = await sit(url, { id, key: spectatorKey });
  expect(north).toMatchObject({ name: 'north', view: null, status: 'waiting', absent: ['south'] });
  expect(await north.act(COUNT)).toMatchObject({ code: 'not_started' });

  const south = await sit(url, { id, key: keys.south });
  await until(() => north.view && spectator.view);
  expect(await south.act(COUNT)).toMatchObject({ code: 'out_of_turn' });
  expect(await spectator.act(COUNT)).toMatchObject({ code: 'spectator' });
  await playOut({ north, south });
  await until(() => spectator.status === 'over');

  const { ok, state } = recheckTranscript(game, await textOf(store, id));
  expect(ok).toBe(true);
  for (const seat of [north, south, spectator]) expect(seat.view).toEqual(game.view(state, seat.name));
  expect(await north.act(COUNT)).toMatchObject({ code: 'game_over' });
});

test('a fizzle is told to its actor alone, and told again if the answer was lost', async () => {
  let hasFailed = false;
  const store = intercepting(memoryStore(), async (text, append) => {
    await append(text);
    if (hasFailed || !text.includes('gamble')) return;
    hasFailed = true;
    throw new Error('disk on fire');
  });
  const { url } = await startHost({ store });
  const { id, keys, north, south } = await startMatch(url);
  const fizzle = { ok: true, fizzled: { code: 'unlucky', message: 'That was not the card.' } };
  expect([await north.act({ type: 'gamble' }), hasFailed]).toEqual([fizzle, true]);
  north.leave();
  const other = await rawSeat(url, id, keys.north);
  expect(await south.act({ type: 'gamble' })).toEqual(fizzle);
  await until(() => other.heard.some(({ delta }) => delta));
  expect(JSON.stringify(other.heard)).not.toMatch(/fizzle|unlucky|gamble/);
});

test('a seat can undo and redo', async () => {
  const { north } = await startMatch((await startHost({ games: [counting({ anyTurn: false })] })).url);
  expect(await north.canUndo()).toBe(false);
  await north.act({ type: 'say', payload: { text: 'oops' } });
  expect([await north.canUndo(), await north.undo(), north.view.vars.said]).toEqual([true, { ok: true }, '']);
  expect([await north.redo(), north.view.vars.said]).toEqual([{ ok: true }, 'oops']);
});

test('text arrives unchanged, lone surrogates and all', async () => {
  const { north, south } = await startMatch((await startHost()).url);
  const text = `\ud800 __proto__ \0 ${'é'.repeat(6000)}`;
  expect(await north.act({ type: 'say', payload: { text } })).toEqual({ ok: true });
  await until(() => south.view.vars.said === text);
});

test('what a seat is sent is the same, byte for byte, whether or not another seat has taken unseen steps', async () => {
  const { url } = await startHost();
  const heardBy = async (scribbles) => {
    const { id, keys } = await openMatch(url, { game: 'counting' });
    const south = await sit(url, { id, key: keys.south });
    const first = await rawSeat(url, id, keys.north);
    await until(() => south.view);
    for (let i = 0; i < scribbles; i++) expect(await south.act({ type: 'scribble' })).toEqual({ ok: true });
    await first.ask({ move: COUNT, request: 1 });
    await first.ask({ move: COUNT, request: 2 });
    const second = await rawSeat(url, id, keys.north);
    await first.closed;
    // The hands differ from match to match.
    return JSON.stringify([first.heard, second.heard], (key, value) => (key === 'containers' ? undefined : value));
  };
  expect(await heardBy(3)).toBe(await heardBy(0));
});

test('a rule that throws answers rule_error, is logged, and stops nothing', async () => {
  const { url, errors } = await startHost();
  const match = await startMatch(url);
  const answer = await match.north.act({ type: 'crash' });
  expect(answer.code).toBe('rule_error');
  expect(JSON.stringify(answer)).not.toContain('butler');
  expect(errors.map(({ message }) => message)).toEqual(['the butler did it']);
  await playOut(match);
});

test('a rule that throws after a look fizzles, and the match resumes and is fair', async () => {
  const store = memoryStore();
  const first = await startHost({ store });
  const { north, south } = await startMatch(first.url);
  const answer = await north.act({ type: 'stumble' });
  expect([answer.fizzled.code, north.view.turn.seat]).toEqual(['rule_error', 'south']);
  expect(JSON.stringify(answer)).not.toContain('tripped');
  await first.close();
  const second = await startHost({ store, port: first.port });
  await playOut({ north: south, south: north });
  expect(await south.verify({ game })).toMatchObject({ ok: true });
  expect([first.errors.map(String), second.errors]).toEqual([[expect.stringContaining('tripped over card')], []]);
});

test("a seat's moves are limited, and the others play on", async () => {
  const { north, south } = await startMatch((await startHost({ limits: { movesPerSeat: 2 } })).url);
  const scribble = async (seat) => (await seat.act({ type: 'scribble' })).code;
  const codes = [await scribble(south), await scribble(south), await scribble(south), await scribble(north)];
  expect(codes).toEqual([undefined, undefined, 'too_many_moves', undefined]);
});

describe('exactly once', () => {
  test('nobody hears of a move, or is judged by it, until it is stored', async () => {
    let release;
    const store = intercepting(memoryStore(), async (text, append) => {
      if (text.includes('"count"') && !release) await new Promise((resolve) => (release = resolve));
      await append(text);
    });
    const { url } = await startHost({ store });
    const { north, south } = await startMatch(url);
    const first = north.act(COUNT);
    await until(() => release);
    const second = south.act(COUNT);
    await startMatch(url);
    expect([north.view.vars.total, south.view.vars.total]).toEqual([0, 0]);
    release();
    expect([await first, await second, south.view.vars.total]).toEqual([{ ok: true }, { ok: true }, 2]);
  });

  test.each(['before', 'after'])('through a store that fails %s each write', async (when) => {
    const failed = new Set();
    const store = intercepting(memoryStore(), async (text, append) => {
      if (failed.has(text)) return append(text);
      failed.add(text);
      if (when === 'after') await append(text);
      throw new Error('disk on fire');
    });
    const { url, errors } = await startHost({ store });
    const match = await startMatch(url);
    expect(await match.north.act({ type: 'scribble' })).toEqual({ ok: true });
    await playOut(match);
    expect(errors).toHaveLength(10);
    expect(match.north.view.seatVars.scribbles).toBe(1);
    expect(recheckTranscript(game, await match.north.transcript())).toMatchObject({ ok: true, steps: 7 });
    for (const seat of [match.north, match.south]) expect(await seat.verify({ game })).toMatchObject({ ok: true });
  });

  test('a request that is sent again gets its answer again, and no other move can take its number', async () => {
    const { url } = await startHost();
    const { id, keys, south } = await startMatch(url);
    const north = await rawSeat(url, id, keys.north);
    const scribble = (request) => north.ask({ move: { type: 'scribble' }, request });
    expect([await scribble(1), await scribble(1), await scribble(2)]).toEqual(Array(3).fill({ ok: true }));
    for (const request of [0, 1, 2, 4]) expect((await north.ask({ move: COUNT, request })).code).toBe('superseded');
    expect(north.heard.filter(({ delta }) => delta)).toHaveLength(2);
    expect(south.view.vars.total).toBe(0);
  });

  test('a second client in a seat replaces the first', async () => {
    const { url } = await startHost();
    const { id, keys, north } = await startMatch(url);
    await north.act({ type: 'scribble' });
    const second = await sit(url, { id, key: keys.north });
    await until(() => north.status === 'closed');
    expect([north.error.code, (await north.act(COUNT)).code]).toEqual(['replaced', 'closed']);
    expect(await second.act(COUNT)).toEqual({ ok: true });
  });
});

describe('a restart', () => {
  test('keeps keys, bytes, moves and the signing key, and the clients come back by themselves', async () => {
    const folder = scratchFolder();
    const first = await startHost({ store: fileStore(folder) });
    const match = await startMatch(first.url);
    const waiting = await openMatch(first.url, { game: 'counting' });
    (await sit(first.url, { id: waiting.id, key: waiting.keys.north })).leave();
    await match.north.act(COUNT);
    await first.close();
    await until(() => match.south.status === 'reconnecting');
    const held = match.south.act(COUNT);

    const second = await startHost({ store: fileStore(folder), port: first.port });
    expect(await held).toEqual({ ok: true });
    await playOut(match);
    expect(await match.south.verify({ game, publicKey: first.publicKey })).toMatchObject({ ok: true });
    expect((await sit(second.url, { id: waiting.id, key: waiting.keys.south })).status).toBe('playing');

    const files = readdirSync(folder).filter((name) => name !== 'locks');
    const stored = files.map((name) => readFileSync(join(folder, name), 'utf8')).join();
    for (const key of [...Object.values(match.keys), match.spectatorKey]) expect(stored).not.toContain(key);
    expect([...first.errors, ...second.errors]).toEqual([]);
  });

  test('starts a match whose header was torn', async () => {
    const folder = scratchFolder();
    const { url } = await startHost({ store: fileStore(folder) });
    const { id, keys } = await openMatch(url, { game: 'counting' });
    writeFileSync(join(folder, `${id}.jsonl`), '{"format":2,"ga');
    await sit(url, { id, key: keys.north });
    expect((await sit(url, { id, key: keys.south })).status).toBe('playing');
  });

  test('lets running matches finish on their version, and gives new ones the newest', async () => {
    const store = memoryStore();
    const first = await startHost({ store });
    const old = await startMatch(first.url);
    await first.close();
    const second = await startHost({ store, port: first.port, games: [game, counting({ version: 2, length: 4 })] });
    const fresh = await startMatch(second.url);
    await Promise.all([playOut(old), playOut(fresh)]);
    expect([old.north.view.vars, fresh.north.view.vars]).toMatchObject([
      { version: 1, total: 6 },
      { version: 2, total: 4 },
    ]);

    await second.close();
    await startHost({ store, port: first.port, games: [game] });
    await until(() => fresh.north.error);
    expect(fresh.north.error).toMatchObject({ code: 'unknown_game', message: expect.stringContaining('version 2') });
  });

  test('with rules that changed under the same version stops that match alone', async () => {
    const store = memoryStore();
    const first = await startHost({ store });
    const { north } = await startMatch(first.url);
    await north.act(COUNT);
    await first.close();
    const second = await startHost({ store, port: first.port, games: [counting({ length: 1 })] });
    await until(() => north.error);
    expect([north.error.code, second.errors[0].cause.code]).toEqual(['rule_error', 'rules_changed']);
    await playOut(await startMatch(second.url));
  });
});

test('an idle match leaves memory, with or without its clients, and comes back', async () => {
  const store = memoryStore();
  const [open, read] = [vi.spyOn(store, 'open'), vi.spyOn(store, 'read')];
  const { url } = await startHost({ store, limits: { idleMs: 200, matches: 1 } });
  const { id, keys, north, south } = await startMatch(url);
  await north.act(COUNT);
  const [opens, reads] = [open.mock.calls.length, read.mock.calls.length];
  const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
  await pause();
  expect(await south.act(COUNT)).toEqual({ ok: true });
  expect([open.mock.calls.length, read.mock.calls.length]).toEqual([opens, reads + 1]);

  north.leave();
  south.leave();
  const other = await openMatch(url, { game: 'counting' });
  const guest = await vi.waitFor(() => sit(url, { id: other.id, key: other.keys.north }), {
    timeout: 60_000,
    interval: 300,
  });
  guest.leave();
  const back = await vi.waitFor(() => sit(url, { id, key: keys.north }), { timeout: 60_000, interval: 300 });
  expect(back.view.vars.total).toBe(2);
});

describe('createHost', () => {
  test('refuses a second host in one process, until the first is closed', async () => {
    const first = await startHost();
    await expect(startHost()).rejects.toThrow('already runs a host');
    await playOut(await startMatch(first.url));
    await first.close();
    await playOut(await startMatch((await startHost()).url));
  });

  test('leaves nothing behind when it cannot listen', async () => {
    const taken = createServer();
    await new Promise((resolve) => taken.listen(0, '127.0.0.1', resolve));
    const folder = scratchFolder();
    await expect(startHost({ store: fileStore(folder), port: taken.address().port })).rejects.toThrow('EADDRINUSE');
    taken.close();
    await startHost({ store: fileStore(folder) });
  });

  test.each([
    [{ games: [] }, 'at least one'],
    [{ games: [game, counting()] }, 'two games are version 1'],
    [{ store: 'matches' }, 'fileStore(folder)'],
    [{ limits: { conections: 1 } }, 'no option "conections"'],
    [{ limits: { connections: 0 } }, 'limits.connections'],
    [{ prot: 1 }, 'no option "prot"'],
  ])('names what is wrong with its options: %#', async (options, message) => {
    await expect(createHost({ games: [game], store: memoryStore(), port: 0, ...options })).rejects.toThrow(message);
  });

  test('a graceful stop answers the move that is being stored', async () => {
    let release;
    const store = intercepting(memoryStore(), async (text, append) => {
      if (text.includes('"count"')) await new Promise((resolve) => (release = resolve));
      await append(text);
    });
    const host = await startHost({ store });
    const { north } = await startMatch(host.url);
    const move = north.act(COUNT);
    await until(() => release);
    const closing = host.close();
    await expect(fetch(`${host.url}/health`)).rejects.toThrow();
    release();
    expect(await move).toEqual({ ok: true });
    await closing;
  });
});
