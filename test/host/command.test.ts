import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createMatch } from 'waygate';
import { fileStore } from 'waygate/host';
import { game, playOut, scratchFolder, startHost, startMatch } from './fixture';

const GAME = 'test/host/game.ts';

function waygate(args, nodeFlags = []) {
  const options = { encoding: 'utf8', timeout: 150_000 } as const;
  return spawnSync(process.execPath, ['--import', 'tsx', ...nodeFlags, 'src/cli/main.ts', ...args], options);
}

test('recheck --key passes only what that host sealed, and showed truly', async () => {
  const folder = scratchFolder();
  const lying = { ...game, view: (state, seat) => ({ ...game.view(state, seat), gates: { lie: true } }) };
  const host = async (games, where) => {
    const { url, close, publicKey } = await startHost({ games, store: fileStore(where) });
    const match = await startMatch(url);
    await playOut(match);
    await close();
    return { publicKey, file: join(where, `${match.id}.jsonl`) };
  };
  const [honest, liar, stranger] = [
    await host([game], folder),
    await host([lying], folder),
    await host([game], join(folder, 'other')),
  ];
  const [unsealed, local] = [join(folder, 'unsealed.jsonl'), join(folder, 'local.jsonl')];
  writeFileSync(unsealed, readFileSync(honest.file, 'utf8').replace(/.*\n$/, ''));
  writeFileSync(local, createMatch(game).transcript());

  const files = [honest.file, liar.file, stranger.file, unsealed, local];
  const { status, stdout } = waygate(['recheck', GAME, '--json', '--jobs', '1', '--key', honest.publicKey, ...files]);
  const reports = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(reports.map(({ code, signed }) => code ?? signed)).toEqual([
    true,
    'wrong_view',
    ...Array(3).fill('wrong_signature'),
  ]);
  expect(status).toBe(1);
});

test('serve prints the line that installs its optional peers', () => {
  const hooks = `export const resolve = (name, context, next) => next(name.replace('@colyseus/', '@not-installed/'), context);`;
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hide = asModule(`import { register } from 'node:module'; register(${JSON.stringify(asModule(hooks))});`);
  const { status, stderr } = waygate(['serve', GAME, '--port', '0', '--data', scratchFolder()], ['--import', hide]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^[^\n]*npm install @colyseus\/core@0.16 @colyseus\/ws-transport@0.16\n$/),
  ]);
});
