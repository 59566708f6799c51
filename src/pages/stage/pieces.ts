import { coordKey, type LocationCoord } from '../../space/location';
import type { BoardView, FaceDownView, PieceView } from '../../view/types';
import { showEntity, type Tint } from './cast';
import { svg } from './dom';
import { CELL, type Geometry } from './geometry';
import type { Point } from './graph-layout';
import { monogram, nameOf, shown } from './text';

type Piece = PieceView | FaceDownView;

/** Past this many on one cell, the rest are a count. */
const MOST_TOKENS = 4;

/** Keeps a layer of tokens in step with a board. Only the cells whose pieces changed are drawn again. */
export function pieceLayer(layer: SVGGElement, geometry: Geometry, tint: Tint): (board: BoardView) => void {
  const drawn = new Map<string, { pieces: Piece[]; element: SVGElement }>();
  return (board) => {
    const stacks = new Map<string, Piece[]>();
    for (const piece of [...Object.values(board.pieces), ...Object.values(board.faceDown).flat()]) {
      const key = coordKey(piece.at);
      if (!stacks.has(key)) stacks.set(key, []);
      stacks.get(key)!.push(piece);
    }
    for (const [key, { pieces, element }] of drawn) {
      const now = stacks.get(key);
      if (now?.length === pieces.length && now.every((piece, i) => piece === pieces[i])) continue;
      element.remove();
      drawn.delete(key);
    }
    for (const [key, pieces] of stacks) {
      if (drawn.has(key)) continue;
      const element = stackOf(pieces, geometry, tint);
      // A footprint lies under whatever stands on its other cells.
      if (pieces.some(({ cells }) => cells.length > 1)) layer.prepend(element);
      else layer.append(element);
      drawn.set(key, { pieces, element });
    }
  };
}

function stackOf(pieces: readonly Piece[], geometry: Geometry, tint: Tint): SVGElement {
  const [x, y] = geometry.centre(pieces[0]!.at);
  const riders = pieces.filter((piece): piece is PieceView => 'mount' in piece && piece.mount !== null);
  const standing = pieces.filter((piece) => !('mount' in piece) || piece.mount === null);
  const token = (piece: Piece, [dx, dy]: Point, scale: number): SVGElement =>
    tint(
      tokenOf(piece, `translate(${x + dx} ${y + dy}) scale(${scale})`),
      ownerOf(piece),
      'entity' in piece ? piece.entity : undefined,
    );
  const scale = standing.length > 1 ? 0.66 : 1;
  const spotOf = (i: number): Point =>
    standing.length < 2 ? [0, 0] : standing.length === 2 ? [i * 20 - 10, 0] : [(i % 2) * 18 - 9, (i >> 1) * 18 - 9];
  const perchOf = (rider: PieceView): Point => {
    const mount = standing.findIndex((piece) => 'entity' in piece && piece.entity.id === rider.mount);
    const [left, top] = spotOf(Math.max(0, mount) % MOST_TOKENS);
    // Riders of one mount, and those whose mount is itself a rider, line up leftwards.
    const place =
      mount < 0 ? riders.indexOf(rider) : riders.filter((other) => other.mount === rider.mount).indexOf(rider);
    return [left + (11 - place * 12) * scale, top - 14 * scale];
  };
  const hidden = Math.max(0, standing.length - MOST_TOKENS) + Math.max(0, riders.length - MOST_TOKENS);
  return svg(
    'g',
    {},
    ...standing
      .filter(({ cells }) => cells.length > 1)
      .map((piece) => tint(footprintOf(piece.cells, geometry), ownerOf(piece))),
    ...standing.slice(0, MOST_TOKENS).map((piece, i) => token(piece, spotOf(i), scale)),
    ...riders.slice(0, MOST_TOKENS).map((rider) => token(rider, perchOf(rider), scale * 0.68)),
    hidden > 0 && svg('text', { class: 'caption', x, y: y + 21 }, `+${hidden}`),
  );
}

function ownerOf(piece: Piece): string | null | undefined {
  return 'entity' in piece ? piece.entity.owner : piece.owner;
}

/** A thick line through each pair of neighbouring cells makes one body. */
function footprintOf(cells: readonly LocationCoord[], geometry: Geometry): SVGElement {
  const points = cells.map(geometry.centre);
  const strokes = points.flatMap((a) =>
    points.filter((b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < CELL * 1.1).map((b) => `M${a}L${b}`),
  );
  return svg('path', { class: 'footprint', d: strokes.join('') });
}

function tokenOf(piece: Piece, transform: string): SVGElement {
  // A seat's pieces are round, and nobody's are square.
  const [half, rx] = ownerOf(piece) == null ? [12, 6] : [14, 14];
  const disc = svg('rect', { class: 'disc', x: -half, y: -half, width: 2 * half, height: 2 * half, rx });
  if (!('entity' in piece)) {
    return svg('g', { class: 'token unknown', transform }, svg('title', {}, 'face down'), disc, svg('text', {}, '?'));
  }
  const { entity, mount } = piece;
  const token = svg(
    'g',
    { class: entity.faceDown ? 'token face-down' : 'token', transform, 'data-id': entity.id },
    svg('title', {}, shown(entity.id), mount !== null && `, riding ${shown(mount)}`),
    disc,
    svg('text', {}, monogram(nameOf(entity))),
  );
  token.addEventListener('click', () => showEntity(entity));
  return token;
}
