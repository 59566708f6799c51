import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { play } from '../../src/cli/play';

mkdirSync('out', { recursive: true });
const folder = mkdtempSync(join('out', 'play-'));
afterAll(() => rmSync(folder, { recursive: true }));

function moduleOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const gameWith = (fields) => `import { defineGame } from 'waygate';
  export const game = defineGame({ id: 'g', version: 1, seats: ['a'], containers: {}, actions: {}, ${fields} });`;

test('writes one page beside the module, prints its path, and lets no text of the game end its script', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  await play([moduleOf('good.ts', gameWith("presentation: { title: '</script><!--<script>' }"))]);
  expect(log.mock.calls).toEqual([[join(folder, 'good.html')]]);
  const html = readFileSync(join(folder, 'good.html'), 'utf8');
  expect(html).toContain("connect-src 'none'");
  expect(html.match(/<\/script|<!--/gi)).toEqual(['</script', '</script']);
});

test.each([
  ['syntax.ts', 'export default {{', /syntax\.ts:1:17: /],
  ['node.ts', "import 'node:fs';", /node\.ts:1:8: Could not resolve "node:fs"/],
  ['none.ts', 'export default 1;', /exports no game/],
  ['typo.ts', gameWith('seets: []'), /no option "seets"/],
])('%s gives its cause, and no page', async (name, text, cause) => {
  const out = join(folder, 'never.html');
  await expect(play([moduleOf(name, text), '--out', out])).rejects.toThrow(cause);
  expect(existsSync(out)).toBe(false);
});

test.each([
  [[], /one game module/],
  [['missing.ts'], /cannot load the game module missing\.ts: there is no such file/],
  [['package.json', '--out', './package.json'], /would overwrite/],
  [['game.ts', '--watch', '--out', 'x'], /--out/],
  [['game.ts', '--watch', '--port', 'x'], /takes a number/],
])('the arguments %j are refused', async (args, cause) => {
  await expect(play(args)).rejects.toThrow(cause);
});
