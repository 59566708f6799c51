import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { playtest } from '../../src/cli/playtest';

mkdirSync('out', { recursive: true });
const folder = resolve(mkdtempSync(join('out', 'playtest-')));
afterAll(() => rmSync(folder, { recursive: true }));

const moduleWith = (name, more) => {
  const path = join(folder, `${name}.js`);
  const game = `import { defineGame } from 'waygate';
    export default defineGame({ id: '../count', version: 1, seats: ['a', 'b'], turns: true, containers: {}, vars: { total: 0 },
      actions: (action) => ({ add: action.choose('n', [1, 2]).run((tx, { n }) => {
        tx.setVar('total', tx.vars.total + n);
        tx.vars.total >= 5 ? tx.finish({ winners: [tx.seat] }) : tx.endTurn();
      }) }) });`;
  writeFileSync(path, game + more);
  return path;
};

async function run(...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const status = await playtest([...args, '--games', '20', '--out', join(folder, 'faults')]);
  const text = log.mock.calls.join('\n');
  log.mockRestore();
  return { status, text };
}

test('a sound game exits 0, and with bots has its wins reported', async () => {
  const { status, text } = await run(moduleWith('sound', ''), '--bots');
  expect([status, existsSync(join(folder, 'faults'))]).toEqual([0, false]);
  expect(text).toMatch(/a +wins 100% +\(95% interval: 84% to 100%\)[\s\S]*No fault was found/);
});

test('a fault exits 1, and is written as a transcript and a page inside the folder', async () => {
  const path = moduleWith(
    'faulty',
    "export const playtestOptions = { invariant: (w) => w.vars.total !== 4 || 'Four\\u001b' };",
  );
  const { status, text } = await run(path);
  expect([status, text.includes('Fault (invariant): Four\\u001b')]).toEqual([1, true]);
  const [fault] = JSON.parse((await run(path, '--json')).text).faults;
  expect([fault.actions.length, fault.page]).toEqual([2, join(folder, 'faults', '___count-1-invariant.html')]);
  expect(readFileSync(fault.transcript, 'utf8').trim().split('\n')).toHaveLength(4);
  expect(readFileSync(fault.page, 'utf8')).toContain('<!doctype html>');
});

test.each([
  [['--seats', 'two'], /--seats takes a whole number/],
  [['--options', '{'], /--options takes JSON/],
  [['other.js'], /one game module/],
])('%j cannot be run', (args, message) =>
  expect(playtest([moduleWith('sound', ''), ...args])).rejects.toThrow(message),
);
