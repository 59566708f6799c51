import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { examplesOf, pageText } from './support/markdown';

const root = fileURLToPath(new URL('..', import.meta.url));

test('finds ts blocks, joins continued ones and skips other languages', () => {
  const page = '# A\n```ts\none\n```\n```sh\n# no heading\n```\n```ts continued\ntwo\n```\n## B\n```ts\nthree\n```';
  expect(examplesOf(page)).toEqual([
    { language: 'ts', heading: 'A', line: 2, code: ['one', 'two'] },
    { language: 'ts', heading: 'B', line: 12, code: ['three'] },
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
  const links = pageText(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g);
  const broken = [...links].filter(([, path, anchor]) => {
    const file = path === '' ? join(root, page) : join(root, dirname(page), path);
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

// The tutorial's blocks are files that import and edit each other, so first-games.test.ts runs them.
for (const page of pages.filter((name) => name !== 'docs/tutorial.md')) {
  const examples = examplesOf(pageText(page));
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
