import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { applyDelta, recheckTranscript } from 'waygate';
import WebSocket from 'ws';
import { game } from '../../examples/cards';

async function start(file) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'examples/server/server.ts', file]);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const addresses = JSON.parse(line);
  const kill = () => child.kill('SIGKILL') && once(child, 'exit');
  return { addresses, north: await connect(addresses.north), south: await connect(addresses.south), kill };
}

async function connect(address) {
  const socket = new WebSocket(address);
  const inbox = on(socket, 'message');
  const client = {
    view: undefined as any,
    sequence: 0,
    heard: '',
    send: (message) => socket.send(typeof message === 'string' ? message : JSON.stringify(message)),
    async next() {
      const text = String((await inbox.next()).value[0]);
      const message = JSON.parse(text);
      client.heard += text;
      if (message.view) Object.assign(client, message);
      if (message.delta) {
        expect(message.delta.sequence).toBe(++client.sequence);
        client.view = applyDelta(client.view, message.delta);
      }
      return message;
    },
  };
  await client.next();
  return client;
}

test('a server sends each seat its deltas, and resumes after it is killed in mid-game', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'waygate-server-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'match.jsonl');

  const first = await start(file);
  first.north.send({ type: 'draw' });
  await Promise.all([first.north.next(), first.south.next()]);
  const [id] = first.north.view.containers.north.order;
  expect(first.south.view.containers.north.count).toBe(1);
  expect(first.south.heard).not.toContain(id);

  first.south.send({ type: 'discard', seat: 'north', payload: { id } });
  expect((await first.south.next()).refused.code).toBe('out_of_turn');
  first.south.send('{ not json');
  expect((await first.south.next()).refused.code).toBe('unknown_action');
  const [code] = await once(new WebSocket(`${first.addresses.north}x`), 'close');
  expect(code).toBe(1008);

  await first.kill();
  appendFileSync(file, '{"action":{"seat":"nor');

  const second = await start(file);
  expect([second.north.view, second.south.view]).toEqual([first.north.view, first.south.view]);
  second.north.send({ type: 'discard', payload: { id } });
  await second.south.next();
  expect(second.south.view.containers.discard.order).toEqual([id]);
  await second.kill();

  const verdict: any = recheckTranscript(game, readFileSync(file, 'utf8'));
  expect(verdict).toMatchObject({ code: 'unclosed', steps: 2 });
  expect(game.view(verdict.state, 'south')).toEqual(second.south.view);
});
