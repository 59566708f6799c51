import { compareText, own, sortedEntries } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import type { Place } from '../../space/location';
import type { SlotsView, ZoneView } from '../../view/types';
import type { Entity } from '../../world/entity';
import { showEntity, type Tint } from './cast';
import { button, fill, html, pagedList, showDialog } from './dom';
import { type Anchor, type Panel, panelFrame, type Scene } from './panel';
import { monogram, nameOf, shown } from './text';

/** A zone that never holds more than this is laid out whole. A larger one shows its top and a count of the rest. */
const WIDEST = 5;
const TOP_OF_LARGE = 3;
const MOST_GARRISONS = 50;

/** `peak` is the most that the zone ever holds. It fixes the width, so that nothing shifts from step to step. */
export function zonePanel(id: string, peak: number, tint: Tint): Panel {
  const room = peak <= WIDEST ? Math.max(peak, 1) : peak <= 2 * WIDEST ? WIDEST : TOP_OF_LARGE;
  return cardPanel('zone', id, room, (scene) => {
    const zone = own(scene.view.containers, id) as ZoneView;
    return { note: String(zone.count), cards: zoneCards(id, zone, room, scene, tint) };
  });
}

export function slotsPanel(id: string, names: readonly string[], tint: Tint): Panel {
  return cardPanel('slots', id, Math.min(names.length, 2 * WIDEST), (scene) => {
    const zone = own(scene.view.containers, id) as SlotsView;
    const { slots, entities } = zone;
    const note = `${zone.count}/${names.length}`;
    if (slots === null) return { note, cards: zoneCards(id, { ...zone, order: null }, names.length, scene, tint) };
    const slotOf = (name: string): HTMLElement => {
      const held = own(slots, name);
      const card =
        held === undefined
          ? html('div', 'card vacant')
          : cardOf(held === null ? null : own(entities, held)!, scene, tint);
      const slot = html('div', 'slot', card, html('span', 'label', shown(name)));
      slot.dataset.slot = name;
      return slot;
    };
    return { note, cards: [pagedList('cards', names, slotOf)] };
  });
}

/** All the garrisons of one family, each under the name of its host. */
export function garrisonPanel(family: string, tint: Tint): Panel {
  return cardPanel('garrison', family, TOP_OF_LARGE + 1, (scene) => {
    const zones = (sortedEntries(scene.view.containers) as [string, ZoneView][]).filter(
      ([id]) => parseGarrisonId(id)?.family === family,
    );
    const listed = zones.length > MOST_GARRISONS ? zones.filter(([, { count }]) => count > 0) : zones;
    const groupOf = ([id, zone]: [string, ZoneView]): HTMLElement => {
      const cards = html('div', 'cards', ...zoneCards(id, zone, TOP_OF_LARGE, scene, tint));
      const group = html('div', 'slot', cards, html('span', 'label', `in ${shown(parseGarrisonId(id)!.host)}`));
      group.dataset.zone = id;
      return group;
    };
    const note = String(zones.reduce((sum, [, { count }]) => sum + count, 0));
    return {
      note,
      cards: [zones.length > 0 ? pagedList('cards', listed, groupOf) : html('span', 'label', 'none in sight')],
    };
  });
}

function cardPanel(
  kind: string,
  id: string,
  room: number,
  content: (scene: Scene) => { note: string; cards: HTMLElement[] },
): Panel {
  const count = html('span');
  const body = html('div', 'cards tray');
  const element = panelFrame(kind, id, count, body);
  element.style.setProperty('--room', String(room));
  const find = (key: string, value: unknown): HTMLElement | undefined =>
    [...body.querySelectorAll<HTMLElement>(`[data-${key}]`)].find(({ dataset }) => dataset[key] === value);
  return {
    element,
    draw(scene) {
      const { note, cards } = content(scene);
      fill(count, note);
      fill(body, ...cards);
      const arrived = body.querySelector('.arrived')?.getBoundingClientRect();
      if (arrived) body.scrollLeft += Math.max(0, arrived.right + 2 - body.getBoundingClientRect().right);
    },
    anchor({ container, coord }: Place, entityId): Anchor {
      const target = find('id', entityId) ?? find('slot', coord) ?? find('zone', container) ?? body.firstElementChild!;
      return { rect: target.getBoundingClientRect(), round: false };
    },
  };
}

/** From the bottom on the left to the top on the right. Where the order is hidden, known cards go last, newcomers last of all. */
function zoneCards(id: string, zone: Omit<ZoneView, 'kind'>, room: number, scene: Scene, tint: Tint): HTMLElement[] {
  if (zone.count === 0) return [html('div', 'card vacant')];
  const moved = new Set(scene.movements.map((movement) => movement.id));
  const known =
    zone.order ??
    Object.keys(zone.entities).sort((a, b) => Number(moved.has(a)) - Number(moved.has(b)) || compareText(a, b));
  const ids = zone.order ?? new Array<string | null>(zone.count - known.length).fill(null).concat(known);
  const card = (held: string | null): HTMLElement =>
    cardOf(held === null ? null : own(zone.entities, held)!, scene, tint);
  if (ids.length <= room) return ids.map(card);
  const rest = ids.length - room + 1;
  const showAll = (): void =>
    showDialog(`${shown(id)}${zone.order ? ', from the top' : ''}`, pagedList('cards all', [...ids].reverse(), card));
  return [button('card back rest', `+${rest}`, showAll), ...ids.slice(rest).map(card)];
}

function cardOf(entity: Entity | null, { movements, rejected }: Scene, tint: Tint): HTMLElement {
  if (entity === null) return html('div', 'card back');
  const name = nameOf(entity);
  const card = button('card face', html('b', '', monogram(name)), () => showEntity(entity));
  card.append(html('span', '', shown(name, 24)));
  card.title = shown(entity.id);
  card.dataset.id = entity.id;
  card.classList.toggle(
    'arrived',
    movements.some(({ id }) => id === entity.id),
  );
  card.classList.toggle('refused', rejected.has(entity.id));
  return tint(card, entity.owner, entity);
}
