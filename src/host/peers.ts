import { isObject } from '../base/json';

const SOCKETS = '@colyseus/core@0.16 @colyseus/ws-transport@0.16';
const REDIS = '@colyseus/redis-presence@0.16 @colyseus/redis-driver@0.16 ioredis@5';

/** How long another process may take to answer before its matches are taken over. A wrong guess loses no move. */
const PATIENCE_MS = 500;

/** Loads the optional peers. If one is missing, the error holds the line that installs them all. */
export async function loadPeers(withRedis: boolean) {
  // Colyseus reads this as it loads.
  process.env.COLYSEUS_PRESENCE_SHORT_TIMEOUT ??= String(PATIENCE_MS);
  try {
    return {
      core: await import('@colyseus/core'),
      transport: await import('@colyseus/ws-transport'),
      redis: withRedis && {
        ...(await import('@colyseus/redis-presence')),
        ...(await import('@colyseus/redis-driver')),
        Redis: (await import('ioredis')).Redis,
      },
    };
  } catch (cause) {
    if (!isObject(cause) || !String(cause.code).endsWith('MODULE_NOT_FOUND')) throw cause;
    const line = `npm install ${SOCKETS}${withRedis ? ` ${REDIS}` : ''}`;
    throw new Error(`waygate: hosting needs packages that are not installed. Run: ${line}`, { cause });
  }
}

export type Peers = Awaited<ReturnType<typeof loadPeers>>;
