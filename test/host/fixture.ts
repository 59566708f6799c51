import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { joinMatch, openMatch } from 'waygate/client';
import { createHost, memoryStore } from 'waygate/host';
import { WebSocket } from 'ws';
import { counting } from './game';

export const game = counting();

export const until = (condition, timeout = 120_000) => vi.waitUntil(condition, { timeout, interval: 5 });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'waygate-host-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A host on loopback that ends with the test. `errors` has what it logged. */
export async function startHost(options = {}) {
  const errors = [];
  const store = memoryStore();
  const host = await createHost({ games: [game], store, port: 0, onError: (error) => errors.push(error), ...options });
  onTestFinished(() => host.close());
  return { ...host, store, errors, port: Number(new URL(host.url).port) };
}

export async function sit(url, options) {
  const seat = await joinMatch(url, options);
  onTestFinished(() => seat.leave());
  return seat;
}

/** A match that has started, with a client in each seat. */
export async function startMatch(url, request = {}, joining = {}) {
  const opened = await openMatch(url, { game: 'counting', ...request });
  const { id, keys } = opened;
  const [north, south] = await Promise.all(
    ['north', 'south'].map((seat) => sit(url, { id, key: keys[seat], ...joining })),
  );
  await until(() => north.view && south.view);
  return { ...opened, north, south };
}

export async function playOut({ north, south }) {
  for (
    let total = Math.max(north.view.vars.total, south.view.vars.total);
    !north.view.outcome && !south.view.outcome;
    total++
  ) {
    expect(await [north, south][total % 2].act({ type: 'count' })).toEqual({ ok: true });
  }
  await until(() => north.status === 'over' && south.status === 'over');
}

export async function textOf(store, id) {
  let text = '';
  for await (const chunk of store.read(id)) text += chunk;
  return text;
}

/** A store whose appends go through `intercept(text, append)`. */
export function intercepting(store, intercept) {
  return {
    ...store,
    async open(id) {
      const log = await store.open(id);
      return { ...log, append: (text) => (text === '' ? log.append('') : intercept(text, log.append)) };
    },
  };
}

export function webStorage() {
  const items = new Map();
  return { getItem: (name) => items.get(name) ?? null, setItem: (name, text) => void items.set(name, text) };
}

export async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: 'POST',
    body: typeof body === 'string' ? body : JSON.stringify(body),
    headers,
  });
  return { status: response.status, ...(await response.json()) };
}

/** A bare socket to a match, greeted, on which a test may send what the real client never would. */
export async function rawSeat(url, id, key) {
  const { room, sessionId } = (await post(`${url}/join`, { id, key, client: 'raw' })).reservation;
  const origin = room.publicAddress ? `ws://${room.publicAddress}` : url.replace('http', 'ws');
  const socket = new WebSocket(`${origin}/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
  onTestFinished(() => socket.terminate());
  const closed = new Promise((resolve) => socket.on('close', resolve).on('error', () => {}));
  await once(socket, 'message');
  const heard = [];
  socket.on('message', (frame) => heard.push(JSON.parse(frame.subarray(2).toString())));
  const sendText = (text) => socket.send(Buffer.from(`\x11\0${text}`));
  const send = (message) => sendText(JSON.stringify(message));
  socket.send(Buffer.from([10]));
  send({ bytes: '0'.repeat(64) });
  await until(() => heard.length > 0);
  let lastId = 0;
  const ask = async (message) => {
    const id = ++lastId;
    send({ id, ...message });
    return (await until(() => heard.find((other) => other.id === id))).answer;
  };
  return { socket, heard, closed, send, sendText, ask };
}
