import { type Cell, coordKey, isCell, type LocationCoord } from '../../space/location';
import type { BoardShape } from '../../space/numbering';
import { layOutGraph, type Point } from './graph-layout';

/** The width of a cell in a board's own drawing units. */
export const CELL = 40;
const LINK = 1.75 * CELL;

/** Where a board's cells are drawn. */
export interface Geometry {
  readonly kind: BoardShape['kind'];
  readonly cells: readonly LocationCoord[];
  readonly walls: readonly LocationCoord[];
  readonly links: readonly (readonly [LocationCoord, LocationCoord])[];
  readonly box: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  centre(coord: LocationCoord): Point;
  /** Path data for the outlines of some cells. */
  tiles(coords: readonly LocationCoord[]): string;
}

/** A path for each kind of cell, from its centre. */
const TILES = {
  square: 'm-16-19h32q3 0 3 3v32q0 3-3 3h-32q-3 0-3-3v-32q0-3 3-3z',
  hex: 'm0-21.8l18.9 10.9v21.8l-18.9 10.9l-18.9-10.9v-21.8z',
  graph: 'm-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z',
};

/**
 * A hand-written layout has no shape, and is drawn as the coordinates that were `seen` on it.
 * A graph is turned so that its `entrance` is on the left.
 */
export function geometryOf(
  shape: BoardShape | null,
  seen: readonly LocationCoord[],
  entrance?: LocationCoord,
): Geometry {
  if (shape === null) return seen.every(isCell) ? grid('square', seen, []) : graph(seen, []);
  if (shape.kind === 'graph') return graph(shape.nodes, shape.edges, entrance);
  if (shape.kind === 'hex') return grid('hex', shape.cells, []);
  const walls = new Set(shape.walls.map(coordKey));
  const all = Array.from(
    { length: shape.width * shape.height },
    (_, i): Cell => [i % shape.width, Math.floor(i / shape.width)],
  );
  return grid(
    'square',
    all.filter((cell) => !walls.has(coordKey(cell))),
    shape.walls,
  );
}

function grid(kind: 'square' | 'hex', cells: readonly Cell[], walls: readonly Cell[]): Geometry {
  return measured({ kind, cells, walls, links: [] }, [24, 26], (coord) => {
    const [x, y] = isCell(coord) ? coord : [0, 0];
    return kind === 'hex' ? [CELL * (x + y / 2), CELL * y * 0.866] : [CELL * x, CELL * y];
  });
}

function graph(nodes: readonly LocationCoord[], links: Geometry['links'], entrance?: LocationCoord): Geometry {
  const indexes = new Map(nodes.map((node, i) => [coordKey(node), i]));
  const indexOf = (node: LocationCoord): number => indexes.get(coordKey(node)) ?? 0;
  const points = layOutGraph(
    nodes.length,
    links.map(([a, b]) => [indexOf(a), indexOf(b)]),
  );
  const side = entrance !== undefined && points[indexOf(entrance)]![0] > 0 && links.length > 0 ? -1 : 1;
  return measured({ kind: 'graph', cells: nodes, walls: [], links }, [32, 36], (node) => {
    const [x, y] = points[indexOf(node)] ?? [0, 0];
    return [side * x * LINK, y * LINK];
  });
}

function measured(
  parts: Pick<Geometry, 'kind' | 'cells' | 'walls' | 'links'>,
  margin: Point,
  centre: Geometry['centre'],
): Geometry {
  const points = [...parts.cells, ...parts.walls].map(centre);
  const span = (axis: 0 | 1): Point => {
    const first = points[0]?.[axis] ?? 0;
    const least = points.reduce((value, point) => Math.min(value, point[axis]), first);
    const most = points.reduce((value, point) => Math.max(value, point[axis]), first);
    return [least - margin[axis], most - least + 2 * margin[axis]];
  };
  const [[x, width], [y, height]] = [span(0), span(1)];
  const tiles: Geometry['tiles'] = (coords) => coords.map((coord) => `M${centre(coord)}${TILES[parts.kind]}`).join('');
  return { ...parts, box: { x, y, width, height }, centre, tiles };
}
