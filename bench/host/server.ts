// A server to measure: server.ts <ours | theirs> <memory | a folder | a Redis URL> [idleMs]
// It prints its address, and then its readings for each line that it is sent. It ends with its input.
import { subscribe } from 'node:diagnostics_channel';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { createHost, fileStore, memoryStore, redisStore } from '../../dist/host.js';
import { ours, theirs } from './games';

const [side, storage, idleMs = '60000'] = process.argv.slice(2) as [string, string, string?];

async function startOurs(): Promise<string> {
  const store =
    storage === 'memory' ? memoryStore() : storage.startsWith('redis:') ? redisStore(storage) : fileStore(storage);
  const unlimited = ['messagesPerSecond', 'connectionsPerAddress', 'requestsPerMinute', 'opensPerMinute'];
  const limits = { ...Object.fromEntries(unlimited.map((name) => [name, Infinity])), idleMs: Number(idleMs) };
  return (await createHost({ games: [ours], store, port: 0, limits })).url;
}

async function startTheirs(): Promise<string> {
  const { Server, FlatFile } = createRequire(import.meta.url)('boardgame.io/server');
  const db = storage === 'memory' ? undefined : new FlatFile({ dir: storage });
  const { appServer } = await Server({ games: [theirs], db, origins: [] }).run({
    port: { port: 0, host: '127.0.0.1' },
  });
  return `http://${appServer.address().address}:${appServer.address().port}`;
}

const open = new Set<Socket>();
let closedBytes = 0;
const bytesOf = (socket: Socket): number => socket.bytesRead + socket.bytesWritten;
subscribe('net.server.socket', (message) => {
  const { socket } = message as { socket: Socket };
  open.add(socket);
  socket.on('close', () => {
    open.delete(socket);
    closedBytes += bytesOf(socket);
  });
});

console.log(JSON.stringify(await (side === 'ours' ? startOurs() : startTheirs())));
for await (const line of createInterface(process.stdin)) {
  // Some garbage outlives one collection.
  if (line === 'collect') for (let i = 0; i < 3; i++) globalThis.gc!();
  const { user, system } = process.cpuUsage();
  const { heapUsed, external } = process.memoryUsage();
  const bytes = [...open].reduce((sum, socket) => sum + bytesOf(socket), closedBytes);
  console.log(JSON.stringify({ cpu: user + system, bytes, memory: heapUsed + external }));
}
process.exit();
