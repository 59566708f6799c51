import { compareText, own, sortedEntries } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import { placeKey } from '../../space/location';
import type { SlotsView, ZoneView } from '../../view/types';
import type { Entity } from '../../world/entity';
import { type Cast, tint } from './cast';
import { button, fill, findByKey, html, pagedList, showDialog, withAttributes, withKey } from './dom';
import { cardOf, portrait, standingFor } from './figures';
import { type Panel, panelFrame, placed } from './panel';
import { isHand, movementsIn, rejectedIn, type Scene, targetKey } from './scene';

const CARDS_IN_GARRISON = 3;
const MOST_IN_FAN = 7;
const MOST_GARRISONS = 50;

/** Past `room` cards, a zone shows its top and a count of the rest. */
export function zonePanel(id: string, name: string, room: number, cast: Cast): Panel {
  return cardPanel('zone', id, name, (scene) => {
    const zone = own(scene.view.containers, id) as ZoneView;
    const isFan = isHand(id) && zone.count > 0 && Object.keys(zone.entities).length === 0;
    return { count: String(zone.count), cards: isFan ? [fanOf(zone.count)] : zoneCards(id, zone, room, scene, cast) };
  });
}

export function slotsPanel(id: string, name: string, names: readonly string[], cast: Cast): Panel {
  return cardPanel('slots', id, name, (scene) => {
    const zone = own(scene.view.containers, id) as SlotsView;
    const { slots, entities } = zone;
    const count = `${zone.count}/${names.length}`;
    if (slots === null) return { count, cards: zoneCards(id, { ...zone, order: null }, names.length, scene, cast) };
    const slotOf = (coord: string): HTMLElement => {
      const held = own(slots, coord);
      const card = held === undefined ? vacancy() : cardIn(scene, held === null ? null : own(entities, held)!, cast);
      return placed(html('div', 'slot', card, html('span', 'label', cast.label(coord))), { container: id, coord });
    };
    return { count, cards: [pagedList('cards', names, slotOf)] };
  });
}

/** All the garrisons of one family, each over the name of its host. */
export function garrisonPanel(family: string, cast: Cast): Panel {
  return cardPanel('garrison', family, cast.label(family), (scene) => {
    const zones = (sortedEntries(scene.view.containers) as [string, ZoneView][]).filter(
      ([id]) => parseGarrisonId(id)?.family === family,
    );
    const listed = zones.length > MOST_GARRISONS ? zones.filter(([, { count }]) => count > 0) : zones;
    const groupOf = ([id, zone]: [string, ZoneView]): HTMLElement => {
      const { host } = parseGarrisonId(id)!;
      const cards = html('div', 'cards', ...zoneCards(id, zone, CARDS_IN_GARRISON, scene, cast));
      const name = tint(html('span', 'label seat', cast.name(host)), cast.seatColor(cast.entity(host)?.owner));
      return placed(html('div', 'slot', cards, name), { container: id });
    };
    const count = String(zones.reduce((sum, [, zone]) => sum + zone.count, 0));
    return { count, cards: [zones.length > 0 ? pagedList('cards', listed, groupOf) : vacancy()] };
  });
}

function cardPanel(
  kind: string,
  id: string,
  name: string,
  content: (scene: Scene) => { count: string; cards: HTMLElement[] },
): Panel {
  const counter = html('span', 'count');
  const body = html('div', 'cards tray');
  const element = panelFrame(kind, id, name, counter, body);
  return {
    element,
    draw(scene) {
      const { count, cards } = content(scene);
      fill(counter, count);
      fill(body, ...cards);
    },
    anchor(place, entityId) {
      const keys = [placeKey(place), placeKey({ container: place.container })];
      const part = [...body.querySelectorAll<HTMLElement>('.slot')].find(({ dataset }) =>
        keys.includes(dataset.place!),
      );
      const card = entityId === null ? undefined : findByKey(body, targetKey(entityId));
      const target = card ?? [...(part ?? body).querySelectorAll('.card')].at(-1) ?? body;
      return { rect: target.getBoundingClientRect(), round: false };
    },
  };
}

/** From the bottom on the left to the top on the right. Where the order is hidden, known cards go last, newcomers last of all. */
function zoneCards(id: string, zone: Omit<ZoneView, 'kind'>, room: number, scene: Scene, cast: Cast): HTMLElement[] {
  if (zone.count === 0) return [vacancy()];
  const moved = new Set(movementsIn(scene.events).map((movement) => movement.id));
  const known =
    zone.order ??
    Object.keys(zone.entities).sort((a, b) => Number(moved.has(a)) - Number(moved.has(b)) || compareText(a, b));
  if (known.every((held) => held === null)) return [html('div', zone.count > 1 ? 'card back stack' : 'card back')];
  const ids = zone.order ?? new Array<string | null>(zone.count - known.length).fill(null).concat(known);
  const entityOf = (held: string | null): Entity | null => (held === null ? null : own(zone.entities, held)!);
  const held = (card: HTMLElement): HTMLElement => html('div', 'held', card);
  const spread = (some: typeof ids): HTMLElement[] => some.map((one) => held(cardIn(scene, entityOf(one), cast)));
  if (ids.length <= room) return spread(ids);

  const rest = ids.length - room + 1;
  const row = (one: string | null): HTMLElement => (one === null ? cardOf(null, cast) : portrait(entityOf(one)!, cast));
  const title = `${cast.place({ container: id })}${zone.order ? ', from the top' : ''}`;
  const more = button('card back rest', `+${rest}`, () => showDialog(title, pagedList('all', [...ids].reverse(), row)));
  return [withKey(withAttributes(more, { title: 'Show all' }), `rest:${id}`), ...spread(ids.slice(rest))];
}

/** Another seat's hand, so that it is not taken for a deck. */
function fanOf(count: number): HTMLElement {
  return html('div', 'fan', ...Array.from({ length: Math.min(count, MOST_IN_FAN) }, () => html('div', 'card back')));
}

function vacancy(): HTMLElement {
  return html('div', 'card vacant');
}

function cardIn({ events }: Scene, entity: Entity | null, cast: Cast): HTMLElement {
  const card = cardOf(entity && cast.entity(entity.id)!, cast);
  if (entity === null) return card;
  card.classList.toggle('refused', rejectedIn(events).includes(entity.id));
  return standingFor(card, entity);
}
