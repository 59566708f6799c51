import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pageText } from './support/markdown';

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const inOrder = (names) => [...new Set(names)].sort();
const tableRowsOf = (page) => captures(pageText(page), /^(\|.*)/gm).join('\n');

test('docs/exports.md lists exactly what the entry points export', () => {
  const entryPoints = Object.values(JSON.parse(pageText('tsconfig.json')).compilerOptions.paths).flat();
  const exported = entryPoints
    .map(pageText)
    .flatMap((source) => [
      ...captures(source, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => captures(list, /(\w+)\s*(?:,|$)/g)),
      ...captures(source, /^export (?:async )?(?:function|const|class|interface|type) (\w+)/gm),
    ]);
  expect(inOrder(captures(tableRowsOf('docs/exports.md'), /`(\w+)`/g))).toEqual(inOrder(exported));
});

test('docs/errors.md has every code that the source refuses with', () => {
  // A trial's stop at its look, and causes that are turned into other codes before a user sees them.
  const internal = ['looked', 'exception', 'not_json'];
  const codes = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts') && !file.includes('generated'))
    .map((file) => readFileSync(`src/${file}`, 'utf8'))
    .flatMap((source) => [
      ...captures(source, /(?:\b(?:refusal|refuse|fault|reject|fail)\(\s*|\bcode: )'([a-z_]+)'/g),
      ...captures(source, /'([a-z]+(?:_[a-z]+)+)'/g),
    ]);
  const documented = captures(pageText('docs/errors.md'), /`([a-z_]+)`/g);
  expect(inOrder(codes.filter((code) => !documented.includes(code)))).toEqual(inOrder(internal));
});
