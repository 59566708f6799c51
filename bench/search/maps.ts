import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';

export type Cell = readonly [number, number];

export interface Query {
  start: Cell;
  goal: Cell;
  /** The published length, if there is one. */
  length?: number;
}

export interface GridMap {
  name: string;
  size: number;
  /** 1 for a wall, row by row. */
  walls: Uint8Array;
  queries: Query[];
}

const SIZE = 512;

/** A map and its scenarios from N. R. Sturtevant's "Benchmarks for Grid-Based Pathfinding" (2012). */
export function readMap(folder: string, name: string): GridMap {
  const file = join(folder, `${name}.map`);
  for (const path of [file, `${file}.scen`]) {
    if (!existsSync(path)) throw new Error(`${path} is missing. Leave out the folder to use generated maps.`);
  }
  const linesOf = (path: string) => readFileSync(path, 'utf8').trim().split(/\r?\n/);
  const rows = linesOf(file).slice(4);
  const queries = linesOf(`${file}.scen`)
    .slice(1)
    .map((line): Query => {
      const [x, y, goalX, goalY, length] = line.split('\t').slice(4).map(Number);
      return { start: [x, y], goal: [goalX, goalY], length };
    });
  return { name, size: rows.length, walls: Uint8Array.from(rows.join(''), (char) => +(char !== '.')), queries };
}

/** `count` queries, spread evenly from the shortest to the longest. */
export function sample({ queries }: GridMap, count: number): Query[] {
  return Array.from({ length: count }, (_, i) => queries[Math.floor(((i + 0.5) * queries.length) / count)]);
}

/** Corridors one cell wide, carved depth first. */
export function generatedMaze(): GridMap {
  const below = dice('maze');
  const walls = new Uint8Array(SIZE * SIZE).fill(1);
  const trail = [SIZE + 1];
  walls[SIZE + 1] = 0;
  while (trail.length > 0) {
    const here = trail[trail.length - 1];
    const uncarved = [-SIZE, 1, SIZE, -1].filter((step) => {
      const there = here + 2 * step;
      return walls[there] === 1 && Math.abs((there % SIZE) - (here % SIZE)) <= 2;
    });
    if (uncarved.length === 0) {
      trail.pop();
      continue;
    }
    const step = uncarved[below(uncarved.length)];
    walls[here + step] = walls[here + 2 * step] = 0;
    trail.push(here + 2 * step);
  }
  return withQueries('generated maze', SIZE, walls, 100);
}

/** Rooms 32 cells apart, with a door in each wall. */
export function generatedRooms(): GridMap {
  const below = dice('rooms');
  const walls = new Uint8Array(SIZE * SIZE).map((_, id) => +(id % 32 === 0 || Math.floor(id / SIZE) % 32 === 0));
  for (let y = 0; y < SIZE; y += 32) {
    for (let x = 0; x < SIZE; x += 32) {
      if (y > 0) walls[y * SIZE + x + 1 + below(31)] = 0;
      if (x > 0) walls[(y + 1 + below(31)) * SIZE + x] = 0;
    }
  }
  return withQueries('generated rooms', SIZE, walls, 100);
}

/** Scattered pillars that never touch, so every open cell can be reached. */
export function smallBoard(): GridMap {
  const below = dice('board');
  const walls = new Uint8Array(256).map((_, id) => +(id % 2 === 1 && (id >> 4) % 2 === 1 && below(4) > 0));
  return withQueries('16×16 board', 16, walls, 200);
}

/** Open ground on which one cell in ten is a wall. */
export function scatteredPillars(): GridMap {
  const below = dice('pillars');
  const walls = new Uint8Array(SIZE * SIZE).map(() => +(below(10) === 0));
  return withQueries('scattered pillars', SIZE, walls, 100);
}

/** A cost from 1 to 4 for entering each cell, in patches of 8×8. */
export function terrain({ size }: GridMap): Uint8Array {
  const below = dice('terrain');
  const patches = Array.from({ length: size * size }, () => 1 + below(4));
  return new Uint8Array(size * size).map((_, id) => patches[((id / size) >> 3) * size + ((id % size) >> 3)]);
}

function withQueries(name: string, size: number, walls: Uint8Array, count: number): GridMap {
  const below = dice(name);
  const openCell = (): Cell => {
    const id = below(walls.length);
    return walls[id] ? openCell() : [id % size, Math.floor(id / size)];
  };
  const queries = Array.from({ length: count }, () => ({ start: openCell(), goal: openCell() }));
  // ngraph.path's nba steps out and back when it is already at the goal.
  return { name, size, walls, queries: queries.filter(({ start, goal }) => `${start}` !== `${goal}`) };
}

function dice(seed: string): (sides: number) => number {
  const next = seedrandom(seed);
  return (sides) => Math.floor(next() * sides);
}
