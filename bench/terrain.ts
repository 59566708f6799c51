import { at, board, defineGame, shortestPath, squareLayout } from '../dist/index.js';
import { heading, ratio, time } from './harness';

const scattered = (side: number) =>
  squareLayout({ width: side, height: side, isWall: ([x, y]) => x % 4 === 2 && (y * 7 + x) % 5 > 1 });

/** Two floors with scattered walls and a staircase in the far corner of the first. */
function dungeon(side: number) {
  const layout = scattered(side);
  const corner = [side - 1, side - 1] as const;
  const game = defineGame({
    id: 'dungeon',
    version: 1,
    seats: ['north'],
    containers: { upper: board(layout), lower: board(layout) },
    portals: [{ id: 'stairs', from: at('upper', corner), to: at('lower', [0, 0]), bidirectional: true }],
    setup: (tx) => tx.spawn({ id: 'hero', owner: 'north' }, at('upper', [0, 0])),
    actions: {},
  });
  const state = game.init({ seed: 'bench' });
  const route = (goal: Parameters<typeof game.route>[2]) => () => {
    if (game.route(state, 'hero', goal) === null) throw new Error('no route');
  };
  return {
    short: route(at('upper', [1, 4])),
    across: route(at('lower', corner)),
    paths: () => [1, 2].map(() => shortestPath(layout, { start: [0, 0], goal: corner })),
  };
}

heading('Routes');
const [room, cavern] = [dungeon(16), dungeon(256)];
const short = time({ room: room.short, cavern: cavern.short });
ratio('five steps, on 256×256 / on 16×16', short.cavern, short.room, { atMost: 2 });
for (const [label, { across, paths }, outOfReach] of [
  [
    '16×16',
    room,
    'a route spreads from one end, keeping costs, which with no stairs already takes three searches on so small a map. It also tries the stairs by the rules of a real step.',
  ],
  ['256×256', cavern, undefined],
] as const) {
  const t = time({ across, paths }, { ms: 900 });
  ratio(`across two floors of ${label} / bare shortestPath on each`, t.across, t.paths, { atMost: 3, outOfReach });
}

/** An open field with a piece on every fourth cell of every fourth row, and a hero in the middle. */
function field(side: number, sight?: number) {
  const middle = (dx: number, dy = 0) => at('field', [side / 2 + 1 + dx, side / 2 + 1 + dy]);
  const game = defineGame({
    id: 'field',
    version: 1,
    seats: ['north', 'south'],
    containers: { field: board(squareLayout({ width: side, height: side }), sight ? { fog: { sight } } : {}) },
    setup(tx) {
      for (let y = 0; y < side; y += 4)
        for (let x = 0; x < side; x += 4) tx.spawn({ id: `${x} ${y}`, owner: 'south' }, at('field', [x, y]));
      tx.spawn({ id: 'hero', owner: 'north' }, middle(0));
    },
    actions: (action) => ({
      move: action.run((tx) => tx.move('hero', middle(1))),
      build: action.run((tx) => tx.setTerrain(middle(0, 1), { wall: true })),
    }),
  });
  const state = game.init({ seed: 'bench' });
  const step = (type: 'move' | 'build') => () => {
    if (!game.step(state, { type, seat: 'north' }).ok) throw new Error(`${type} was refused`);
  };
  return { move: step('move'), build: step('build') };
}

heading('Fog and terrain');
const [plain, small, large] = [field(64), field(64, 3), field(256, 3)];
const fog = time({ plain: plain.move, fogged: small.move, small: small.build, large: large.build });
ratio('a move in fog at sight 3 / a plain move', fog.fogged, fog.plain, { atMost: 3 });
ratio('building a wall in fog, among 4,096 pieces / among 256', fog.large, fog.small, { atMost: 2 });
