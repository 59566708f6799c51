import { isCell, type LocationCoord } from '../../space/location';
import type { BoardView } from '../../view/types';
import type { Cast } from './cast';
import { svg } from './dom';
import type { Geometry } from './geometry';
import { shown } from './text';

const BRICKS = 'm-19-6.5h38m-38 13h38m-19 0v12.5m-9.5-12.5v-13m19 0v13m-9.5-13v-12.5';

/** The parts of a board that never change: its links, cells, walls and the names of its nodes. */
export function groundOf(geometry: Geometry, cast: Cast): SVGElement[] {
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
    ...wallsOf(walls, geometry),
    names,
  ];
}

function wallsOf(walls: readonly LocationCoord[], { kind, centre, tiles }: Geometry): SVGElement[] {
  const mortar = kind === 'square' ? walls.map((wall) => `M${centre(wall)}${BRICKS}`) : [];
  return [svg('path', { class: 'walls', d: tiles(walls) }), svg('path', { class: 'mortar', d: mortar.join('') })];
}

/** A sheet over the whole board, with a hole for each cell in sight. */
export function fogOver({ box, tiles }: Geometry, { lit }: BoardView): SVGElement[] {
  const sheet = `M${box.x},${box.y}h${box.width}v${box.height}h${-box.width}z`;
  return lit ? [svg('path', { class: 'fog', d: sheet + tiles(Object.values(lit)) })] : [];
}
