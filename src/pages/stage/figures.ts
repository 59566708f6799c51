import { sortedEntries } from '../../base/json';
import type { Entity } from '../../world/entity';
import { type Cast, type Guise, tint } from './cast';
import { html, showDialog, svg, withAttributes, withKey } from './dom';
import { targetKey } from './scene';
import { shown } from './text';

/** An entity in words, for a tooltip or a screen reader. */
function entityText(entity: Entity, { name, stats, note }: Guise, cast: Cast): string {
  const owner =
    entity.owner == null || name.startsWith(cast.label(entity.owner)) ? '' : `${cast.label(entity.owner)}’s `;
  const numbers = stats.map(([field, value]) => `, ${cast.label(field).toLowerCase()} ${value}`);
  return `${owner}${name}${numbers.join('')}${note ? `. ${note}` : ''}`;
}

/** Makes a token or card the stage's own drawing of an entity, which can be lit and clicked. */
export function standingFor<E extends HTMLElement | SVGElement>(element: E, { id }: Entity): E {
  element.dataset.id = id;
  return withAttributes(withKey(element, targetKey(id)), { role: 'button', tabindex: 0 });
}

/** A piece about the origin, in a board's drawing units. A seat's pieces are round, and nobody's are square. */
export function tokenOf(entity: Entity, cast: Cast): SVGElement {
  const guise = cast.guise(entity);
  const badges = guise.stats.filter(([field]) => field !== 'cost').slice(0, 2);
  const label = entityText(entity, guise, cast);
  const token = svg(
    'g',
    { class: entity.faceDown ? 'token face-down' : 'token' },
    svg('title', {}, label),
    ...discOf(entity.owner),
    svg('text', { class: guise.lettered ? 'letters' : 'glyph' }, guise.glyph),
    ...badges.map(([field, value], i) =>
      tint(
        svg(
          'g',
          { class: 'badge', transform: `translate(${i === badges.length - 1 ? 11.5 : -11.5} 11.5)` },
          svg('circle', { r: 6 }),
          svg('text', String(value).length > 1 ? { class: 'long' } : {}, shown(String(value), 3)),
        ),
        statColor(field, cast),
      ),
    ),
  );
  return tint(token, guise.color);
}

export function faceDownToken(owner: string | null, cast: Cast): SVGElement {
  const parts = [svg('title', {}, 'Face down'), ...discOf(owner), svg('text', { class: 'letters' }, '?')];
  return tint(svg('g', { class: 'token unknown' }, ...parts), cast.seatColor(owner));
}

function discOf(owner: string | null | undefined): SVGElement[] {
  const [half, round] = owner == null ? [13.5, 0.4] : [15, 1];
  const ring = (name: string, size: number, drop = 0): SVGElement =>
    svg('rect', { class: name, x: -size, y: drop - size, width: 2 * size, height: 2 * size, rx: size * round });
  return [ring('glow', half + 2.5, 0.6), ring('edge', half, 1.8), ring('disc', half), ring('rim', half - 3)];
}

const STAT_COLORS: [RegExp, string][] = [
  [/^(cost|mana|price)$/, '#2563c9'],
  [/^(attack|power|strength|might)$/, '#9a5b00'],
  [/^(health|hp|life|wounds|damage)$/, '#b3261e'],
];

function statColor(field: string, cast: Cast): string {
  return cast.given('colors', field) ?? STAT_COLORS.find(([names]) => names.test(field))?.[1] ?? '#3a4256';
}

export function cardOf(entity: Entity | null, cast: Cast): HTMLElement {
  if (entity === null) return html('div', 'card back');
  const guise = cast.guise(entity);
  const stat = ([field, value]: readonly [string, number]): HTMLElement =>
    tint(html('i', field === 'cost' ? 'stat cost' : 'stat', shown(String(value), 4)), statColor(field, cast));
  const card = html(
    'div',
    'card face',
    withAttributes(html('span', guise.lettered ? 'art letters' : 'art', guise.glyph), { 'aria-hidden': 'true' }),
    html('span', 'name', guise.name),
    html('span', 'text', guise.note),
    html('span', 'stats', ...guise.stats.slice(0, 4).map(stat)),
  );
  const label = entityText(entity, guise, cast);
  return tint(withAttributes(card, { title: label }), guise.color);
}

/** Names and values in two columns. */
export function fieldTable(fields: readonly (readonly [string, unknown])[], cast: Cast): HTMLElement {
  const rows = fields
    .filter(([name]) => !cast.hides(name))
    .flatMap(([name, value]) => [html('dt', '', cast.label(name)), html('dd', '', cast.value(value))]);
  return html('dl', 'fields', ...rows);
}

/** An entity's card beside all its fields. */
export function portrait(entity: Entity, cast: Cast): HTMLElement {
  const { note } = cast.guise(entity);
  const fields = sortedEntries(entity).filter(([name]) => !['id', 'name', 'text', 'footprint'].includes(name));
  const picture = withAttributes(cardOf(entity, cast), { 'aria-hidden': 'true' });
  const details = [note && html('p', '', note), fieldTable(fields, cast), html('code', '', shown(entity.id))];
  return html('div', 'portrait', picture, html('div', '', ...details));
}

export function showEntity(entity: Entity, cast: Cast): void {
  showDialog(cast.guise(entity).name, portrait(entity, cast));
}
