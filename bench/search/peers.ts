import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import PF from 'pathfinding';
import { Path } from 'rot-js';
import type { Cell, GridMap, Query } from './maps';
import type { Runner } from './race';

export type StepCost = (from: Cell, to: Cell) => number;

export const manhattan: StepCost = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

export const octile: StepCost = (a, b) => {
  const [dx, dy] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
};

function costAlong(cells: readonly Cell[], cost: StepCost): number {
  return cells.reduce((sum, cell, i) => (i === 0 ? 0 : sum + cost(cells[i - 1], cell)), 0);
}

function openTest({ size, walls }: GridMap) {
  return (x: number, y: number) => x >= 0 && x < size && y >= 0 && y < size && walls[y * size + x] === 0;
}

/** Both of ngraph.path's exact finders, with numeric ids and costs stored on the links. `cost` is the same both ways. */
export function ngraphPeers(map: GridMap, diagonals: boolean, cost: StepCost): Runner[] {
  const isOpen = openTest(map);
  const idOf = ([x, y]: Cell) => y * map.size + x;
  const graph = createGraph<Cell, number>();
  const cells = Array.from(map.walls, (_, id): Cell => [id % map.size, Math.floor(id / map.size)]).filter((cell) =>
    isOpen(...cell),
  );
  for (const cell of cells) graph.addNode(idOf(cell), cell);
  for (const [x, y] of cells) {
    const link = (toX: number, toY: number) => {
      if (!isOpen(toX, toY) || !isOpen(x, toY) || !isOpen(toX, y)) return;
      graph.addLink(idOf([x, y]), idOf([toX, toY]), cost([x, y], [toX, toY]));
    };
    link(x + 1, y);
    link(x, y + 1);
    if (diagonals) for (const toX of [x - 1, x + 1]) link(toX, y + 1);
  }
  const estimate = diagonals ? octile : manhattan;
  return (['nba', 'aStar'] as const).map((kind): Runner<{ data: Cell }[]> => {
    const finder = ngraphPath[kind](graph, {
      distance: (_from, _to, link) => link.data,
      heuristic: (from, to) => estimate(from.data, to.data),
    });
    return {
      name: `ngraph.path ${kind}`,
      search: ({ start, goal }) => finder.find(idOf(start), idOf(goal)),
      measure: (nodes) =>
        costAlong(
          nodes.map((node) => node.data),
          cost,
        ),
    };
  });
}

/** The finders of pathfinding that give shortest paths. It has no terrain costs. */
export function pathfindingPeers(map: GridMap, diagonals: boolean): Runner[] {
  const grid = new PF.Grid(map.size, map.size);
  map.walls.forEach((wall, id) => {
    grid.setWalkableAt(id % map.size, Math.floor(id / map.size), !wall);
  });
  const options = diagonals
    ? { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile }
    : { diagonalMovement: PF.DiagonalMovement.Never, heuristic: PF.Heuristic.manhattan };
  const kinds = [
    'AStarFinder',
    'JumpPointFinder',
    ...(diagonals ? [] : ['BreadthFirstFinder', 'BiBreadthFirstFinder']),
  ];
  return kinds.map((kind): Runner<Cell[]> => {
    const finder = new PF[kind](options);
    return {
      name: `pathfinding ${kind}`,
      search: ({ start, goal }) => finder.findPath(start[0], start[1], goal[0], goal[1], grid),
      measure: (cells) => costAlong(cells, octile),
      // A search spoils the grid. The library's advice is to clone it each time; wiping it in place is quicker.
      reset() {
        for (const row of grid.nodes) {
          for (const node of row) {
            if (!node.opened) continue;
            node.opened = node.closed = false;
            node.parent = null;
            node.g = node.h = node.f = 0;
          }
        }
      },
    };
  });
}

/** Four neighbours only: rot-js counts a diagonal as 1 and cuts corners. */
export function rotPeers(map: GridMap): Runner[] {
  const isOpen = openTest(map);
  return (['AStar', 'Dijkstra'] as const).map(
    (kind): Runner<Cell[]> => ({
      name: `rot-js ${kind}`,
      search({ start, goal }: Query) {
        const cells: Cell[] = [];
        new Path[kind](goal[0], goal[1], isOpen, { topology: 4 }).compute(start[0], start[1], (x, y) => {
          cells.push([x, y]);
        });
        return cells;
      },
      measure: (cells) => costAlong(cells, manhattan),
    }),
  );
}
