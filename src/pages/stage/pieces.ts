import { fileUnder } from '../../base/lists';
import { coordKey, type LocationCoord } from '../../space/location';
import type { BoardView, FaceDownView, PieceView } from '../../view/types';
import { type Cast, tint } from './cast';
import { svg } from './dom';
import { faceDownToken, standingFor, tokenOf } from './figures';
import { CELL, type Geometry } from './geometry';
import type { Point } from './graph-layout';

type Piece = PieceView | FaceDownView;

/** Past this many on one cell, the rest are a count. */
const MOST_TOKENS = 4;

/** Keeps a layer of tokens in step with a board. Only the cells whose pieces changed are drawn again, or `all`. */
export function pieceLayer(
  layer: SVGGElement,
  geometry: Geometry,
  cast: Cast,
): (board: BoardView, all: boolean) => void {
  const drawn = new Map<string, { pieces: Piece[]; element: SVGElement }>();
  return (board, all) => {
    const stacks = new Map<string, Piece[]>();
    for (const piece of [...Object.values(board.pieces), ...Object.values(board.faceDown).flat()]) {
      const key = coordKey(piece.at);
      fileUnder(stacks, key, piece);
    }
    for (const [key, { pieces, element }] of drawn) {
      const now = stacks.get(key);
      if (!all && now?.length === pieces.length && now.every((piece, i) => piece === pieces[i])) continue;
      element.remove();
      drawn.delete(key);
    }
    for (const [key, pieces] of stacks) {
      if (drawn.has(key)) continue;
      const element = stackOf(pieces, geometry, cast);
      // A footprint lies under whatever stands on its other cells.
      if (pieces.some(({ cells }) => cells.length > 1)) layer.prepend(element);
      else layer.append(element);
      drawn.set(key, { pieces, element });
    }
  };
}

function stackOf(pieces: readonly Piece[], geometry: Geometry, cast: Cast): SVGElement {
  const [x, y] = geometry.centre(pieces[0]!.at);
  const riders = pieces.filter((piece): piece is PieceView => 'mount' in piece && piece.mount !== null);
  const standing = pieces.filter((piece) => !('mount' in piece) || piece.mount === null);
  const token = (piece: Piece, [dx, dy]: Point, scale: number): SVGElement =>
    svg(
      'g',
      { transform: `translate(${x + dx} ${y + dy}) scale(${scale})` },
      'entity' in piece
        ? standingFor(tokenOf(cast.entity(piece.entity.id)!, cast), piece.entity)
        : faceDownToken(piece.owner, cast),
    );
  const scale = standing.length > 1 ? 0.68 : 1;
  const spotOf = (i: number): Point =>
    standing.length < 2 ? [0, 0] : standing.length === 2 ? [i * 20 - 10, 0] : [(i % 2) * 18 - 9, (i >> 1) * 18 - 9];
  const perchOf = (rider: PieceView): Point => {
    const mount = standing.findIndex((piece) => 'entity' in piece && piece.entity.id === rider.mount);
    const [left, top] = spotOf(Math.max(0, mount) % MOST_TOKENS);
    // Riders of one mount, and those whose mount is itself a rider, line up leftwards.
    const place =
      mount < 0 ? riders.indexOf(rider) : riders.filter((other) => other.mount === rider.mount).indexOf(rider);
    return [left + (12 - place * 12) * scale, top - 13 * scale];
  };
  const hidden = Math.max(0, standing.length - MOST_TOKENS) + Math.max(0, riders.length - MOST_TOKENS);
  return svg(
    'g',
    {},
    ...standing
      .filter(({ cells }) => cells.length > 1)
      .map((piece) => tint(footprintOf(piece.cells, geometry), cast.seatColor(ownerOf(piece)))),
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
