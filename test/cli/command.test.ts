import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'tsup';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readWithProgress } from '../../src/cli/progress';
import { join as joinLines, parse, played } from '../history/fixture';

mkdirSync('out', { recursive: true });
const folder = resolve(mkdtempSync(join('out', 'cli-')));
const read = (name) => readFileSync(join(folder, name), 'utf8');
const text = played().transcript();
const digest = played().close();

function waygate(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['cli.js', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

beforeAll(async () => {
  // Separate bundles, so that the game has another copy of waygate than the command.
  const options = { config: false, outDir: folder, silent: true, splitting: false, noExternal: [/^waygate$/] };
  await build({ ...options, format: 'esm', entry: { cli: 'src/cli/main.ts', game: 'golden/format-1/game.ts' } });
  await build({ ...options, format: 'cjs', entry: { game: 'golden/format-1/game.ts' } });
  const files = {
    'good.jsonl': text,
    'edited.jsonl': text.replace('"Fähre', '"\\u001b[2J\\u009b'),
    'open.jsonl': joinLines(parse(text).slice(0, -1)),
    'torn.jsonl': text.slice(0, -9),
    'moved.jsonl': played({ position: {}, continues: digest }, []).transcript(),
    'newer.jsonl': '{"format":3}',
    'typed.ts': "import game from './game.js';\nexport const ferry: object = game;\nsetInterval(() => {}, 1000);",
    'rejects.js': "export { default } from './game.js';\nPromise.reject(new Error('late\\u001b'));",
    'none.js': 'export default 1;',
    'two.js': "import game from './game.js';\nexport const [a, b] = [game, { ...game }];",
    'broken.js': "throw new Error('no luck');",
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
});
afterAll(() => rmSync(folder, { recursive: true }));

describe('recheck', () => {
  test('exits with 2, in printable words, when the module leaves a rejection unhandled', () => {
    const stderr = expect.stringMatching(/^waygate: late\P{Cc}*\n$/u);
    expect(waygate('recheck', 'rejects.js', 'good.jsonl')).toMatchObject({ status: 2, stderr });
  });

  test('says that a match began from a position, and which it continues', () => {
    expect(waygate('recheck', 'game.js', 'moved.jsonl').stdout).toMatch(
      `holds, 0 steps from a position that continues ${digest}, digest`,
    );
    expect(JSON.parse(waygate('recheck', 'game.js', 'moved.jsonl', '--json').stdout).fromPosition).toEqual({
      continues: digest,
    });
  });

  test('takes -h after -- for a file', () => {
    expect(waygate('recheck', 'game.js', '--', '-h').status).toBe(2);
  });

  test.each(['game.js', 'game.cjs', 'typed.ts'])('loads %s', (module) => {
    const stdout = `good.jsonl: holds, 16 steps, digest ${digest}\n`;
    expect(waygate('recheck', module, 'good.jsonl')).toEqual({ status: 0, stdout, stderr: '' });
  });

  test('reports every file as JSON that cannot steer a terminal, and exits with the worst code', () => {
    const { status, stdout } = waygate('recheck', '--json', 'game.js', 'gone.jsonl', 'edited.jsonl', 'good.jsonl');
    expect(status).toBe(2);
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(parse(stdout)).toMatchObject([
      { file: 'gone.jsonl', ok: false, code: 'unreadable' },
      { code: 'edited', step: 8, line: 9, path: ['seatVars', 'north', 'note'], replayed: '\x1b[2J\x9b € 🛶' },
      { file: 'good.jsonl', ok: true, steps: 16, digest },
    ]);
  });

  test.each([
    [['edited.jsonl', 'good.jsonl'], 1, 'edited. Line 9, step 8'],
    [['open.jsonl'], 1, 'unclosed'],
    [['open.jsonl', '--unclosed'], 0, 'holds so far, 16 steps'],
    [['torn.jsonl', '--unclosed'], 1, 'cut_off'],
    [['good.jsonl', '--digest', digest], 0, 'holds'],
    [['good.jsonl', '--digest', '0'.repeat(64)], 1, 'wrong_digest'],
    [['newer.jsonl'], 2, 'Upgrade'],
  ])('%j exits with %d', (args, status, words) => {
    expect(waygate('recheck', 'game.js', ...args)).toMatchObject({ status, stdout: expect.stringContaining(words) });
  });

  test('takes folders and patterns, and reports in the order of the files on any number of threads', () => {
    mkdirSync(join(folder, 'many/deep'), { recursive: true });
    const files = Array.from({ length: 200 }, (_, i) => `many/${i % 2 ? 'deep/' : ''}${i}.jsonl`).sort();
    for (const file of files) writeFileSync(join(folder, file), file === 'many/98.jsonl' ? read('edited.jsonl') : text);
    writeFileSync(join(folder, 'many/notes.txt'), 'not a transcript');
    const alone = waygate('recheck', '--json', '--jobs', '1', 'game.js', 'many');
    expect(parse(alone.stdout).map(({ file, ok }) => [file, ok])).toEqual(
      files.map((file) => [file, file !== 'many/98.jsonl']),
    );
    expect(alone.status).toBe(1);
    expect(waygate('recheck', '--json', '--jobs', '3', 'typed.ts', 'many/**/*.jsonl')).toEqual(alone);
  });

  test('checks a file again when the thread that took it dies', () => {
    // The main thread waits until the other has taken the first file.
    const module = `import { existsSync, writeFileSync } from 'node:fs';
      import { isMainThread } from 'node:worker_threads';
      import game from './game.js';
      while (isMainThread && !existsSync('taken')) await new Promise((resolve) => setTimeout(resolve, 10));
      export default isMainThread ? game : { ...game, step() { writeFileSync('taken', ''); process.exit(); } };`;
    writeFileSync(join(folder, 'dies.js'), module);
    const stdout = `good.jsonl: holds, 16 steps, digest ${digest}\n`.repeat(2);
    expect(waygate('recheck', '--jobs', '2', 'dies.js', 'good.jsonl', 'good.jsonl')).toEqual({
      status: 0,
      stdout,
      stderr: '',
    });
  });

  test.each([true, false])('shows progress only on a terminal (%s)', async (isTTY) => {
    let [shown, content] = ['', ''];
    const terminal = { isTTY, write: (piece) => (shown += piece) };
    for await (const chunk of readWithProgress(join(folder, 'good.jsonl'), terminal)) content += chunk;
    expect([content, shown]).toEqual([text, isTTY ? '\r\x1b[KRechecking: 0.0 MB (100%)\r\x1b[K' : '']);
  });
});

describe('inspect', () => {
  test("writes a page beside the transcript, or one without another seat's secrets", () => {
    expect(waygate('inspect', 'game.js', 'good.jsonl')).toEqual({
      status: 0,
      stdout: 'good.html\n',
      stderr: expect.stringContaining('every secret'),
    });
    expect(waygate('inspect', 'game.js', 'good.jsonl', '--seat', 'south')).toEqual({
      status: 0,
      stdout: 'good.seat-south.html\n',
      stderr: '',
    });
    expect(waygate('inspect', 'game.js', 'good.jsonl', '--seat', 'south', '--out', 'south.html').status).toBe(0);
    expect(read('good.html')).toContain('Fähre');
    expect(read('south.html')).toContain('miller');
    expect(read('south.html')).not.toContain('Fähre');
  });

  test('warns of a torn line, and writes nothing for an edited file', () => {
    expect(waygate('inspect', 'game.js', 'torn.jsonl')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('cut off'),
    });
    expect(waygate('inspect', 'game.js', 'edited.jsonl').status).toBe(1);
    expect(existsSync(join(folder, 'edited.html'))).toBe(false);
  });
});

test.each([
  [[], 'Usage'],
  [['verify'], 'no command "verify"'],
  [['recheck', 'game.js'], 'at least one transcript'],
  [['recheck', 'game.js', 'good.jsonl', '--jsno'], '--jsno'],
  [['recheck', 'game.js', '*.none'], 'no file matches'],
  [['recheck', 'game.js', 'good.jsonl', '--jobs', '0'], '--jobs'],
  [['recheck', 'none.js', 'good.jsonl'], 'exports no game'],
  [['recheck', 'two.js', 'good.jsonl'], 'exports 2 games'],
  [['recheck', 'broken.js', 'good.jsonl'], 'broken.js: no luck'],
  [['inspect', 'game.js', 'good.jsonl', '--seat', 'sooth'], 'no seat "sooth"'],
  [['inspect', 'game.js', 'good.jsonl', '--out', './good.jsonl'], 'would overwrite'],
])('%j cannot run', (args, words) => {
  expect(waygate(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(words) });
});
