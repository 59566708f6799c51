import { build } from 'esbuild';

/** What each kind of program imports. */
export const PROGRAMS = {
  everything: '*',
  'cards only': '{ createMatch, deck, defineGame, hand, pile }',
  'grid only': '{ at, board, createMatch, defineGame, squareLayout }',
  'search only': '{ shortestPath, squareLayout }',
  'plan and commit only': '{ commitPortalTransits, planPortalTransits }',
};

/** Bundles for a browser, which fails on any import of a Node built-in. */
export async function bundle(names: string, from: string, { resolveDir = process.cwd(), minify = false } = {}) {
  const { outputFiles } = await build({
    stdin: { contents: `export ${names} from '${from}';`, resolveDir },
    bundle: true,
    format: 'esm',
    platform: 'browser',
    define: { 'process.env.NODE_ENV': '"production"' },
    minify,
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}
