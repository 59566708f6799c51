import { mistake, requireKnownKeys } from '../base/errors';
import { breadthFirst, breadthFirstFromBothEnds } from './breadth-first';
import { cheapestFirst, type PricedQuest } from './cheapest-first';
import { jumpPointPath, octile } from './jump-points';
import { type BoardLayout, requireLayout } from './layout';
import { LayoutGraph } from './layout-graph';
import type { Cell } from './location';
import { numberingOf } from './numbering';
import { allowFunction, requireAmount, requireFunction, requireGiven } from './options';
import { ReversedGraph } from './reversed-graph';
import { allowance } from './rounding';

/** What every search takes. */
interface SearchOptions<Coord> {
  readonly start: Coord;
  /** Where the searcher may not step. Asked at most once about a coordinate, and never about the start. */
  readonly isBlocked?: (coord: Coord) => boolean;
}

/** A search for one coordinate. */
export interface ShortestPathOptions<Coord> extends SearchOptions<Coord> {
  readonly goal: Coord;
}

/** A search for the first coordinate that will do. */
export interface NearestPathOptions<Coord> extends SearchOptions<Coord> {
  /** Asked about the start too. */
  readonly qualifies: (coord: Coord) => boolean;
}

/** A search for one coordinate, over steps that differ in cost. */
export interface CheapestPathOptions<Coord> extends ShortestPathOptions<Coord> {
  /** The cost of one step: 0 or more, or Infinity to forbid it. Default: √2 for a square's diagonal, else 1. */
  readonly cost?: (from: Coord, to: Coord) => number;
  /** The least that any step costs, portals included. It lets the search aim at the goal. */
  readonly minCost?: number;
}

/** A search for everything within a budget. */
export interface ReachableOptions<Coord> extends SearchOptions<Coord> {
  /** The most that may be spent. */
  readonly range: number;
  /** The cost of one step: 0 or more, or Infinity to forbid it. Default 1. */
  readonly cost?: (from: Coord, to: Coord) => number;
}

/** A path, without its start, and what its steps cost together. */
export interface PricedPath<Coord> {
  readonly path: Coord[];
  readonly cost: number;
}

/** A coordinate, and the least that it costs to get there. */
export interface Reach<Coord> {
  readonly coord: Coord;
  readonly cost: number;
}

/** The path of fewest steps, without the start and with the goal: `[]` if already there, null if there is no way. */
export function shortestPath<Coord>(
  layout: BoardLayout<Coord>,
  options: ShortestPathOptions<NoInfer<Coord>>,
): Coord[] | null {
  checkSearch('shortestPath', layout, options, ['start', 'goal', 'isBlocked']);
  requireGiven(options.goal, '"goal" of shortestPath');
  const graph = new LayoutGraph(layout, false);
  const [start, goal] = [graph.idOf(options.start), graph.idOf(options.goal)];
  if (start !== goal && isOutOfReach(layout, graph, options.goal)) return null;
  const isBlocked = byId(graph, options.isBlocked);
  const { chart } = graph;
  const path =
    chart.inlets !== undefined && start < chart.size && goal < chart.size
      ? breadthFirstFromBothEnds(graph, new ReversedGraph(chart, chart.inlets), start, goal, isBlocked)
      : breadthFirst(graph, start, { goal, isBlocked });
  return path && coordsOf(graph, path);
}

/** The shortest path to a coordinate that qualifies: `[]` if the start does, null if none can be reached. */
export function nearestReachablePath<Coord>(
  layout: BoardLayout<Coord>,
  options: NearestPathOptions<NoInfer<Coord>>,
): Coord[] | null {
  checkSearch('nearestReachablePath', layout, options, ['start', 'qualifies', 'isBlocked']);
  requireFunction(options.qualifies, '"qualifies" of nearestReachablePath');
  const graph = new LayoutGraph(layout, false);
  const quest = { isGoal: byId(graph, options.qualifies), isBlocked: byId(graph, options.isBlocked) };
  const path = breadthFirst(graph, graph.idOf(options.start), quest);
  return path && coordsOf(graph, path);
}

/** The path of least cost, or null if there is no way. */
export function cheapestPath<Coord>(
  layout: BoardLayout<Coord>,
  options: CheapestPathOptions<NoInfer<Coord>>,
): PricedPath<Coord> | null {
  checkSearch('cheapestPath', layout, options, ['start', 'goal', 'cost', 'minCost', 'isBlocked']);
  const { cost, minCost = 0, isBlocked } = options;
  requireGiven(options.goal, '"goal" of cheapestPath');
  allowFunction(cost, '"cost" of cheapestPath');
  requireAmount(minCost, '"minCost" of cheapestPath');
  if (minCost === Infinity) throw mistake('"minCost" of cheapestPath is Infinity. Use a finite number.');
  if (cost === undefined && minCost > 1)
    throw mistake(`"minCost" of cheapestPath is ${minCost}, but a step costs 1. Give "cost" too.`);

  const graph = new LayoutGraph(layout, true);
  const [start, goal] = [graph.idOf(options.start), graph.idOf(options.goal)];
  if (start !== goal && isOutOfReach(layout, graph, options.goal)) return null;
  const stepsLeft = minCost > 0 && layout.contains(options.goal) ? graph.chart.distanceTo(options.goal) : undefined;
  const quest = { goal, range: Infinity, minCost, stepsLeft, isBlocked, settle: undefined };
  if (cost === undefined) {
    const path = pathOfLeastLength(layout, graph, start, quest);
    return path && measured(graph, options.start, coordsOf(graph, path));
  }
  const found = cheapestFirst(graph, start, { ...quest, cost });
  return found && { path: coordsOf(graph, found.path), cost: found.cost };
}

function pathOfLeastLength<Coord>(
  layout: BoardLayout<Coord>,
  graph: LayoutGraph<Coord>,
  start: number,
  quest: Omit<PricedQuest<Coord>, 'cost'>,
): number[] | null {
  const { chart } = graph;
  const cost = (from: Coord, to: Coord): number => (chart.isDiagonal(from, to) ? Math.SQRT2 : 1);
  const board = numberingOf(layout)?.diagonals;
  if (board === undefined || start >= chart.size) return cheapestFirst(graph, start, { ...quest, cost })?.path ?? null;
  // Jumping looks at cells many times over, and takes whatever is in the way for a wall.
  if (!board.cutCorners && quest.isBlocked === undefined) return jumpPointPath(board, start, quest.goal);
  const [x, y] = graph.coordOf(quest.goal) as Cell;
  const stepsLeft = (from: Coord): number => octile(x - (from as Cell)[0], y - (from as Cell)[1]);
  return cheapestFirst(graph, start, { ...quest, cost, minCost: 1, stepsLeft })?.path ?? null;
}

/** Counts diagonals rather than adding them up, so that paths of one length round to one cost. */
function measured<Coord>({ chart }: LayoutGraph<Coord>, start: Coord, path: Coord[]): PricedPath<Coord> {
  const diagonals = path.filter((to, i) => chart.isDiagonal(i === 0 ? start : path[i - 1]!, to)).length;
  return { path, cost: path.length - diagonals + diagonals * Math.SQRT2 };
}

/** A movement range: everything that costs no more than `range` to get to, cheapest first, the start included. */
export function reachable<Coord>(
  layout: BoardLayout<Coord>,
  options: ReachableOptions<NoInfer<Coord>>,
): Reach<Coord>[] {
  checkSearch('reachable', layout, options, ['start', 'range', 'cost', 'isBlocked']);
  const { range, cost, isBlocked } = options;
  requireAmount(range, '"range" of reachable');
  allowFunction(cost, '"cost" of reachable');

  const graph = new LayoutGraph(layout, cost !== undefined);
  const start = graph.idOf(options.start);
  const found: Reach<Coord>[] = [];
  const settle = (id: number, spent: number): boolean => {
    found.push({ coord: graph.coordOf(id), cost: spent });
    return false;
  };
  if (cost) cheapestFirst(graph, start, { goal: -1, range, cost, minCost: 0, stepsLeft: undefined, isBlocked, settle });
  else breadthFirst(graph, start, { isGoal: settle, isBlocked: byId(graph, isBlocked), maxDepth: allowance(range, 1) });
  return found;
}

function checkSearch<Coord>(name: string, layout: unknown, options: SearchOptions<Coord>, known: string[]): void {
  requireLayout(layout, `the layout given to ${name}`);
  requireKnownKeys(options, known, name);
  requireGiven(options.start, `"start" of ${name}`);
  allowFunction(options.isBlocked, `"isBlocked" of ${name}`);
}

/** Only a portal can lead to what a layout does not contain. */
function isOutOfReach<Coord>(layout: BoardLayout<Coord>, graph: LayoutGraph<Coord>, goal: Coord): boolean {
  return graph.chart.detours === undefined && !layout.contains(goal);
}

function byId<Coord>(
  graph: LayoutGraph<Coord>,
  test: ((coord: Coord) => boolean) | undefined,
): ((id: number) => boolean) | undefined {
  return test && ((id) => test(graph.coordOf(id)));
}

function coordsOf<Coord>(graph: LayoutGraph<Coord>, ids: readonly number[]): Coord[] {
  const coords = new Array<Coord>(ids.length);
  for (let i = 0; i < ids.length; i++) coords[i] = graph.coordOf(ids[i]!);
  return coords;
}
