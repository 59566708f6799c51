import { isCell, type LocationCoord } from '../../space/location';
import type { BoardView } from '../../view/types';
import type { Terrain } from '../../world/terrain';
import { type Cast, paleColor, tint } from './cast';
import { type Child, svg } from './dom';
import { type Box, CELL, type Geometry } from './geometry';
import { shown } from './text';

/** For the kinds of terrain that an author gives no colour. */
const USUAL_COLORS = new Map(
  Object.entries({
    floor: '#ecd9b0',
    rock: '#5c4a3d',
    water: '#7db8e0',
    grass: '#a9cf7f',
    forest: '#5f9a5c',
    mud: '#a58462',
    lava: '#e8703a',
  }),
);
/** A board of more cells across than this is cut down to what is known of it. */
const WIDEST_UNCUT = 9;
const SPARE_CELLS = 1;
const BRICKS = 'm-19-6.5h38m-38 13h38m-19 0v12.5m-9.5-12.5v-13m19 0v13m-9.5-13v-12.5';

/** The parts of a board that never change: its links, cells, walls and the names of its nodes. */
export function groundOf(geometry: Geometry, ground: Terrain | undefined, cast: Cast): Child[] {
  const { kind, cells, walls, links, centre, tiles } = geometry;
  const names = svg('g');
  for (const node of kind === 'graph' ? cells : []) {
    const [x, y] = centre(node);
    names.append(svg('text', { class: 'caption', x, y: y + 28 }, shown(cast.value(node), 14)));
  }
  // Neighbours differ in shade, as on a chessboard. Hexes need three shades for that.
  const shadeOf = (coord: LocationCoord): number =>
    isCell(coord)
      ? ((kind === 'square' ? 2 * (coord[0] + coord[1]) : coord[0] - coord[1]) + 1.2e9) % (kind === 'square' ? 4 : 3)
      : 0;
  return [
    svg('path', { class: 'links', d: links.map(([a, b]) => `M${centre(a)}L${centre(b)}`).join('') }),
    ...[0, 1, 2].map((shade) =>
      svg('path', { class: `floor shade-${shade}`, d: tiles(cells.filter((cell) => shadeOf(cell) === shade)) }),
    ),
    ground && drawGround(ground, cells, geometry, cast, false),
    drawGround({ wall: true }, walls, geometry, cast, false),
    names,
  ];
}

/** The cells whose terrain was written in play. */
export function drawTerrain({ terrain = {} }: BoardView, geometry: Geometry, cast: Cast): SVGElement[] {
  const alike = new Map<string, { terrain: Terrain; cells: LocationCoord[] }>();
  for (const { at, ...one } of Object.values(terrain)) {
    const key = JSON.stringify([one.kind, one.wall, one.cost]);
    if (!alike.has(key)) alike.set(key, { terrain: one, cells: [] });
    alike.get(key)!.cells.push(at);
  }
  return [...alike.values()].map((group) => drawGround(group.terrain, group.cells, geometry, cast, true));
}

/** Some cells of one terrain. With `signed`, each shows its glyph and its cost. */
function drawGround(
  terrain: Terrain,
  cells: readonly LocationCoord[],
  geometry: Geometry,
  cast: Cast,
  signed: boolean,
): SVGElement {
  const { kind = terrain.wall ? 'wall' : 'floor', wall, cost = 1 } = terrain;
  const color = cast.given('colors', kind) ?? USUAL_COLORS.get(kind) ?? (wall ? '#6b6663' : paleColor(kind));
  const glyph = cast.given('glyphs', kind);
  const signs = (signed ? cells : [])
    .map(geometry.centre)
    .flatMap(([x, y]) => [
      glyph && svg('text', { class: 'sign', x, y }, shown(glyph, 8)),
      cost !== 1 && !wall && svg('text', { class: 'cost', x: x + 11, y: y - 11 }, shown(String(cost), 4)),
    ]);
  const mortar =
    wall && kind === 'wall' && !glyph && !cast.given('colors', kind) && geometry.kind === 'square'
      ? cells.map((cell) => `M${geometry.centre(cell)}${BRICKS}`)
      : [];
  const tiles = svg('path', { class: 'floor', d: geometry.tiles(cells) });
  const patch = svg('g', { class: 'land' }, svg('title', {}, cast.label(kind)), tiles);
  patch.append(
    svg('path', { class: 'mortar', d: mortar.join('') }),
    ...signs.filter((sign) => typeof sign === 'object'),
  );
  return tint(patch, color);
}

/** Sheets over the whole board: one with a hole for each cell in sight, and one for each that has been explored. */
export function fogOver({ box, tiles }: Geometry, { lit, explored, ground }: BoardView): SVGElement[] {
  if (lit === null) return [];
  const whole = `M${box.x},${box.y}h${box.width}v${box.height}h${-box.width}z`;
  const sheet = (kind: string, holes: BoardView['lit'] & {}): SVGElement =>
    svg('path', { class: `fog ${kind}`, d: whole + tiles(Object.values(holes)) });
  return [sheet('dark', lit), sheet(ground?.wall ? 'unknown solid' : 'unknown', explored ?? lit)];
}

/** The part of a board that is worth showing: of a large or solid one, only what has been explored or dug out. */
export function knownBox(board: BoardView, geometry: Geometry, more: readonly LocationCoord[]): Box {
  const { box } = geometry;
  const dug = board.ground?.wall ? Object.values(board.terrain ?? {}).map(({ at }) => at) : [];
  const known = board.explored ? Object.values(board.explored) : dug;
  const isLarge = Math.max(box.width, box.height) > (WIDEST_UNCUT + 1) * CELL;
  if (!board.ground?.wall && !(isLarge && board.explored)) return box;
  if (known.length === 0)
    return more.length > 0 ? geometry.boxAround(more, SPARE_CELLS) : { ...box, width: 2.5 * CELL, height: CELL };
  const pieces = Object.values(board.pieces).map(({ at }) => at);
  return geometry.boxAround([...known, ...pieces, ...more], board.explored && board.ground?.wall ? 0 : SPARE_CELLS);
}
