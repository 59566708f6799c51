import { type Place, placeKey } from '../../space/location';
import type { Arrow } from './arrows';
import type { Cast } from './cast';
import type { Panel } from './panel';
import { type Movement, portalsIn, type Scene } from './scene';

/** With more portals between cells than this, their arrows wait for the pointer like the others. */
const MOST_RESTING_ARROWS = 10;
const MOST_ARROWS = 200;
const MOST_LABELS = 12;
/** In pixels. A shorter arrow would only hide its piece. */
const SHORTEST_ARROW = 14;

/** What is traced besides the scene's own movements. */
export interface Tracing {
  /** Movements to come. They are drawn in place of those that have been. */
  planned: readonly Movement[];
  /** The panel whose portals are named, or all. */
  portalsOf: Panel | 'all' | undefined;
}

/** The arrows over a scene, the most important last. */
export function arrowsOver(
  scene: Scene,
  { planned, portalsOf }: Tracing,
  panelOf: (place: Place | null) => Panel | undefined,
  cast: Cast,
): Arrow[] {
  const arrows: Arrow[] = [];
  const drawn = new Set<string>();
  const add = (
    kind: Arrow['kind'],
    { from, to }: { from: Place | null; to: Place | null },
    { name, id = null, twoWay }: { name?: string | null; id?: string | null; twoWay?: boolean },
  ): void => {
    const [source, target] = [panelOf(from), panelOf(to)];
    if (!from || !to || !source || !target || arrows.length >= MOST_ARROWS) return;
    const keys = [placeKey(from), placeKey(to)];
    const [key, back] = [JSON.stringify(keys), JSON.stringify(keys.reverse())];
    if (drawn.has(key) || (twoWay && drawn.has(back))) return;
    if (source === target && (from.coord === undefined || to.coord === undefined)) return;
    drawn.add(key);
    const label = name != null && arrows.length < MOST_LABELS ? cast.label(name) : null;
    const [start, end] = [source.anchor(from, id), target.anchor(to, id)];
    if (Math.hypot(start.rect.x - end.rect.x, start.rect.y - end.rect.y) < SHORTEST_ARROW) return;
    arrows.push({ kind, label, twoWay, from: start, to: end });
  };

  const [movements, transit, move] =
    planned.length > 0 ? ([planned, 'leap', 'plan'] as const) : ([scene.traced, 'transit', 'move'] as const);
  for (const one of movements) if (one.type === 'transit') add(transit, one, { name: one.edgeId, id: one.id });
  for (const one of movements) if (one.type !== 'transit') add(move, one, { id: one.id });

  const portals = portalsIn(scene);
  const joinCells = new Set(portals.filter(({ from, to }) => from?.coord !== undefined && to?.coord !== undefined));
  for (const portal of portals) {
    const { id: name, from, to, bidirectional: twoWay } = portal;
    const near = portalsOf === 'all' || (portalsOf && [from, to].some((end) => panelOf(end) === portalsOf));
    if (near) add('near', portal, { twoWay, name });
    else if (joinCells.size <= MOST_RESTING_ARROWS && joinCells.has(portal)) add('portal', portal, { twoWay });
  }
  return arrows.reverse();
}
