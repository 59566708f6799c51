// Installs the package as a stranger would, from a tarball and from a git URL, and uses every entry point and command.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { tryHosting } from './hosting';
import { checkSizes } from './sizes';

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), 'waygate-package-'));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const NAMES = '{ at, board, createMatch, defineGame, hand, recheckTranscript, squareLayout }';
const GAME = `defineGame({
  id: 'probe', version: 1, seats: ['north', 'south'],
  containers: { field: board(squareLayout({ width: 3, height: 3 })), hand: hand('north') },
  portals: [{ id: 'recall', from: at('field', [1, 0]), to: 'hand', becomes: { kind: 'card' } }],
  setup(tx) { tx.spawn({ id: 'knight', kind: 'unit', owner: 'north', luck: tx.random.int(1, 1000) }, at('field', [0, 0])); },
  turns: true,
  actions: (action) => ({
    march: action.run((tx) => { tx.move('knight', at('field', [1, 0])); tx.finish({ winners: ['north'] }); }),
    roam: action
      .choose('to', (seen) => seen.reach('knight', 1).filter(({ container }) => container === 'field'))
      .run((tx, { to }) => { tx.walk('knight', to); tx.finish({ winners: ['south'] }); }),
  }),
})`;
const PLAY = `
const match = createMatch(game, { seed: 'probe' });
const { view } = match.subscribe('north', () => {});
match.dispatch(createBot(game, { view, seed: 'probe', iterations: 20 }).choose());
writeFileSync(process.argv[2], match.transcript());
const { ok, steps, digest } = recheckTranscript(game, match.transcript());
const page = replayPage(game, match.transcript()).ok;
const guess = game.positionOf(createBot(game, { view: game.view(match.state, 'south') }).sample()).containers.hand[0].entity.id;
const tested = playtest(game, { games: 5 }).ok;
console.log(JSON.stringify({ ok, steps, digest, page, guess, tested, leaks: typeof assertNoLeak, table: typeof playModule, hand: game.contents(match.state, 'hand') }));
`;
const IMPORTS = [
  [NAMES, 'waygate'],
  ['{ replayPage }', 'waygate/inspector'],
  ['{ createBot }', 'waygate/bots'],
  ['{ assertNoLeak, playtest }', 'waygate/testing'],
  ['{ playModule }', 'waygate/table'],
  ['{ writeFileSync }', 'node:fs'],
];
const imports = IMPORTS.map(([names, from]) => `import ${names} from '${from}';`).join('\n');
const requires = IMPORTS.map(([names, from]) => `const ${names} = require('${from}');`).join('\n');
const typedImports = IMPORTS.filter(([, from]) => from.startsWith('waygate'))
  .map(([names, from]) => `export ${names} from '${from}';`)
  .join('\n');
const FILES = {
  'package.json': '{ "private": true }',
  'game.mjs': `import ${NAMES} from 'waygate';\nexport default ${GAME};`,
  'game.cjs': `const ${NAMES} = require('waygate');\nmodule.exports = ${GAME};`,
  'play.mjs': `${imports}\nimport game from './game.mjs';${PLAY}`,
  'play.cjs': `${requires}\nconst game = require('./game.cjs');${PLAY}`,
  'typed.mts': `import ${NAMES} from 'waygate';\nexport default ${GAME};`,
  'typed.cts': `import ${NAMES} from 'waygate';\nexport const game = ${GAME};`,
  'entries.mts': typedImports,
  'entries.cts': typedImports,
};

function tryOut(label, specifier) {
  const folder = join(scratch, label);
  mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  run(folder, 'npm', 'install', '--silent', specifier);

  const [esm, cjs] = ['mjs', 'cjs'].map((kind) => JSON.parse(run(folder, 'node', `play.${kind}`, `${kind}.jsonl`)));
  assert.deepEqual(esm, {
    ok: true,
    steps: 1,
    digest: esm.digest,
    page: true,
    guess: 'knight',
    tested: true,
    leaks: 'function',
    table: 'function',
    hand: ['knight'],
  });
  assert.deepEqual(cjs, esm);

  const waygate = (...args) => run(folder, join(folder, 'node_modules/.bin/waygate'), ...args);
  for (const game of ['game.mjs', 'game.cjs'])
    assert.ok(waygate('recheck', '--json', game, 'mjs.jsonl', 'cjs.jsonl').includes(esm.digest));
  for (const game of ['game.mjs', 'game.cjs']) {
    const { ok, games } = JSON.parse(waygate('playtest', game, '--games', '5', '--json'));
    assert.deepEqual({ ok, games }, { ok: true, games: 5 });
  }
  waygate('inspect', 'game.mjs', 'cjs.jsonl', '--out', 'page.html');
  assert.match(readFileSync(join(folder, 'page.html'), 'utf8'), /^<!doctype html>/i);

  const flags = ['--strict', '--module', 'node16', '--target', 'es2022', '--declaration', '--outDir', 'typed'];
  run(folder, resolve('node_modules/.bin/tsc'), ...flags, 'typed.mts', 'typed.cts', 'entries.mts', 'entries.cts');
  assert.ok(existsSync(join(folder, 'typed/typed.d.mts')));
  console.log(`${label}: plays, playtests and rechecks from ESM, CommonJS and the command line, and type-checks`);
  return folder;
}

function tryPlaying(folder) {
  const play = (game) =>
    spawnSync(join(folder, 'node_modules/.bin/waygate'), ['play', game], { cwd: folder, encoding: 'utf8' });
  assert.match(play('game.mjs').stderr, /npm install --save-dev esbuild/);
  run(folder, 'npm', 'install', '--silent', 'esbuild');
  for (const game of ['game.mjs', 'game.cjs', 'typed.mts']) {
    assert.match(readFileSync(join(folder, play(game).stdout.trim()), 'utf8'), /^<!doctype html>.*probe/is);
  }
  console.log('play: names esbuild when it is missing, and writes a page from ESM, CommonJS and TypeScript');
}

try {
  run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const tarball = join(scratch, `${name}-${version}.tgz`);
  console.log(run(root, resolve('node_modules/.bin/publint'), '--strict', tarball).trim());
  console.log(run(root, resolve('node_modules/.bin/attw'), '--no-emoji', '--format', 'ascii', tarball).trim());

  for (const [label, specifier] of Object.entries({ tarball, git: `git+${pathToFileURL(root)}` })) {
    const folder = tryOut(label, specifier);
    if (label === 'tarball') await checkSizes(folder);
    tryPlaying(folder);
    await tryHosting(folder, run);
  }
} catch (error) {
  console.error(error.stdout ?? '');
  throw error;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
