import type { Server as HttpServer } from 'node:http';
import type { Redis } from 'ioredis';
import { HostError } from '../client/http';
import { type Guest, PREFIX_BYTES } from './connection';
import type { Peers } from './peers';
import { DIRECTORY, matchRoom } from './room';
import { UNAVAILABLE } from './steward';
import type { Venue } from './venue';

const ROOM = 'waygate';

/** How long a stop waits for a store or a Redis that does not answer. */
const STOP_MS = 5000;

/** A host's part in Colyseus. */
export interface Switchboard {
  listen(port: number, hostname: string): Promise<void>;
  /** A pass to the room of the guest's match, in whichever process has it. */
  reserve(guest: Guest): Promise<unknown>;
  /** Lets each match finish what it is storing, and sends its clients away. */
  close(): Promise<void>;
}

/** `address` is where clients reach this very process, which matters only when there are several. */
export function createSwitchboard(peers: Peers, venue: Venue, http: HttpServer, address: () => string): Switchboard {
  const { matchMaker, Server } = peers.core;
  const { redis, ...shared } = shareThrough(peers, venue);
  const maxPayload = venue.limits.messageBytes + PREFIX_BYTES;
  const transport = new peers.transport.WebSocketTransport({ server: http, maxPayload, pingInterval: 15_000 });
  // What Colyseus logs is what clients did wrong, which they could fill a disk with.
  const logger = { debug() {}, info() {}, trace() {}, warn() {}, error() {} };
  // A new room is made here. Colyseus's own choice goes by counts that are a second old, and may be a dead process.
  const selectProcessIdToCreateRoom = async () => matchMaker.processId;
  const server = new Server({
    transport,
    ...shared,
    logger,
    selectProcessIdToCreateRoom,
    greet: false,
    gracefullyShutdown: false,
  });
  server.define(
    ROOM,
    matchRoom(peers, venue, () => (venue.store.redis === undefined ? undefined : address())),
  );
  // Colyseus's own routes read a body of any size, and let anyone make rooms.
  http.removeAllListeners('request');

  /** The rooms that are being looked for, so that seats who come together are sent to the same one. */
  const searches = new Map<string, ReturnType<typeof findRoom>>();

  async function findRoom(match: string) {
    const roomId = await matchMaker.presence.hget(DIRECTORY, match);
    const known = roomId ? await matchMaker.getRoomById(roomId) : undefined;
    if (known) return known;
    const room = await matchMaker.createRoom(ROOM, { match });
    await matchMaker.presence.hset(DIRECTORY, match, room.roomId);
    return room;
  }

  async function reserve(guest: Guest, mayRetry = true): Promise<unknown> {
    if (redis.some(({ status }) => status !== 'ready')) throw new HostError(UNAVAILABLE);
    const { match } = guest;
    if (!searches.has(match))
      searches.set(
        match,
        findRoom(match).finally(() => searches.delete(match)),
      );
    const room = await searches.get(match)!;
    try {
      const { sessionId } = await matchMaker.reserveSeatFor(room, guest);
      // A listing also counts the room's clients.
      const { name, roomId, processId, publicAddress } = room;
      return { sessionId, room: { name, roomId, processId, publicAddress } };
    } catch {
      // Its process is dead or frozen, or the room is closing. A new room will take the match over.
      await (await matchMaker.getRoomById(room.roomId))?.remove();
      if (mayRetry) return reserve(guest, false);
      throw new HostError(UNAVAILABLE);
    }
  }

  return {
    listen: (port, hostname) => server.listen(port, hostname) as Promise<void>,
    reserve,
    async close() {
      let timer: NodeJS.Timeout | undefined;
      await new Promise((resolve) => {
        timer = setTimeout(resolve, STOP_MS);
        matchMaker.gracefullyShutdown().then(resolve, resolve);
      });
      clearTimeout(timer);
      transport.shutdown();
      await Promise.all(redis.map((client) => (client.status === 'ready' ? client.quit() : client.disconnect())));
    },
  };
}

function shareThrough(peers: Peers, { store, report }: Venue) {
  if (!peers.redis) return { redis: [] };
  const { Redis, RedisPresence, RedisDriver } = peers.redis;
  const { options: address } = new Redis(store.redis!, { lazyConnect: true });
  // While Redis is away, Colyseus's commands wait for it, so that no subscription is lost.
  const options = { ...address, lazyConnect: false, maxRetriesPerRequest: null, retryStrategy: () => 200 };
  const presence = new RedisPresence(options);
  const driver = new RedisDriver(options);
  const redis = Object.values({ ...presence, ...driver }).filter((field): field is Redis => field instanceof Redis);
  for (const client of redis) {
    // Colyseus awaits few of its commands, so one that Redis refused would end the process. All it keeps there are hints.
    const send = client.sendCommand.bind(client);
    client.sendCommand = (...command) => (send(...command) as Promise<unknown>).catch(() => null);
    client.on('error', () => {});
  }
  redis[0]!.on('ready', () => redis[0]!.once('reconnecting', () => report(new Error('waygate: Redis has gone away.'))));
  return { redis, presence, driver };
}
