import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, board, defineGame, hexLayout, referee, squareLayout } from 'waygate';
import { randomFrom } from '../../support/random-actions';
import { run, viaJson } from './fixture';

const SEATS = ['north', 'south'];
const CELLS = Array.from({ length: 36 }, (_, i) => [i % 6, Math.floor(i / 6)]);
const TERRAINS = [null, {}, { wall: true }, { wall: true, opaque: false }, { opaque: true }, { kind: 'mud', cost: 3 }];
const square = squareLayout({ width: 6, height: 6 });

function cave(layout, options = {}): any {
  return defineGame({
    id: 'cave',
    version: 1,
    seats: SEATS,
    containers: { cave: board(layout, { fog: { sight: 3 }, ...options }), yard: board(square) },
    gates: { door: { mode: 'automatic', doorway: [at('cave', [2, 2])] } },
    actions: { run: { namesHidden: true, run: (tx, [method, ...args]) => void tx[method](...args) } },
  } as any);
}

describe.each([
  ['squares', cave(square)],
  ['squares cut from rock', cave(square, { terrain: { kind: 'rock', wall: true } })],
  ['hexes', cave(hexLayout({ radius: 10 }))],
  ['a hand-written layout', cave({ ...square })],
])('on %s, as pieces move and the terrain changes', (_, game) => {
  test('a position gives back every view, and a supposed state has its view and its routes', () => {
    const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
      const { pick, int } = randomFrom(seed);
      const pieces = SEATS.map((owner, i) => ({ entity: { id: owner, owner }, at: [i * 5, i * 5] }));
      const floor = CELLS.filter((_, i) => i % 35 === 0 || int(0, 3)).map((cell) => ({ at: cell, kind: 'floor' }));
      let state = game.init({ position: { containers: { cave: pieces }, terrain: { cave: floor } } });
      for (let i = 0; i < 40; i++) {
        const [seat, cell] = [pick(SEATS), at('cave', pick(CELLS))];
        const write = pick<any>([
          ['move', seat, cell],
          ['setTerrain', cell, pick(TERRAINS)],
          ['setTerrain', pick([cell, at('yard', [0, 0])]), pick(TERRAINS)],
          pick([
            ['signal', 'door', !int(0, 1)],
            ['reveal', [seat], 'everyone'],
          ]),
        ]);
        state = game.step(state, run(seat, ...write)).state ?? state;
        if (i % 2 === 0) continue;

        const text = JSON.stringify(game.positionOf(state));
        const again = game.init({ position: JSON.parse(text) });
        expect(JSON.stringify(game.positionOf(again))).toBe(text);
        for (const viewer of [...SEATS, null, referee])
          expect(game.view(again, viewer)).toEqual(game.view(state, viewer));
        const view = viaJson(game.view(state, seat));
        const supposed = game.suppose(view);
        expect(game.view(supposed, seat)).toEqual(view);
        for (const id of SEATS)
          expect(game.route(supposed, id, cell, { seat })).toEqual(game.route(state, id, cell, { seat }));
      }
    });
    fc.assert(property, { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 25) });
  });
});

test.each([
  ['smoke', square, { terrain: { cave: [{ at: [2, 1], opaque: true }] } }],
  ['an open door', hexLayout({ radius: 10 }), { gates: { door: true } }],
])('a supposed state has its view from anywhere around %s that may be half seen', (_, layout, more) => {
  const game = cave(layout);
  let misled = 0;
  const posts = CELLS.filter(([x]) => x % 5 === 0);
  const walls = CELLS.filter(([x]) => x % 5 !== 0 && x !== 2);
  for (const [cell, wall] of posts.flatMap((post) => walls.map((one) => [post, one]))) {
    const terrain = { cave: [{ at: wall, wall: true }, ...((more as any).terrain?.cave ?? [])] };
    const containers = { cave: [{ entity: { id: 'a', owner: 'north', sight: 5 }, at: cell }] };
    const view = game.view(game.init({ position: { ...more, terrain, containers } }), 'north');
    const supposed = game.suppose(view);
    expect(game.view(supposed, 'north')).toEqual(view);
    if (game.check(supposed)?.includes('sight')) misled++;
  }
  expect(misled).toBeGreaterThan(0);
});

describe('a written position', () => {
  const game = cave(square);

  test('has a seat remember a cell as it is, unless it says otherwise', () => {
    const terrain = { cave: [0, 1].map((x) => ({ at: [x, 0], wall: true })) };
    const explored = { cave: { north: [{ at: [0, 0] }, { at: [1, 0], terrain: null }] } };
    const state = game.init({ position: { terrain, explored } });
    expect(game.view(state, 'north').containers.cave).toMatchObject({ explored: { '0,0': [0, 0], '1,0': [1, 0] } });
    expect(game.view(state, 'north').containers.cave.terrain).toEqual({ '0,0': { at: [0, 0], wall: true } });
    expect(game.positionOf(state)).toEqual({ seats: SEATS, terrain, explored });
  });

  const wall = { at: [0, 0], wall: true };
  test.each([
    [{ terrain: { cellar: [] } }, 'terrain.cellar: there is no such key'],
    [{ terrain: { cave: [null] } }, 'terrain.cave[0].at: '],
    [{ terrain: { cave: [{ at: [9, 9] }] } }, 'terrain.cave[0].at: '],
    [{ terrain: { cave: [wall, wall] } }, 'terrain.cave[1].at: '],
    [{ terrain: { cave: [{ at: [0, 0], cost: 0 }] } }, 'terrain.cave[0]: its cost'],
    [
      { terrain: { cave: [wall] }, containers: { cave: [{ entity: { id: 'a' }, at: [0, 0] }] } },
      'containers.cave[0]: "a" does not fit',
    ],
    [{ explored: { yard: {} } }, 'explored.yard: there is no such key'],
    [{ explored: { cave: { east: [] } } }, 'explored.cave.east: '],
    [{ explored: { cave: { north: [wall] } } }, 'explored.cave.north[0].wall: '],
    [{ explored: { cave: { north: [{ at: [0, 0], terrain: 'mud' }] } } }, 'explored.cave.north[0].terrain: '],
  ])('%j is refused, naming the path', (position, message) => {
    expect(() => game.init({ position })).toThrow(`waygate: position.${message}`);
  });
});
