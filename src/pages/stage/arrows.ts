import { svg } from './dom';
import type { Point } from './graph-layout';
import type { Anchor } from './panel';
import { shown } from './text';

export interface Arrow {
  /** `portal` is at rest, `near` is a portal under the pointer, `plan` and `leap` are a move and a transit to come. */
  readonly kind: 'portal' | 'near' | 'move' | 'transit' | 'plan' | 'leap';
  readonly from: Anchor;
  readonly to: Anchor;
  readonly twoWay?: boolean;
  readonly label?: string | null;
}

const HEAD_SIZES = { portal: 7, near: 8, move: 9, transit: 12, plan: 10, leap: 12 };

/** Curved arrows in the window's coordinates, and over them their labels, moved along so that none covers another. */
export function drawArrows(arrows: readonly Arrow[]): SVGElement[] {
  const taken: DOMRect[] = [];
  const labels: SVGElement[] = [];
  const lines = arrows.map(({ kind, from, to, twoWay, label }) => {
    const curve = curveBetween(from, to, kind === 'move' || kind === 'plan');
    const [start, out, into, end] = curve;
    const size = HEAD_SIZES[kind];
    const d = `M${twoWay ? towards(start, out, size / 2) : start}C${out} ${into} ${towards(end, into, size / 2)}`;
    if (typeof label === 'string') labels.push(labelOn(curve, shown(label, 24), kind, taken));
    return svg(
      'g',
      { class: `arrow ${kind}` },
      svg('path', { class: 'halo', d }),
      svg('path', { class: 'line', d }),
      svg('path', { class: 'head', d: headAt(end, into, size) + (twoWay ? headAt(start, out, size) : '') }),
    );
  });
  return [...lines, ...labels];
}

/** A cubic Bézier curve. */
type Curve = readonly [Point, Point, Point, Point];

function curveBetween(from: Anchor, to: Anchor, straight: boolean): Curve {
  const a = facing(from, centreOf(to));
  const b = facing(to, from.round ? a : centreOf(from));
  const [out, into] = from.round && to.round ? arch(a, b, straight) : drop(a, b, centreOf(from), centreOf(to));
  const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
  const drag = straight ? 1 : 0.3;
  // An end moves out to the rim of its cell, and drags its control point along, so that the heading stays.
  const rim = ({ rect, round }: Anchor, point: Point, control: Point, share: number): [Point, Point] => {
    const [x, y] = towards(point, control, round ? Math.min(rect.width, length) * share : 0);
    return [
      [x, y],
      [control[0] + (x - point[0]) * drag, control[1] + (y - point[1]) * drag],
    ];
  };
  const [end, beforeEnd] = rim(to, b, into, straight ? 0.34 : 0.4);
  return [...rim(from, a, out, straight ? 0.27 : 0.4), beforeEnd, end];
}

/** Between cells, a portal arches upwards, clear of the names under nodes. */
function arch([x, y]: Point, b: Point, straight: boolean): [Point, Point] {
  const [dx, dy] = [b[0] - x, b[1] - y];
  const bend = straight
    ? 0
    : Math.min(0.25, 90 / Math.hypot(dx, dy)) * (dx < 0 ? -1 : 1) * (Math.abs(dx) / (Math.hypot(dx, dy) || 1)) ** 2;
  const along = (share: number): Point => [x + dx * share + dy * bend, y + dy * share - dx * bend];
  return [along(0.3), along(0.7)];
}

/** A box is left and met upright, so that the line runs between rows of panels rather than through them. */
function drop(a: Point, b: Point, centreA: Point, centreB: Point): [Point, Point] {
  const reach = Math.max(Math.min(50, Math.abs(b[0] - a[0])), Math.abs(b[1] - a[1]) * 0.6);
  const away = (end: Point, centre: Point, other: Point): Point => [
    end[0],
    end[1] + reach * (Math.sign(end[1] - centre[1]) || Math.sign(other[1] - end[1]) || 1),
  ];
  return [away(a, centreA, b), away(b, centreB, a)];
}

function centreOf({ rect }: Anchor): Point {
  return [rect.x + rect.width / 2, rect.y + rect.height / 2];
}

/** A cell's centre, or the middle of a box's top or bottom edge: towards `other`, or if that is level, the window's middle. */
function facing(anchor: Anchor, other: Point): Point {
  const { rect, round } = anchor;
  const [x, y] = centreOf(anchor);
  const aim = Math.abs(other[1] - y) > rect.height ? other[1] : window.innerHeight / 2;
  return [x, round ? y : aim > y ? rect.bottom : rect.top];
}

function towards([x, y]: Point, [tx, ty]: Point, distance: number): Point {
  const share = distance / (Math.hypot(tx - x, ty - y) || 1);
  return [x + (tx - x) * share, y + (ty - y) * share];
}

function headAt(tip: Point, behind: Point, size: number): string {
  const [x, y] = towards(tip, behind, size);
  const [dx, dy] = [(tip[1] - y) / 2, (x - tip[0]) / 2];
  return `M${tip}L${x + dx},${y + dy}L${x - dx},${y - dy}z`;
}

function labelOn([a, out, into, b]: Curve, text: string, kind: string, taken: DOMRect[]): SVGElement {
  const [width, height] = [text.length * 6.7 + 16, 20];
  // A label would hide a short arrow, so it stands aside.
  const [dx, dy] = [Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])];
  const [left, up] = dx > width + 40 || dy > 90 ? [0, 0] : dx > dy ? [0, height] : [width / 2 + 8, 0];
  const spots = [0.5, 0.35, 0.65, 0.2, 0.8].map((t) => {
    const along = (axis: 0 | 1): number =>
      (1 - t) ** 3 * a[axis] + 3 * t * (1 - t) * ((1 - t) * out[axis] + t * into[axis]) + t ** 3 * b[axis];
    return new DOMRect(along(0) - width / 2 - left, along(1) - height / 2 - up, width, height);
  });
  const isFree = (spot: DOMRect): boolean =>
    taken.every(
      (other) =>
        other.right < spot.left || other.left > spot.right || other.bottom < spot.top || other.top > spot.bottom,
    );
  const spot = spots.find(isFree) ?? spots[0]!;
  taken.push(spot);
  return svg(
    'g',
    { class: `tag ${kind}` },
    svg('rect', { x: spot.x, y: spot.y, width, height, rx: height / 2 }),
    svg('text', { x: spot.x + width / 2, y: spot.y + height / 2 }, text),
  );
}
