import { svg } from './dom';
import type { Geometry } from './geometry';
import { coordText, shown } from './text';

const BRICKS = 'm-19-6.5h38m-38 13h38m-19 0v12.5m-9.5-12.5v-13m19 0v13m-9.5-13v-12.5';

/** The parts of a board that never change: its links, cells, walls and the names of its nodes. */
export function terrainOf({ kind, cells, walls, links, centre, tiles }: Geometry): SVGElement[] {
  const names = svg('g');
  for (const node of kind === 'graph' ? cells : []) {
    const [x, y] = centre(node);
    names.append(svg('text', { class: 'caption', x, y: y + 28 }, shown(coordText(node), 14)));
  }
  return [
    svg('path', { class: 'links', d: links.map(([a, b]) => `M${centre(a)}L${centre(b)}`).join('') }),
    svg('path', { class: 'floor', d: tiles(cells) }),
    svg('path', { class: 'walls', d: tiles(walls) }),
    svg('path', { class: 'mortar', d: walls.map((wall) => `M${centre(wall)}${BRICKS}`).join('') }),
    names,
  ];
}
