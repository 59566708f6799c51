import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';

const root = fileURLToPath(new URL('..', import.meta.url));

/** The ts blocks of a page, each with the heading above it. A `ts continued` block joins the one before it. */
function examplesOf(markdown) {
  const examples = [];
  let heading = '';
  let block;
  for (const [index, line] of markdown.split(/\r?\n/).entries()) {
    const fence = /^\s*```(.*)$/.exec(line)?.[1].trim();
    if (block && fence === '') block = undefined;
    else if (block) block.push(line);
    else if (fence === undefined) heading = /^#+ (.*)/.exec(line)?.[1] ?? heading;
    else {
      if (fence === 'ts') examples.push({ heading, line: index + 1, code: [] });
      else if (/^(ts|typescript)\b/.test(fence) && (fence !== 'ts continued' || examples.length === 0)) {
        throw new Error(`Line ${index + 1} would not be run. Fence it as "ts", or "ts continued" after another.`);
      }
      block = fence.startsWith('ts') ? examples.at(-1).code : [];
    }
  }
  if (block) throw new Error('The last block is not closed.');
  return examples;
}

test('finds ts blocks, joins continued ones and skips other languages', () => {
  const page = '# A\n```ts\none\n```\n```sh\n# no heading\n```\n```ts continued\ntwo\n```\n## B\n```ts\nthree\n```';
  expect(examplesOf(page)).toEqual([
    { heading: 'A', line: 2, code: ['one', 'two'] },
    { heading: 'B', line: 12, code: ['three'] },
  ]);
  expect(() => examplesOf('```typescript\none\n```')).toThrow('would not be run');
});

mkdirSync(join(root, 'out'), { recursive: true });
const folder = mkdtempSync(join(root, 'out', 'docs-'));
afterAll(() => rmSync(folder, { recursive: true }));

const files = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
const pages = files.filter((name) => name.endsWith('.md'));

function anchorsOf(file) {
  const headings = [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, text]) => text.trim().toLowerCase());
  return headings.map((text) => text.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

test.each(pages)('every link in %s leads to a file and a heading', (page) => {
  const links = readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g);
  const broken = [...links].filter(([, path, anchor]) => {
    const file = path === '' ? join(root, page) : join(root, dirname(page), path);
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

for (const page of pages) {
  const examples = examplesOf(readFileSync(join(root, page), 'utf8'));
  describe.skipIf(examples.length === 0)(page, () => {
    for (const { heading, line, code } of examples) {
      test(`${heading} (line ${line})`, async () => {
        const file = join(folder, `${page.replace(/\W/g, '-')}-${line}.ts`);
        writeFileSync(file, code.join('\n'));
        await import(file);
      });
    }
  });
}
