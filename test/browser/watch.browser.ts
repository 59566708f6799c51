import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useChromium } from './chromium';

const open = useChromium();

test('--watch reloads when the rules change, and shows what is wrong with them', async () => {
  mkdirSync('out', { recursive: true });
  const folder = mkdtempSync(join('out', 'watch-'));
  const module = join(folder, 'game.ts');
  const rules = readFileSync('test/pages/bazaar.ts', 'utf8');
  writeFileSync(module, rules);
  const command = spawn(process.execPath, [
    '--import',
    'tsx',
    'src/cli/main.ts',
    'play',
    module,
    '--watch',
    '--port',
    '0',
  ]);
  onTestFinished(() => {
    command.kill();
    rmSync(folder, { recursive: true });
  });
  const page = await open(new URL(String(await once(command.stdout, 'data')).trim()));
  expect(await page.textContent('h1')).toBe('Bazaar');

  writeFileSync(module, rules.replace("next: 'trade'", "next: 'trad'"));
  expect(await page.textContent('.problem:has-text("trad")')).toContain('"trad" is not defined');
  writeFileSync(module, rules.replace("id: 'bazaar'", "id: 'souk'"));
  await page.waitForSelector('h1:text("Souk")');
});
