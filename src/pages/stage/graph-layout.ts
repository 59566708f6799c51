/** A position in the plane. */
export type Point = readonly [number, number];

type Link = readonly [number, number];

/** Up to this many nodes, every pair is spaced. In a larger graph, nodes are spaced from a few landmarks. */
const ALL_PAIRS = 200;
const LANDMARKS = 30;
const ROUNDS = 60;

/**
 * Places nodes so that distances on the page follow distances in the graph, with a link about 1 long and the long
 * axis level. The same graph always gives the same picture.
 */
export function layOutGraph(count: number, links: readonly Link[]): Point[] {
  const columns = Math.ceil(Math.sqrt(count * 1.5));
  if (links.length === 0) return Array.from({ length: count }, (_, i) => [i % columns, Math.floor(i / columns)]);

  const landmarks = farthestNodes(count, links);
  const hops = (landmark: number, node: number): number => landmarks[landmark % landmarks.length]!.hops[node]!;
  const points = Array.from({ length: count }, (_, i): [number, number] => [
    (hops(0, i) - hops(1, i)) / 2 + 0.2 * Math.cos(i * 2.4),
    (hops(2, i) - hops(3, i)) / 2 + 0.2 * Math.sin(i * 2.4),
  ]);

  const space = (from: number, to: number, wanted: number, strength: number): void => {
    const [a, b] = [points[from]!, points[to]!];
    const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
    const length = Math.sqrt(dx * dx + dy * dy) || 1e-6;
    const pull = (Math.min(1, strength / wanted ** 2) * (length - wanted)) / length / 2;
    a[0] -= pull * dx;
    a[1] -= pull * dy;
    b[0] += pull * dx;
    b[1] += pull * dy;
  };
  for (let round = 0; round < ROUNDS; round++) {
    const strength = 8 * 0.9 ** round;
    for (const { node, hops } of landmarks) {
      for (let other = 0; other < count; other++) if (other !== node) space(node, other, hops[other]!, strength);
    }
    if (count > ALL_PAIRS) for (const [a, b] of links) space(a, b, 1, strength);
  }
  return levelled(points);
}

/** Nodes that are each as far as can be from those before, with the hops from them to every node. */
function farthestNodes(count: number, links: readonly Link[]): { node: number; hops: number[] }[] {
  const neighbors = Array.from({ length: count }, (): number[] => []);
  for (const [a, b] of links) {
    neighbors[a]!.push(b);
    neighbors[b]!.push(a);
  }
  const farthest = (hops: number[]): number => hops.reduce((best, value, i) => (value > hops[best]! ? i : best), 0);
  let nearest = hopsFrom(0, neighbors);
  return Array.from({ length: count > ALL_PAIRS ? LANDMARKS : count }, (_, i) => {
    const node = farthest(nearest);
    const hops = hopsFrom(node, neighbors);
    nearest = i === 0 ? hops : nearest.map((value, other) => Math.min(value, hops[other]!));
    return { node, hops };
  });
}

/** A node that cannot be reached counts as just beyond those that can, which keeps islands apart but near. */
function hopsFrom(start: number, neighbors: readonly number[][]): number[] {
  const reached = new Map([[start, 0]]);
  let beyond = Math.sqrt(neighbors.length) * 0.7;
  for (const [node, hops] of reached) {
    beyond = Math.max(beyond, hops + 1);
    for (const next of neighbors[node]!) if (!reached.has(next)) reached.set(next, hops + 1);
  }
  return neighbors.map((_, node) => reached.get(node) ?? beyond);
}

function levelled(points: readonly Point[]): Point[] {
  const mean = (of: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  const angle =
    Math.atan2(
      mean(([x, y]) => 2 * (x - cx) * (y - cy)),
      mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [(x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin]);
}
