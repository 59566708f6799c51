// An authoritative server for one match: tsx examples/server/server.ts <transcript file> [port]
// It prints one address per seat. Whoever holds an address plays that seat.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { createMatch, resumeMatch } from 'waygate';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { game } from '../cards';

const [file = 'match.jsonl', port = '0'] = process.argv.slice(2);

// Each line is on disk before any seat hears of its step. The file holds every secret, so only its owner may read it.
const options = { keepLines: false, onLine: (line: string) => appendFileSync(file, line, { flush: true }) };
appendFileSync(file, '', { mode: 0o600 });
const saved = readFileSync(file, 'utf8');
const match = saved === '' ? createMatch(game, options) : resumeMatch(game, saved, options);
for (const warning of match.warnings) console.error(warning);

const seats = new Map(game.seats.map((seat) => [`/${randomUUID()}`, seat]));
const request = z.object({ type: z.string(), payload: z.unknown().optional() });
const server = new WebSocketServer({ host: '127.0.0.1', port: Number(port), maxPayload: 64 * 1024 });

server.on('listening', () => {
  const origin = `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
  console.log(JSON.stringify(Object.fromEntries([...seats].map(([path, seat]) => [seat, origin + path]))));
});

server.on('connection', (socket, { url = '' }) => {
  socket.on('error', () => socket.terminate());
  const seat = seats.get(url);
  if (seat === undefined) return socket.close(1008, 'There is no such seat.');

  const send = (message: object): void => socket.send(JSON.stringify(message));
  const { view, sequence, unsubscribe } = match.subscribe(seat, (delta) => send({ delta }));
  send({ view, sequence });
  socket.on('close', unsubscribe);

  socket.on('message', (data) => {
    const asked = parse(String(data));
    // The seat comes from the connection, never from the message. The game checks the rest.
    const result = match.dispatch({ ...asked, seat } as Parameters<typeof match.dispatch>[0]);
    if (!result.ok) send({ refused: result });
  });
});

function parse(text: string): z.infer<typeof request> | undefined {
  try {
    return request.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
