// Fifty matches are played through real processes while things go wrong. Nothing here depends on how fast that is.
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import { post, rawSeat, scratchFolder, sit, startMatch, until } from './fixture';
import { counting } from './game';
import { startRedis, startServer } from './processes';

const MATCHES = 50;
const LENGTH = 60;
const game = counting({ length: LENGTH });

// All the clients have one address, and play as fast as they can.
const ROOMY = ['opensPerMinute', 'requestsPerMinute', 'messagesPerSecond'].flatMap((name) => [
  '--limit',
  `${name}=Infinity`,
]);
const serve = (flags, limits = ROOMY) => startServer('test/host/game.ts', [...flags, ...limits], { LENGTH });

/**
 * Plays every match to its end, and checks them all. Each of the mishaps comes with moves on their way, and while it
 * lasts the matches go on as far as they can, short of their last move.
 */
async function playThrough(urls, mishaps, { pauseMs = 0 } = {}) {
  const matches = [];
  for (let i = 0; i < MATCHES; i++) matches.push(await startMatch(urls));
  const stretch = Math.floor((LENGTH - 1) / mishaps.length);
  let allowed = 0;

  const play = async (match) => {
    match.acknowledged = 0;
    while (match.acknowledged < LENGTH) {
      if (match.acknowledged >= allowed) await until(() => match.acknowledged < allowed, 200_000);
      const seat = match.acknowledged % 2 ? match.south : match.north;
      // Unlike a second `count`, a second `scribble` would not be refused.
      expect([await seat.act({ type: 'scribble' }), await seat.act({ type: 'count' })]).toEqual([
        { ok: true },
        { ok: true },
      ]);
      match.acknowledged++;
      if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  };
  const direct = async () => {
    for (const mishap of mishaps) {
      const from = allowed;
      allowed += stretch;
      await until(() => matches.some(({ acknowledged }) => acknowledged > from + 1));
      await mishap(() => until(() => matches.every(({ acknowledged }) => acknowledged === allowed)));
    }
    allowed = LENGTH;
  };
  await Promise.all([...matches.map(play), direct()]);

  for (const { north, south } of matches) {
    await until(() => north.status === 'over' && south.status === 'over');
    const { ok, steps, state } = recheckTranscript(game, await north.transcript());
    expect([ok, steps, state.vars.total]).toEqual([true, 2 * LENGTH, LENGTH]);
    for (const seat of [north, south]) {
      expect([seat.view, seat.view.seatVars.scribbles]).toEqual([game.view(state, seat.name), LENGTH / 2]);
      expect(await seat.verify({ game })).toMatchObject({ ok: true });
    }
  }
}

async function twoServers() {
  const redis = await startRedis();
  const servers = await Promise.all([serve(['--redis', redis.url]), serve(['--redis', redis.url])]);
  return { redis, servers, urls: servers.map(({ url }) => url) };
}

/** The addresses of the processes that have rooms. */
async function owners(redis) {
  const client = new Redis(redis.url);
  const rooms = await client.hvals('roomcaches').finally(() => client.disconnect());
  return new Set(rooms.map((room) => `http://${JSON.parse(room).publicAddress}`));
}

test('the one server is killed, stopped gently and killed again', async () => {
  let server = await serve(['--data', scratchFolder()]);
  const restart = (signal, code) => async (caughtUp) => {
    expect(await server.kill(signal)).toBe(code);
    server = await server.restart();
    await caughtUp();
  };
  await playThrough([server.url], [restart('SIGKILL', null), restart('SIGTERM', 0), restart('SIGKILL', null)]);
});

test('one of two servers is killed, and then the other', async () => {
  const { redis, servers, urls } = await twoServers();
  const kill = (index) => async (caughtUp) => {
    expect(await owners(redis)).toContain(urls[index]);
    await servers[index].kill();
    await caughtUp();
    servers[index] = await servers[index].restart();
  };
  await playThrough(urls, [kill(0), kill(1)]);
});

test('one of two servers is frozen, and wakes as a stale owner', async () => {
  const { redis, servers, urls } = await twoServers();
  const [frozen, other] = servers;
  // These sockets know no better than to stay, so that the server wakes with a move in hand, and with an idle match.
  const stay = async () => {
    const { id, keys } = await openMatch(frozen.url, { game: 'counting' });
    (await sit(frozen.url, { id, key: keys.south })).leave();
    return { id, keys, raw: await rawSeat(frozen.url, id, keys.north) };
  };
  const [busy, idle] = [await stay(), await stay()];
  const takeOver = async ({ id, keys }) => {
    const north = await sit(other.url, { id, key: keys.north });
    expect(await north.act({ type: 'count' })).toEqual({ ok: true });
    return north;
  };

  const freeze = async (caughtUp) => {
    expect(await owners(redis)).toContain(frozen.url);
    frozen.signal('SIGSTOP');
    busy.raw.send({ id: 1, request: 1, move: { type: 'scribble' } });
    const [north] = await Promise.all([takeOver(busy), takeOver(idle), caughtUp()]);
    frozen.signal('SIGCONT');
    await Promise.all([busy.raw.closed, idle.raw.closed]);
    expect(busy.raw.heard.filter(({ answer }) => answer)).toEqual([]);
    north.leave();
    const { view } = await sit(frozen.url, { id: busy.id, key: busy.keys.north });
    expect([view.vars.total, view.seatVars.scribbles]).toEqual([1, 0]);
  };
  await playThrough(urls, [freeze, (caughtUp) => caughtUp()]);
  expect(servers.map((server) => server.isRunning())).toEqual([true, true]);
});

test('Redis is killed, and later refuses writes for a while', async () => {
  let { redis, servers, urls } = await twoServers();
  const health = async () => (await fetch(`${urls[0]}/health`)).status;
  const kill = async (caughtUp) => {
    await redis.kill();
    await until(async () => (await health()) === 503);
    redis = await redis.restart();
    await caughtUp();
    // The matches may all have gone on at the other server, before this one found Redis again.
    await expect.poll(health).toBe(200);
  };
  const fill = async (caughtUp) => {
    const client = new Redis(redis.url);
    await client.config('SET', 'maxmemory', '1');
    // Long enough for every room to have closed, and for its clients to have tried again.
    await until(() =>
      servers.every((server) => !server.isRunning() || server.output().split('OOM').length > 4 * MATCHES),
    );
    expect(servers.filter((server) => !server.isRunning()).map((server) => server.output().slice(-500))).toEqual([]);
    await client.config('SET', 'maxmemory', '0').finally(() => client.disconnect());
    await caughtUp();
  };
  await playThrough(urls, [kill, fill]);
  expect(servers.some((server) => server.output().includes('scribble'))).toBe(false);
  expect(servers.map((server) => server.isRunning())).toEqual([true, true]);
});

test('clients that misbehave harm no other match', async () => {
  const server = await serve(['--data', scratchFolder()], ROOMY.slice(0, 4));
  const { url } = server;
  const target = await startMatch(url);
  const other = await openMatch(url, { game: 'counting' });
  const watch = () => rawSeat(url, target.id, target.spectatorKey);

  const badKeys = async () => {
    for (const key of ['guess', other.keys.north]) {
      for (const id of [target.id, '../signing-key'])
        expect((await post(`${url}/join`, { id, key })).code).toBe('wrong_key');
    }
    const forged = await (await watch()).ask({ request: 1, seat: 'north', move: { type: 'count', seat: 'north' } });
    expect(forged.code).toBe('spectator');
  };
  const badFrames = async () => {
    for (const frame of [
      Buffer.from([13, 0xdb, 255, 255, 255, 255]),
      Buffer.from('\x11\0{'),
      Buffer.alloc(20_000_000),
    ]) {
      const { socket, closed } = await watch();
      socket.send(frame);
      await closed;
    }
  };
  const floods = async () => {
    for (let i = 0; i < 10; i++) {
      const { send, socket, closed } = await watch();
      for (let id = 0; id < 5000; id++)
        i % 2 ? socket.ping() : send({ id, question: 'outline', draft: 'x'.repeat(2000) });
      await closed;
    }
  };
  const deafness = async () => {
    const deaf = await Promise.all(Array.from({ length: 20 }, watch));
    for (const { socket } of deaf) socket.pause();
    for (let i = 0; i < 40; i++)
      await target.north.act({ type: 'say', payload: { text: String(i % 10), times: 500_000 } });
    for (const { socket } of deaf) socket.resume();
    await Promise.all(deaf.map(({ closed }) => closed));
  };
  const mishaps = [badKeys, badFrames, floods, deafness].map(
    (mishap) => (caughtUp) => Promise.all([mishap(), caughtUp()]),
  );
  await playThrough([url], mishaps, { pauseMs: 40 });
  expect([server.isRunning(), target.north.status, server.output().includes('failure')]).toEqual([
    true,
    'playing',
    false,
  ]);
});
