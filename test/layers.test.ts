import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Each folder may import from itself and from those before it. The files directly in a folder are named by the folder. */
const LAYERS = [
  'base',
  'space',
  'rules',
  'portal',
  'world',
  'view',
  'game/api',
  'game/containers',
  'game/compile',
  'game/context',
  'game/ops',
  'game/routes',
  'game/flow',
  'game/choices',
  'game/position',
  'game',
  'history',
  'bots',
  'testing',
  'pages/stage',
  'pages',
  'pages/replay',
  'pages/table',
  'client',
  'host',
  'cli',
];

const layerOf = (file) => LAYERS.filter((layer) => file.startsWith(`${layer}/`)).sort((a, b) => b.length - a.length)[0];
const rankOf = (file) => LAYERS.indexOf(layerOf(file)!);

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !file.includes('generated'))
  .map((file) => ({ file, text: readFileSync(join('src', file), 'utf8') }));

const engine = sources.filter(({ file }) => rankOf(file) <= LAYERS.indexOf('history') || layerOf(file) === 'testing');

/** Imports of types, re-exports and dynamic imports too. */
const imports = sources.flatMap(({ file, text }) =>
  ts.preProcessFile(text).importedFiles.map(({ fileName }) => ({ file, name: fileName })),
);
const fileAt = (path) => (LAYERS.includes(path) ? `${path}/index.ts` : `${path}.ts`);
const links = imports
  .filter(({ name }) => name.startsWith('.'))
  .map(({ file, name }) => ({ file, target: fileAt(posix.join(posix.dirname(file), name)) }));

test('every file is in a layer', () => {
  expect(sources.map(({ file }) => file).filter((file) => layerOf(file) === undefined)).toEqual(['index.ts']);
});

test('a folder imports only from itself and the folders above it', () => {
  const upward = links.filter(
    ({ file, target }) => file !== 'index.ts' && !(layerOf(target) && rankOf(target) <= rankOf(file)),
  );
  expect(links.length).toBeGreaterThan(1000);
  expect(upward).toEqual([]);
});

test('the main entry point holds no bots, tests, pages or hosting', () => {
  expect(links.filter(({ file, target }) => file === 'index.ts' && rankOf(target) > LAYERS.indexOf('history'))).toEqual(
    [],
  );
});

test('no file imports itself by way of others, even for types', () => {
  const cycles: string[] = [];
  const done = new Set<string>();
  const visit = (file, path: string[]) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) {
      for (const link of links) if (link.file === file) visit(link.target, [...path, file]);
      done.add(file);
    }
  };
  for (const { file } of sources) visit(file, []);
  expect(cycles).toEqual([]);
});

test('only the host and the command line import from Node', () => {
  const users = imports.filter(({ name }) => isBuiltin(name)).map(({ file }) => layerOf(file));
  expect(new Set(users)).toEqual(new Set(['host', 'cli']));
});

test('no two types or classes that the engine exports share a name', () => {
  const declared = engine.flatMap(({ file, text }) =>
    [...text.matchAll(/^export (?:abstract )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => ({ name, file })),
  );
  expect(declared.filter((a) => declared.some((b) => a.name === b.name && a.file !== b.file))).toEqual([]);
});

test('the engine reads no clock, locale or Math.random', () => {
  const impure = /Math\.random\(|Date\.now|new Date|performance\.now|localeCompare|toLocale|Intl\./;
  expect(engine.filter(({ text }) => impure.test(text)).map(({ file }) => file)).toEqual([]);
});
