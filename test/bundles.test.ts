import { gzipSync } from 'node:zlib';
import { build } from 'tsup';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundle, PROGRAMS } from './package/bundle';

const OUT = 'out/bundles';

// Each name stands for one implementation, and survives a bundle that is not minified.
const MARKS = {
  layouts: ['function squareLayout', 'function hexLayout', 'function graphLayout'],
  board: [
    'var Board = ',
    'var Fog = ',
    'var boardPainter = ',
    'var BoardWalker = ',
    'function checkerOfBoards',
    'function setTerrain',
    'function sketchPieces',
    'function terrainIn',
    'function runConveyors',
    'function isSqueezed',
  ],
  zones: ['var Zone = ', 'var ListZone = ', 'var listPainter = '],
  slots: ['var SlotZone = ', 'var slotsPainter = '],
  garrisons: ['var Garrisons = '],
  reader: ['var TranscriptReader = ', 'var Verifier = ', 'function shapeProblem'],
  immer: ['immer-state'],
};

const found = (code: string) => Object.keys(MARKS).filter((part) => MARKS[part].some((mark) => code.includes(mark)));

beforeAll(() =>
  build({ config: false, entry: ['src/index.ts'], format: 'esm', target: 'es2022', outDir: OUT, silent: true }),
);

describe('a browser bundle of', () => {
  test('everything needs no Node built-in, and holds every mark', async () => {
    const code = await bundle(PROGRAMS.everything, `./${OUT}/index.js`);
    expect(
      Object.values(MARKS)
        .flat()
        .filter((mark) => !code.includes(mark)),
    ).toEqual([]);
  });

  test('applyDelta alone is under 3 kB gzipped', async () => {
    expect(gzipSync(await bundle('{ applyDelta }', `./${OUT}/index.js`, { minify: true })).length).toBeLessThan(3000);
  });

  test.each([
    ['cards only', ['zones', 'immer']],
    ['grid only', ['layouts', 'board', 'immer']],
    ['search only', ['layouts']],
    ['plan and commit only', ['immer']],
  ])('%s holds just %j', async (name, parts) => {
    expect(found(await bundle(PROGRAMS[name], `./${OUT}/index.js`))).toEqual(parts);
  });
});
