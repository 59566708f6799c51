import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { duration, heading, report } from './harness';
import { MOVES } from './host/games';
import { ourPlayers, type Players, theirPlayers } from './host/players';

const MATCHES = 20;
const ROUNDS = 3;

const scratch = mkdtempSync(join(tmpdir(), 'waygate-bench-'));
const children: ChildProcess[] = [];
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(scratch, { recursive: true, force: true });
});

/** Starts a program, and gives a way to wait for the next line of its output that matches. */
function launch(command: string, args: string[]) {
  const child = spawn(command, args, {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  children.push(child);
  const next = async (pattern: RegExp): Promise<string> => {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${command} ${args.join(' ')} has ended.`);
    return pattern.test(value) ? value : next(pattern);
  };
  return { child, next };
}

async function startServer(side: 'ours' | 'theirs', ...args: string[]) {
  const file = fileURLToPath(new URL('host/server.ts', import.meta.url));
  const { child, next } = launch(process.execPath, ['--expose-gc', '--import', 'tsx', file, side, ...args]);
  const url: string = JSON.parse(await next(/^"http/));
  const read = async (line = ''): Promise<{ cpu: number; bytes: number; memory: number }> => {
    child.stdin.write(`${line}\n`);
    return JSON.parse(await next(/^\{/));
  };
  return {
    url,
    read,
    players: () => (side === 'ours' ? ourPlayers : theirPlayers)([url]),
    kill: () => child.kill('SIGKILL'),
  };
}

async function many(count: number, make: () => Promise<Players>): Promise<Players[]> {
  const matches: Players[] = [];
  while (matches.length < count) matches.push(await make());
  return matches;
}

function play(matches: Players[], moves: number): Promise<unknown> {
  return Promise.all(
    matches.map(async (match) => {
      for (let i = 0; i < moves; i++) await match.move();
    }),
  );
}

/** Per move: the server's CPU time and bytes in mid-game, and its CPU time from opening a match to the end. */
async function round(server: Awaited<ReturnType<typeof startServer>>) {
  const start = await server.read();
  const matches = await many(MATCHES, server.players);
  const before = await server.read();
  await play(matches, MOVES);
  const after = await server.read();
  await Promise.all(matches.map((match) => match.resign()));
  const end = await server.read();
  for (const match of matches) match.leave();
  const moves = MATCHES * MOVES;
  return {
    cpu: (after.cpu - before.cpu) / moves,
    bytes: (after.bytes - before.bytes) / moves,
    whole: (end.cpu - start.cpu) / moves,
  };
}

heading(
  `waygate's host / boardgame.io's server with deltaState: 100 pieces, ${MATCHES} matches of ${MOVES} moves at once`,
);
for (const [label, atMost] of [
  ['in memory', 1 / 2],
  ['on files', 1 / 5],
] as const) {
  const storage = (side: string): string => (label === 'in memory' ? 'memory' : join(scratch, side));
  const servers = [await startServer('ours', storage('ours')), await startServer('theirs', storage('theirs'))];
  const rounds: Awaited<ReturnType<typeof round>>[][] = [[], []];
  // They take turns, and each keeps its best round. The first one warms it up.
  for (let i = 0; i <= ROUNDS; i++) for (const side of [0, 1]) rounds[side]!.push(await round(servers[side]!));
  const best = (what: 'cpu' | 'bytes' | 'whole') =>
    rounds.map((side) => Math.min(...side.map((one) => one[what]))) as [number, number];
  const compare = (name: string, [ours, theirs]: [number, number], show: (value: number) => string, bound?: number) =>
    report(name, ours / theirs, '×', { atMost: bound }, `${show(ours)} / ${show(theirs)}`);
  compare(`server CPU per move, ${label}`, best('cpu'), duration, atMost);
  compare('  with opening, joining and ending shared among the moves', best('whole'), duration);
  if (label === 'in memory')
    compare('bytes per move, both ways and both seats', best('bytes'), (bytes) => bytes.toFixed(0), 1);
  for (const server of servers) server.kill();
}

heading('Memory per idle match, on files, 10 moves in');
for (const [label, idleMs] of [
  ['loaded, with two clients', 600_000],
  ['past idleMs, with two clients', 1000],
] as const) {
  const server = await startServer('ours', join(scratch, `idle-${idleMs}`), String(idleMs));
  const weigh = async (count: number): Promise<[Players[], number]> => {
    const matches = await many(count, server.players);
    await play(matches, 10);
    await sleep(2500);
    return [matches, (await server.read('collect')).memory];
  };
  const [first, before] = await weigh(100);
  const [more, after] = await weigh(300);
  report(label, (after - before) / more.length / 1000, ' kB');
  for (const match of [...first, ...more]) match.leave();
  server.kill();
}

heading('On one Redis that syncs each write, with 50 matches. The clients and Redis share the cores');
if (spawnSync('redis-server', ['--version']).error) console.log('  skipped: redis-server is not installed');
else {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const settings = `--bind 127.0.0.1 --port ${port} --appendonly yes --appendfsync always`.split(' ');
  await launch('redis-server', [...settings, '--dir', scratch, '--save', '']).next(/Ready to accept/);

  const servers: Awaited<ReturnType<typeof startServer>>[] = [];
  let matches: Players[] = [];
  for (const label of ['one process', 'two processes']) {
    for (const match of matches) match.leave();
    servers.push(await startServer('ours', `redis://127.0.0.1:${port}`));
    matches = await many(50, () => ourPlayers(servers.map(({ url }) => url)));
    await play(matches, MOVES);
    const start = performance.now();
    await play(matches, MOVES);
    report(`moves a second, ${label}`, (matches.length * MOVES * 1000) / (performance.now() - start), '');
  }
  servers[0]!.kill();
  const start = performance.now();
  await play(matches, 1);
  report(
    'after one of the two is killed, until every match has moved again',
    (performance.now() - start) / 1000,
    ' s',
    { atMost: 3 },
  );
  for (const match of matches) match.leave();
}
process.exit();
