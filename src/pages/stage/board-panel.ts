import { own } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import type { LocationCoord } from '../../space/location';
import type { BoardView } from '../../view/types';
import type { Tint } from './cast';
import { button, fill, html, svg, withAttributes } from './dom';
import { beltOf, fixturesOn, fogOver } from './fixtures';
import { CELL, type Geometry } from './geometry';
import { type Panel, panelFrame, type Scene } from './panel';
import { pieceLayer } from './pieces';
import { terrainOf } from './terrain';
import { shown } from './text';

/** A board of more cells across than this is shrunk to that size, and can be zoomed. */
const WIDEST = 16;

export function boardPanel(id: string, note: string, geometry: Geometry, outline: GameOutline, tint: Tint): Panel {
  const { box } = geometry;
  const fog = svg('path', { class: 'fog' });
  const trail = svg('g');
  const fixtures = svg('g');
  const pieces = svg('g');
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  const belts = outline.conveyors.filter(({ board }) => board === id);
  const terrain = svg(
    'svg',
    { viewBox, class: 'terrain' },
    ...terrainOf(geometry),
    ...belts.map((belt) => beltOf(belt, geometry)),
  );
  const picture = svg('svg', { viewBox, role: 'img', 'aria-label': shown(id) }, fixtures, fog, trail, pieces);
  const viewport = html('div', 'viewport', terrain, picture);
  const shrink = Math.max(1, box.width / CELL / WIDEST, box.height / CELL / WIDEST);
  viewport.style.setProperty('--columns', String(box.width / CELL / shrink));
  viewport.style.setProperty('--rows', String(box.height / CELL / shrink));

  viewport.classList.toggle('shrunk', shrink > 2);

  let zoom = 1;
  let focus: LocationCoord | undefined;
  const cellRect = (coord: LocationCoord): DOMRect => {
    const matrix = picture.getScreenCTM()!;
    const { x, y } = new DOMPoint(...geometry.centre(coord)).matrixTransform(matrix);
    const size = Math.max(10, CELL * matrix.a);
    return new DOMRect(x - size / 2, y - size / 2, size, size);
  };
  const follow = (): void => {
    if (zoom === 1 || focus === undefined) return;
    const [cell, frame] = [cellRect(focus), viewport.getBoundingClientRect()];
    viewport.scrollBy(cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2);
  };
  const zoomBy = (factor: number) => (): void => {
    zoom = Math.min(Math.max(1, zoom * factor), shrink * 2);
    viewport.style.setProperty('--zoom', String(zoom));
    viewport.classList.toggle('zoomed', zoom > 1);
    follow();
    viewport.dispatchEvent(new Event('scroll'));
  };
  const zoomButtons = shrink > 1 && [
    withAttributes(button('zoom', '−', zoomBy(0.5)), { 'aria-label': 'Zoom out' }),
    withAttributes(button('zoom', '+', zoomBy(2)), { 'aria-label': 'Zoom in' }),
  ];
  const element = panelFrame(`board ${geometry.kind}`, id, html('span', '', note, ...(zoomButtons || [])), viewport);
  element.style.flexGrow = String(box.width / shrink);

  const drawPieces = pieceLayer(pieces, geometry, tint);
  let last: BoardView | undefined;
  return {
    element,
    draw(scene) {
      const board = own(scene.view.containers, id) as BoardView;
      if (board.lit !== last?.lit) {
        fog.setAttribute('d', board.lit ? fogOver(geometry, Object.values(board.lit)) : '');
      }
      if (board.pieces !== last?.pieces || board.faceDown !== last.faceDown) drawPieces(board);
      last = board;
      fill(fixtures, fixturesOn(id, outline, scene, geometry));
      const touched = touchedCells(id, board, scene);
      fill(
        trail,
        ...Object.entries(touched).map(([kind, cells]) =>
          svg('path', { class: `touched ${kind}`, d: geometry.tiles(cells) }),
        ),
      );
      focus = touched.crossed.at(-1) ?? touched.walked.at(-1) ?? focus;
      follow();
    },
    anchor({ coord }) {
      const frame = viewport.getBoundingClientRect();
      if (coord === undefined) return { rect: frame, round: false };
      // A cell that is scrolled out of sight is pointed to at the edge.
      const rect = cellRect(coord);
      rect.x = Math.min(Math.max(rect.x, frame.left), frame.right - rect.width);
      rect.y = Math.min(Math.max(rect.y, frame.top), frame.bottom - rect.height);
      return { rect, round: true };
    },
  };
}

function touchedCells(
  id: string,
  board: BoardView,
  { movements, rejected }: Scene,
): Record<'walked' | 'crossed' | 'refused', LocationCoord[]> {
  const ends = (byPortal: boolean): LocationCoord[] =>
    movements
      .filter(({ type }) => (type === 'transit') === byPortal)
      .flatMap(({ from, to }) => [from, to])
      .flatMap((place) => (place?.container === id && place.coord !== undefined ? [place.coord] : []));
  const refused = [...rejected].map((piece) => own(board.pieces, piece)?.at).filter((at) => at !== undefined);
  return { walked: ends(false), crossed: ends(true), refused };
}
