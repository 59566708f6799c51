// Usage: npx tsx bench/search.ts [folder with maze512-1-0.map, 32room_000.map and their .scen files]
import { FOV } from 'rot-js';
import {
  at,
  cheapestPath,
  type PortalEdge,
  shortestPath,
  squareLayout,
  visibleFrom,
  withPortalNeighbors,
  worldLayout,
} from '../dist/index.js';
import { duration, heading, ratio, type Target, time } from './harness';
import {
  type Cell,
  type GridMap,
  generatedMaze,
  generatedRooms,
  readMap,
  sample,
  scatteredPillars,
  smallBoard,
  terrain,
} from './search/maps';
import { manhattan, ngraphPeers, pathfindingPeers, rotPeers, type StepCost } from './search/peers';
import { assertLength, lightStopwatch, type Runner, race } from './search/race';

const FLOORS = 4;
const TIMED_QUERIES = 10;
const CHECKED_QUERIES = 200;
const policy = { isActive: () => true, canTransit: () => true };

function wallTest({ size, walls }: GridMap): (cell: Cell) => boolean {
  return (cell) => walls[cell[1] * size + cell[0]] === 1;
}

function stepCounter(name: string, search: Runner<unknown[] | null>['search']): Runner<unknown[] | null> {
  return { name, search, measure: (path) => path?.length ?? Infinity };
}

function withWalls(map: GridMap): Runner {
  const layout = squareLayout({ width: map.size, height: map.size, isWall: wallTest(map) });
  return stepCounter('walls in the layout', ({ start, goal }) => shortestPath(layout, { start, goal }));
}

function withCallback(map: GridMap): Runner {
  const layout = squareLayout({ width: map.size, height: map.size });
  const isBlocked = wallTest(map);
  return stepCounter('walls in isBlocked', ({ start, goal }) => shortestPath(layout, { start, goal, isBlocked }));
}

/** Cuts the map into bands, with a two-way portal wherever a corridor crosses a cut. Peers search it uncut. */
function onFloors(map: GridMap): Runner {
  const isWall = wallTest(map);
  const height = map.size / FLOORS;
  const locate = ([x, y]: Cell) => at(`floor-${Math.floor(y / height)}`, Object.freeze([x, y % height] as const));
  const floors = Array.from({ length: FLOORS }, (_, floor) => [
    `floor-${floor}`,
    squareLayout({ width: map.size, height, isWall: ([x, y]) => isWall([x, y + floor * height]) }),
  ]);
  const world = worldLayout(Object.fromEntries(floors));
  const edges: PortalEdge[] = [];
  for (let y = height; y < map.size; y += height) {
    for (let x = 0; x < map.size; x++) {
      if (isWall([x, y - 1]) || isWall([x, y])) continue;
      const [from, to] = [Object.freeze(locate([x, y - 1])), Object.freeze(locate([x, y]))];
      edges.push(Object.freeze({ id: `${x},${y}`, from, to, bidirectional: true }));
    }
  }
  Object.freeze(edges);
  // The wrapper belongs to one snapshot, so making it is part of each search.
  return stepCounter(`${FLOORS} floors joined by ${edges.length} portals`, ({ start, goal }) => {
    const layout = withPortalNeighbors(world, { state: {}, entity: { id: 'hero' }, edges, policy });
    return shortestPath(layout, { start: locate(start), goal: locate(goal) });
  });
}

function cheapest(name: string, map: GridMap, cost?: StepCost): Runner<{ cost: number } | null> {
  const layout = squareLayout({ width: map.size, height: map.size, diagonals: true, isWall: wallTest(map) });
  return {
    name,
    search: ({ start, goal }) => cheapestPath(layout, { start, goal, cost, minCost: 1 }),
    measure: (found) => found?.cost ?? Infinity,
  };
}

/** Each target holds twice: against the fastest peer, and against the fastest were wiping a grid free. */
function compare(title: string, result: ReturnType<typeof race>, targets: (Target | undefined)[]): void {
  const against = (rival: string, rivalTime: number): void => {
    heading(`${title}: speed against ${rival}`);
    result.ours.forEach(({ name, time }, i) => {
      ratio(name, rivalTime, time, targets[i]);
    });
  };
  const [fastest] = result.peers;
  const [unwiped] = [...result.peers].sort((a, b) => a.searchTime - b.searchTime);
  against(`${fastest.name}, the fastest peer`, fastest.time);
  if (unwiped.searchTime < fastest.time) against(`${unwiped.name} without wiping its grid`, unwiped.searchTime);
  for (const { name, time, searchTime } of result.peers) {
    const alone = searchTime < time ? ` (${duration(searchTime)} without wiping its grid)` : '';
    console.log(`    ${name.padEnd(40)}${duration(time)}${alone}`);
  }
}

function checkPublished(map: GridMap, runners: Runner[]): void {
  if (map.queries[0].length === undefined) return;
  for (const query of sample(map, CHECKED_QUERIES)) {
    for (const runner of runners)
      assertLength(runner, query, runner.measure(runner.search(query), query), query.length!);
  }
  console.log(`  ${CHECKED_QUERIES} published lengths match`);
}

function unweightedPeers(map: GridMap): Runner[] {
  return [...ngraphPeers(map, false, manhattan), ...pathfindingPeers(map, false), ...rotPeers(map)];
}

function benchMaze(map: GridMap): void {
  const ours = [withWalls(map), withCallback(map), onFloors(map)];
  const outOfReach = 'a third of the time goes on what the peers do not do: a location for each step, and the portals.';
  const targets = [{ atLeast: 5 }, { atLeast: 2 }, { atLeast: 4, outOfReach }];
  compare(map.name, race(ours, unweightedPeers(map), sample(map, TIMED_QUERIES), 5), targets);
  checkPublished(map, ours);
}

function benchRooms(map: GridMap): void {
  const queries = sample(map, TIMED_QUERIES);
  const stride: StepCost = (from, to) => (from[0] === to[0] || from[1] === to[1] ? 1 : Math.SQRT2);
  const ours = [
    cheapest('cheapestPath, diagonals cost √2', map),
    cheapest('the same through a cost callback, which rules out jumping', map, stride),
  ];
  const peers = [...ngraphPeers(map, true, stride), ...pathfindingPeers(map, true)];
  const level = race(ours, peers, queries, 5);
  compare(map.name, level, [{ atLeast: 2 }, undefined]);
  const stepwise = level.peers.find(({ name }) => !name.includes('JumpPoint'))!;
  ratio(`the callback against ${stepwise.name}, unwiped`, stepwise.searchTime, level.ours[1].time, { atLeast: 2 });
  checkPublished(map, ours);

  const ground = terrain(map);
  const groundAt = (cell: Cell) => ground[cell[1] * map.size + cell[0]];
  const rough: StepCost = (from, to) => (stride(from, to) * (groundAt(from) + groundAt(to))) / 2;
  const unpublished = queries.map(({ start, goal }) => ({ start, goal }));
  const result = race(
    [cheapest('cheapestPath, terrain costs', map, rough)],
    ngraphPeers(map, true, rough),
    unpublished,
    3,
  );
  compare(`${map.name} with terrain`, result, [{ atLeast: 2 }]);
}

function benchSmallBoard(): void {
  const map = smallBoard();
  compare(map.name, race([withWalls(map)], unweightedPeers(map), map.queries, 200, lightStopwatch), [{ atLeast: 2 }]);
}

/** Each library is charged per cell that it returns. rot-js also returns walls, and both collect their cells in a list. */
function benchSight(map: GridMap): void {
  const range = 12;
  const { size, walls } = map;
  const viewers = sample(map, 20).map(({ start }) => start);
  const layout = squareLayout({ width: size, height: size, diagonals: true, isWall: wallTest(map) });
  const isClear = (x: number, y: number) => x >= 0 && x < size && y >= 0 && y < size && walls[y * size + x] === 0;
  const looks: Record<string, (from: Cell) => unknown[]> = {
    visibleFrom: (from) => visibleFrom(layout, { from, range }),
    'visibleFrom, with walls': (from) => visibleFrom(layout, { from, range, walls: true }),
  };
  const ours = Object.keys(looks);
  const peers = ['RecursiveShadowcasting', 'PreciseShadowcasting', 'DiscreteShadowcasting'] as const;
  for (const name of peers) {
    const fov = new FOV[name](isClear);
    looks[name] = (from) => {
      const cells: Cell[] = [];
      fov.compute(from[0], from[1], range, (x, y) => cells.push([x, y]));
      return cells;
    };
  }
  const lookAll = (name: string) => viewers.reduce((cells, from) => cells + looks[name](from).length, 0);
  const times = time(Object.fromEntries(Object.keys(looks).map((name) => [name, () => lookAll(name)])), { ms: 600 });
  const perThousand = (name: string) => (1000 * times[name]) / lookAll(name);
  const [fastest] = [...peers].sort((a, b) => perThousand(a) - perThousand(b));
  heading(`${map.name}: 1,000 cells seen at range ${range}, speed against rot-js ${fastest}, the fastest peer`);
  for (const name of ours) ratio(name, perThousand(fastest), perThousand(name), { atLeast: 1.5 });
}

function benchMapSize(): void {
  heading('The same short job on a 4096×4096 map and on a 32×32 one');
  const [huge, small] = [4096, 32].map((size) => squareLayout({ width: size, height: size }));
  const jobs = {
    'a path of 6 steps': (layout: typeof huge) => shortestPath(layout, { start: [16, 16], goal: [19, 19] }),
    'sight within 6': (layout: typeof huge) => visibleFrom(layout, { from: [16, 16], range: 6 }),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const times = time({ huge: () => job(huge), small: () => job(small) }, { ms: 120 });
    ratio(name, times.huge, times.small, { atMost: 2 });
  }
}

const folder = process.argv[2];
benchMaze(folder ? readMap(folder, 'maze512-1-0') : generatedMaze());
benchRooms(folder ? readMap(folder, '32room_000') : generatedRooms());
benchSmallBoard();
benchSight(generatedRooms());
benchSight(scatteredPillars());
benchMapSize();
