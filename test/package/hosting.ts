import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const IMPORTS = [
  ['{ createHost, memoryStore }', 'waygate/host'],
  ['{ joinMatch, openMatch }', 'waygate/client'],
];
const imports = IMPORTS.map(([names, from]) => `import ${names} from '${from}';`).join('\n');
const requires = IMPORTS.map(([names, from]) => `const ${names} = require('${from}');`).join('\n');
const play = (typeArgument = '', bang = '') => `
(async () => {
  const host = await createHost({ games: [game], store: memoryStore(), port: 0 });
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
  'hosted.mts': `${imports}\nimport game from './typed.mjs';${play('<typeof game>', '!')}`,
};

/** In a folder that has waygate alone: follows the line that `waygate serve` prints, and then hosts a match. */
export function tryHosting(folder, run) {
  for (const peer of ['@colyseus', 'colyseus.js', 'ioredis'])
    assert.ok(!existsSync(join(folder, 'node_modules', peer)));
  const { stderr } = spawnSync(join(folder, 'node_modules/.bin/waygate'), ['serve', 'game.mjs', '--port', '0'], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 60_000,
  });
  const packages = /npm install (.*)/.exec(stderr)[1].split(' ');
  run(folder, 'npm', 'install', '--silent', '--ignore-scripts', ...packages, 'colyseus.js@0.16', '@types/node@20');

  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  for (const file of ['host.mjs', 'host.cjs'])
    assert.deepEqual(JSON.parse(run(folder, 'node', file)), [{ ok: true }, 1]);
  const flags = ['--strict', '--module', 'node16', '--target', 'es2022', '--noEmit'];
  run(folder, resolve('node_modules/.bin/tsc'), ...flags, 'hosted.mts');
  console.log('hosting: names its peers, and with them plays from ESM and CommonJS, and type-checks');
}
