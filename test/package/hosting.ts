import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const IMPORTS = [
  ['{ createHost, memoryStore }', 'waygate/host'],
  ['{ joinMatch, openMatch }', 'waygate/client'],
];
const imports = IMPORTS.map(([names, from]) => `import ${names} from '${from}';`).join('\n');
const requires = IMPORTS.map(([names, from]) => `const ${names} = require('${from}');`).join('\n');
const OWN_HOST = 'await createHost({ games: [game], store: memoryStore(), port: 0 })';
const play = (typeArgument = '', bang = '', host = OWN_HOST) => `
(async () => {
  const host = ${host};
  const { id, keys } = await openMatch(host.url, { game: 'probe' });
  const south = await joinMatch${typeArgument}(host.url, { id, key: keys.south });
  const north = await joinMatch${typeArgument}(host.url, { id, key: keys.north });
  console.log(JSON.stringify([await north.act({ type: 'march' }), north.view${bang}.containers.hand.count]));
  north.leave();
  south.leave();
  await host.close();
})();`;
const FILES = {
  'host.mjs': `${imports}\nimport game from './game.mjs';${play()}`,
  'host.cjs': `${requires}\nconst game = require('./game.cjs');${play()}`,
  'guest.mjs': imports + play('', '', '{ url: process.argv[2], close() {} }'),
  'hosted.mts': `${imports}\nimport game from './typed.mjs';${play('<typeof game>', '!')}`,
};

const PLAYED = [{ ok: true }, 1];

const commandIn = (folder) => join(folder, 'node_modules/.bin/waygate');
const SERVE = ['serve', 'game.mjs', '--port', '0'];

/** Plays a match on `waygate serve`, which must then stop cleanly. */
async function tryServing(folder, run) {
  const server = spawn(commandIn(folder), SERVE, {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 120_000,
  });
  const exit = once(server, 'exit');
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      url = /^Open (\S+)/.exec(line)?.[1];
      if (url) break;
    }
    assert.ok(url, 'waygate serve printed no address');
    assert.match(await (await fetch(url)).text(), /^<!doctype html>/i);
    assert.deepEqual(JSON.parse(run(folder, 'node', 'guest.mjs', url)), PLAYED);
  } finally {
    server.kill('SIGTERM');
  }
  assert.deepEqual(await exit, [0, null]);
}

/** In a folder that has waygate alone: follows the line that `waygate serve` prints, and then hosts a match. */
export async function tryHosting(folder, run) {
  for (const peer of ['@colyseus', 'colyseus.js', 'ioredis'])
    assert.ok(!existsSync(join(folder, 'node_modules', peer)));
  const { stderr } = spawnSync(commandIn(folder), SERVE, {
    cwd: folder,
    encoding: 'utf8',
    timeout: 60_000,
  });
  const packages = /npm install (.*)/.exec(stderr)[1].split(' ');
  run(folder, 'npm', 'install', '--silent', '--ignore-scripts', ...packages, 'colyseus.js@0.16', '@types/node@20');

  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  for (const file of ['host.mjs', 'host.cjs']) assert.deepEqual(JSON.parse(run(folder, 'node', file)), PLAYED);
  await tryServing(folder, run);
  const flags = ['--strict', '--module', 'node16', '--target', 'es2022', '--noEmit'];
  run(folder, resolve('node_modules/.bin/tsc'), ...flags, 'hosted.mts');
  console.log('hosting: names its peers, and with them plays from ESM, CommonJS and the command line, and type-checks');
}
