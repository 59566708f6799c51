import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { scratchFolder, until } from './fixture';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program that ends with the test, and waits until its output matches. */
export async function launch(command, args, ready, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const ended = new Promise((resolve) => child.on('close', resolve).on('error', (error) => (output += error.message)));
  ended.then(() => (hasEnded = true));
  const kill = (signal = 'SIGKILL') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => kill());
  await until(() => hasEnded || ready.test(output));
  if (hasEnded) throw new Error(`${command} ended: ${output}`);
  return { kill, signal: (name) => child.kill(name), output: () => output, isRunning: () => !hasEnded };
}

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always'];

/** A Redis of the test's own, on loopback. `restart` starts it again on the same files. */
export async function startRedis(settings = DURABLE, folder = scratchFolder(), port = undefined) {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', '', ...settings];
  const server = await launch('redis-server', args, /Ready to accept connections/);
  return { ...server, url: `redis://127.0.0.1:${port}`, restart: () => startRedis(settings, folder, port) };
}

/** `waygate serve`, under a heap of 256 MB. `restart` starts it again on the same port. */
export async function startServer(module, flags, env = {}, port = 0) {
  const args = [
    '--max-old-space-size=256',
    '--import',
    'tsx',
    'src/cli/main.ts',
    'serve',
    module,
    '--port',
    String(port),
    ...flags,
  ];
  const address = /(http:\/\/127\.0\.0\.1:(\d+))\D/;
  const server = await launch(process.execPath, args, address, env);
  const [, url, taken] = address.exec(server.output());
  return { ...server, url, restart: () => startServer(module, flags, env, taken) };
}
