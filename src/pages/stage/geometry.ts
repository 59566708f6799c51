import { type Cell, coordKey, isCell, type LocationCoord } from '../../space/location';
import type { BoardShape } from '../../space/numbering';
import { layOutGraph, type Point } from './graph-layout';

/** The width of a cell in a board's own drawing units. */
export const CELL = 40;
const LINK = 1.6 * CELL;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Where a board's cells are drawn. */
export interface Geometry {
  readonly kind: keyof typeof TILES;
  readonly cells: readonly LocationCoord[];
  readonly walls: readonly LocationCoord[];
  readonly links: readonly (readonly [LocationCoord, LocationCoord])[];
  readonly box: Box;
  /** The box around some cells, with room for `spare` more on each side as far as the board goes. */
  boxAround(coords: readonly LocationCoord[], spare: number): Box;
  centre(coord: LocationCoord): Point;
  /** Path data for the outlines of some cells. */
  tiles(coords: readonly LocationCoord[]): string;
}

/** A path for each kind of cell, from its centre. */
const TILES = {
  square: 'm-17-19.4h34q2.4 0 2.4 2.4v34q0 2.4-2.4 2.4h-34q-2.4 0-2.4-2.4v-34q0-2.4 2.4-2.4z',
  hex: 'm0-21.8l18.9 10.9v21.8l-18.9 10.9l-18.9-10.9v-21.8z',
  flatHex: 'm-21.8 0l10.9 18.9h21.8l10.9-18.9l-10.9-18.9h-21.8z',
  holes: 'm-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0z',
  graph: 'm-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z',
};

/** How a board is to be drawn. */
export interface Layout {
  /** Null for a hand-written layout. */
  readonly shape: BoardShape | null;
  /** A graph is mirrored so that this node is on the left. */
  readonly entrance?: LocationCoord;
  /** Whether a grid is seen from its far side. */
  readonly turned?: boolean;
  readonly holes?: boolean;
}

/** A hand-written layout is drawn as the coordinates that were `seen` on it. */
export function geometryOf(layout: Layout, seen: readonly LocationCoord[]): Geometry {
  const { shape, entrance } = layout;
  if (shape === null) return seen.every(isCell) ? grid('square', seen, [], layout) : graph(seen, []);
  if (shape.kind === 'graph') return graph(shape.nodes, shape.edges, entrance);
  if (shape.kind === 'hex') return grid(shape.flatTop ? 'flatHex' : 'hex', shape.cells, [], layout);
  const walls = new Set(shape.walls.map(coordKey));
  const all = Array.from(
    { length: shape.width * shape.height },
    (_, i): Cell => [i % shape.width, Math.floor(i / shape.width)],
  );
  return grid(
    'square',
    all.filter((cell) => !walls.has(coordKey(cell))),
    shape.walls,
    layout,
  );
}

function grid(
  kind: 'square' | 'hex' | 'flatHex',
  cells: readonly Cell[],
  walls: readonly Cell[],
  { turned, holes }: Layout,
): Geometry {
  const unit = turned ? -CELL : CELL;
  const centre = (coord: LocationCoord): Point => {
    const [x, y] = isCell(coord) ? coord : [0, 0];
    if (kind === 'flatHex') return [unit * x * 0.866, unit * (y + x / 2)];
    return kind === 'hex' ? [unit * (x + y / 2), unit * y * 0.866] : [unit * x, unit * y];
  };
  return withBounds(
    { kind: holes ? 'holes' : kind, cells, walls, links: [] },
    kind === 'square' ? [22, 22] : [25, 25],
    centre,
  );
}

function graph(nodes: readonly LocationCoord[], links: Geometry['links'], entrance?: LocationCoord): Geometry {
  const indexes = new Map(nodes.map((node, i) => [coordKey(node), i]));
  const indexOf = (node: LocationCoord): number => indexes.get(coordKey(node)) ?? 0;
  const points = layOutGraph(
    nodes.length,
    links.map(([a, b]) => [indexOf(a), indexOf(b)]),
  );
  const side = entrance !== undefined && points[indexOf(entrance)]![0] > 0 && links.length > 0 ? -1 : 1;
  return withBounds({ kind: 'graph', cells: nodes, walls: [], links }, [30, 38], (node) => {
    const [x, y] = points[indexOf(node)] ?? [0, 0];
    return [side * x * LINK, y * LINK];
  });
}

function withBounds(
  parts: Pick<Geometry, 'kind' | 'cells' | 'walls' | 'links'>,
  margin: Point,
  centre: Geometry['centre'],
): Geometry {
  const span = (coords: readonly LocationCoord[], axis: 0 | 1): Point => {
    const values = coords.map((coord) => centre(coord)[axis]);
    const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
    const most = values.reduce((a, b) => Math.max(a, b), values[0] ?? 0);
    return [least - margin[axis], most + margin[axis]];
  };
  const all = [...parts.cells, ...parts.walls];
  const bounds = [span(all, 0), span(all, 1)] as const;
  const boxOf = ([left, right]: Point, [top, bottom]: Point): Box => ({
    x: left,
    y: top,
    width: right - left,
    height: bottom - top,
  });
  const boxAround: Geometry['boxAround'] = (coords, spare) => {
    const widened = (axis: 0 | 1): Point => {
      const [least, most] = span(coords, axis);
      return [Math.max(bounds[axis][0], least - spare * CELL), Math.min(bounds[axis][1], most + spare * CELL)];
    };
    return boxOf(widened(0), widened(1));
  };
  const tiles: Geometry['tiles'] = (coords) => coords.map((coord) => `M${centre(coord)}${TILES[parts.kind]}`).join('');
  return { ...parts, box: boxOf(...bounds), boxAround, centre, tiles };
}
