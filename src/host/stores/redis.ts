import type { Redis } from 'ioredis';
import { mistake, quote, requireKnownKeys } from '../../base/errors';
import { type MatchStore, safeName, TakenOver } from './store';

const OPEN = `return { redis.call('INCR', KEYS[1]), redis.call('LLEN', KEYS[2]) }`;

/** The epoch shuts out a former owner. The length shuts out a write that arrives twice, or after one that failed. */
const APPEND = `
if redis.call('GET', KEYS[1]) ~= ARGV[1] or redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[2]) then return 0 end
if ARGV[3] ~= '' then redis.call('RPUSH', KEYS[2], ARGV[3]) end
return 1`;

/** Without these, Redis answers before a write is on its disk, or drops old keys to make room. */
const SETTINGS = { appendonly: 'yes', appendfsync: 'always', 'maxmemory-policy': 'noeviction' };

const LINES_PER_READ = 500;

/** How a Redis store starts. */
export interface RedisStoreOptions {
  /** False skips the check that Redis loses no write, for a service that hides its settings and promises the same. */
  readonly checkSettings?: boolean;
}

/** Keeps matches in Redis, where any number of processes can share them. */
export function redisStore(url: string, options: RedisStoreOptions = {}): MatchStore {
  requireKnownKeys(options, ['checkSettings'], 'redisStore');
  // The address may hold a password, so no message repeats it.
  if (!/^rediss?:\/\//.test(url)) throw mistake('the address of a Redis starts with redis:// or rediss://.');
  const recordKey = (name: string): string => `waygate:record:${safeName(name)}`;
  const keysOf = (id: string) => [`waygate:epoch:${safeName(id)}`, `waygate:lines:${id}`] as const;
  let redis: Redis;

  return {
    redis: url,
    async connect() {
      redis = new (await import('ioredis')).Redis(url, {
        lazyConnect: true,
        // While Redis is away, calls fail at once. The clients hold their moves and send them again.
        enableOfflineQueue: false,
        maxRetriesPerRequest: 0,
        commandTimeout: 10_000,
        retryStrategy: () => 200,
      });
      let cause: Error | undefined;
      redis.on('error', (error) => {
        cause = error;
      });
      await redis.connect().catch((error) => {
        throw new Error(`waygate: cannot reach Redis: ${(cause ?? error).message}`);
      });
      if (options.checkSettings !== false) await requireDurable(redis);
    },
    async keep(name, text) {
      await redis.set(recordKey(name), text, 'NX').catch(withoutSecrets);
      return (await redis.get(recordKey(name)))!;
    },
    get: async (name) => (await redis.get(recordKey(name))) ?? undefined,
    async open(id) {
      const keys = keysOf(id);
      let [epoch, length] = (await redis.eval(OPEN, 2, ...keys)) as [number, number];
      return {
        async append(text) {
          const expected = text === '' ? length : length++;
          const isWritten = await redis.eval(APPEND, 2, ...keys, epoch, expected, text).catch(withoutSecrets);
          if (!isWritten) throw new TakenOver(id);
        },
        async close() {},
      };
    },
    async *read(id) {
      for (let start = 0; ; start += LINES_PER_READ) {
        const lines = await redis.lrange(keysOf(id)[1], start, start + LINES_PER_READ - 1);
        yield lines.join('');
        if (lines.length < LINES_PER_READ) return;
      }
    },
    close: async () => redis?.disconnect(),
  };
}

async function requireDurable(redis: Redis): Promise<void> {
  const flags = Object.entries(SETTINGS).map(([name, value]) => `--${name} ${value}`);
  for (const [name, wanted] of Object.entries(SETTINGS)) {
    const [, value] = (await redis.config('GET', name).catch(() => [])) as string[];
    if (value === wanted) continue;
    const found = value === undefined ? `does not tell its ${name}` : `has ${name} ${quote(value)}`;
    throw new Error(`waygate: this Redis ${found}, so it may lose moves. Start it with ${flags.join(' ')}.`);
  }
}

/** The error of a command holds its arguments, which must stay out of logs. */
function withoutSecrets({ message }: Error): never {
  throw new Error(`waygate: Redis did not take a write: ${message}`);
}
