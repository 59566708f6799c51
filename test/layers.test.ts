import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = [
  'base',
  'space',
  'rules',
  'portal',
  'world',
  'view',
  'game',
  'history',
  'testing',
  'pages',
  'client',
  'host',
  'cli',
];

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && file !== 'index.ts' && !file.includes('generated'))
  .map((file) => ({ file, layer: file.split('/')[0], text: readFileSync(join('src', file), 'utf8') }));

const imports = sources.flatMap(({ file, layer, text }) =>
  [...text.matchAll(/^(?:import|export|\}) [^'\n]*from '([^']+)'/gm)].map(([, target]) => ({ file, layer, target })),
);

test('a folder imports only from itself and the folders above it', () => {
  const relative = imports.filter(({ target }) => target.startsWith('.'));
  const upward = relative.filter(({ file, layer, target }) => {
    const rank = LAYERS.indexOf(posix.join(posix.dirname(file), target).split('/')[0]);
    return rank < 0 || rank > LAYERS.indexOf(layer);
  });
  expect(relative.length).toBeGreaterThan(100);
  expect(upward).toEqual([]);
});

test('only the host and the command line import from Node', () => {
  expect(
    imports.filter(({ layer, target }) => target.startsWith('node:') && layer !== 'host' && layer !== 'cli'),
  ).toEqual([]);
});

test('the engine reads no clock, locale or Math.random', () => {
  const engine = sources.filter(({ layer }) => LAYERS.indexOf(layer) < LAYERS.indexOf('pages'));
  const impure = /Math\.random\(|Date\.now|new Date|performance\.now|localeCompare|toLocale|Intl\./;
  expect(engine.filter(({ text }) => impure.test(text)).map(({ file }) => file)).toEqual([]);
});
