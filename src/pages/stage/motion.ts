import type { Cast } from './cast';
import { findByKey, html, svg } from './dom';
import { cardOf, faceDownToken, tokenOf } from './figures';
import type { Anchor } from './panel';
import { type Movement, targetKey } from './scene';

/** In milliseconds. */
const [SHORTEST, PER_HOP, LONGEST] = [260, 130, 1100];
const MOST_JOURNEYS = 40;

export type Locate = (movement: Movement, end: 'from' | 'to') => Anchor | undefined;

/**
 * Plays movements over a stage that already shows their result: a copy of each entity travels, while the entity itself
 * waits unseen. Settles when all have arrived.
 */
export async function playMovements(
  layer: HTMLElement,
  movements: readonly Movement[],
  locate: Locate,
  cast: Cast,
): Promise<void> {
  for (const animation of layer.parentElement!.getAnimations({ subtree: true })) {
    if (!(animation instanceof CSSAnimation)) animation.cancel();
  }
  layer.replaceChildren();
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const journeys = new Map<unknown, Movement[]>();
  for (const movement of movements) {
    const traveller = movement.id ?? movement;
    journeys.set(traveller, [...(journeys.get(traveller) ?? []), movement]);
  }
  // Everything is measured before anything is added, so that the page is laid out once.
  const origin = layer.getBoundingClientRect();
  const trips = [...journeys.values()].slice(0, MOST_JOURNEYS).map((legs) => ({
    id: legs[0]!.id,
    stops: [locate(legs[0]!, 'from'), ...legs.map((leg) => locate(leg, 'to'))].filter((stop) => stop !== undefined),
    fades: legs.at(-1)!.to === null,
  }));
  const animations = trips.flatMap(({ id, stops, fades }) => {
    const element = id === null ? undefined : findByKey(layer.parentElement!, targetKey(id));
    if (stops.length === 0) return [];
    if (stops.length === 1 && !fades) {
      return element?.animate({ scale: [1.5, 1], opacity: [0, 1] }, { duration: SHORTEST, easing: 'ease-out' }) ?? [];
    }
    const duration = Math.min(LONGEST, SHORTEST + PER_HOP * stops.length);
    const ghost = ghostOf(id, stops.at(-1)!, cast);
    const frames = (stops.length === 1 ? [...stops, ...stops] : stops).map(({ rect }, i, all) => ({
      translate: `${rect.x + rect.width / 2 - origin.x}px ${rect.y + rect.height / 2 - origin.y}px`,
      opacity: fades && i === all.length - 1 ? 0 : 1,
    }));
    layer.append(ghost);
    element?.animate({ opacity: [0, 0] }, duration);
    const travel = ghost.animate(frames, { duration, easing: 'ease-in-out', fill: 'both' });
    travel.addEventListener('finish', () => ghost.remove());
    return travel;
  });
  await Promise.allSettled(animations.map(({ finished }) => finished));
}

/** A token or a card, by where the journey ends. */
function ghostOf(id: string | null, { rect, round }: Anchor, cast: Cast): HTMLElement {
  const entity = id === null ? null : (cast.entity(id) ?? { id });
  const token = (): SVGElement => (entity ? tokenOf(entity, cast) : faceDownToken(null, cast));
  const ghost = html('div', 'ghost', round ? svg('svg', { viewBox: '-20 -20 40 40' }, token()) : cardOf(entity, cast));
  ghost.style.setProperty('--card', `${Math.min(rect.width, 160)}px`);
  return ghost;
}
