import { Redis } from 'ioredis';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { redisStore, TakenOver } from 'waygate/host';
import { playOut, startHost, startMatch, textOf } from './fixture';
import { startRedis } from './processes';
import { storeContract } from './store-contract';

async function connect(url, options) {
  const store = redisStore(url, options);
  onTestFinished(() => store.close());
  await store.connect();
  return store;
}

describe('redisStore', () => {
  let redis;
  beforeEach(async () => {
    redis = await startRedis();
  });
  storeContract(() => () => redisStore(redis.url));

  test("one process shuts out another's log", async () => {
    const [one, other] = [await connect(redis.url), await connect(redis.url)];
    const former = await one.open('match');
    await (await other.open('match')).append('new\n');
    for (const text of ['stale\n', 'stale again\n']) await expect(former.append(text)).rejects.toThrow(TakenOver);
    expect(await textOf(one, 'match')).toBe('new\n');
  });

  test('an owner writes nothing after Redis has lost a line', async () => {
    const log = await (await connect(redis.url)).open('match');
    await log.append('one\n');
    const client = new Redis(redis.url);
    await client.rpop('waygate:lines:match').finally(() => client.disconnect());
    await expect(log.append('two\n')).rejects.toThrow(TakenOver);
  });

  test('a host on it closes cleanly, and lets another start', async () => {
    const first = await startHost({ store: redisStore(redis.url) });
    const match = await startMatch(first.url);
    await first.close();
    const second = await startHost({ store: redisStore(redis.url), port: first.port });
    await playOut(match);
    expect([second.publicKey, first.errors, second.errors]).toEqual([first.publicKey, [], []]);
  });
});

test.each([
  [[], 'has appendonly "no"'],
  [['--appendonly', 'yes'], 'has appendfsync "everysec"'],
  [['--appendonly', 'yes', '--appendfsync', 'always', '--maxmemory-policy', 'allkeys-lru'], 'has maxmemory-policy'],
  [['--rename-command', 'CONFIG', ''], 'does not tell its appendonly'],
])('a Redis started with %j is refused', async (settings, message) => {
  const { url } = await startRedis(settings);
  await expect(startHost({ store: redisStore(url) })).rejects.toThrow(message);
  await connect(url, { checkSettings: false });
});

test('a Redis that has stopped is named as the cause', async () => {
  const redis = await startRedis();
  await redis.kill();
  await expect(startHost({ store: redisStore(redis.url) })).rejects.toThrow(/cannot reach Redis.*ECONNREFUSED/);
});
