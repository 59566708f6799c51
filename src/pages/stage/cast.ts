import { isObject, own, sortedEntries } from '../../base/json';
import type { Presentation } from '../../game/api/presentation';
import type { GameOutline } from '../../game/compile/outline';
import { parseGarrisonId } from '../../rules/garrison';
import { isCell, isPlace, type Place } from '../../space/location';
import type { SeatEvent, View } from '../../view/types';
import type { Entity } from '../../world/entity';
import { html } from './dom';
import { sightingsIn } from './scene';
import { listText, monogram, shown, words } from './text';

const SEAT_COLORS = ['#3b82e6', '#e0483e', '#f0b429', '#9b5de5', '#1fb5c4', '#ee6fb0', '#f07f2a', '#7cb342'];
/** Used when every seat is named for a colour. */
const NAMED_COLORS = new Map<string, string | undefined>([
  ...['blue', 'red', 'yellow', 'purple', 'cyan', 'pink', 'orange', 'green'].map((name, i) => [name, SEAT_COLORS[i]]),
  ['black', '#33363f'],
  ['white', '#f7f3ea'],
] as [string, string][]);
const NO_SEAT = '#9aa5b8';
const PALE_COLORS = ['#9fd8c4', '#ecd58c', '#f2b794', '#a5d3ee', '#c4b2f5', '#f0a9cb', '#c3dd92'];
/** The fields that say what sort of thing an entity is. */
const SORTS = ['card', 'kind', 'type'];

/** How an entity is drawn. */
export interface Guise {
  readonly name: string;
  /** The author's glyph or else a few letters. It is empty for a piece that is known only by its owner. */
  readonly glyph: string;
  readonly lettered: boolean;
  readonly color: string;
  readonly note: string | undefined;
  /** Its numbers, by field. */
  readonly stats: readonly (readonly [string, number])[];
}

/** The names, colours and glyphs of a game's things for one viewer: the author's, or else made from their ids. */
export class Cast {
  readonly title: string;
  /** The containers that are named for a seat, as `northHand` and `north-deck` are, with the rest of each name. */
  readonly holdings = new Map<string, { readonly seat: string; readonly part: string }>();
  private readonly presentation: Presentation;
  private readonly seatColors: ReadonlyMap<string, string>;
  private readonly onlyBoard: string | undefined;
  /** An entity keeps its name after it has left the view. */
  private readonly met = new Map<string, Entity>();

  constructor({
    id,
    seats,
    presentation,
    containers,
  }: Pick<GameOutline, 'id' | 'seats' | 'presentation' | 'containers'>) {
    this.presentation = presentation;
    this.title = presentation.title === undefined ? words(id) : shown(presentation.title);
    const named = seats.every((seat) => NAMED_COLORS.has(seat.toLowerCase()));
    const colorOf = (seat: string, i: number): string | undefined =>
      this.given('colors', seat) ?? (named ? NAMED_COLORS.get(seat.toLowerCase()) : SEAT_COLORS[i]);
    this.seatColors = new Map(seats.map((seat, i) => [seat, colorOf(seat, i) ?? `hsl(${i * 137.5} 65% 55%)`]));
    for (const { id: container } of containers.filter((one) => !seats.includes(one.id))) {
      for (const seat of seats.filter((name) => container.startsWith(name))) {
        const [, first, rest] = /^(?:[-_ ](\p{L})|(?=\p{Lu}))(.*)$/u.exec(container.slice(seat.length)) ?? [];
        const part = `${first ?? ''}${rest}`.replace(/^./u, (letter) => letter.toLowerCase());
        if (rest !== undefined) this.holdings.set(container, { seat, part });
      }
    }
    const boards = containers.filter(({ kind }) => kind === 'board');
    this.onlyBoard = boards.length === 1 ? boards[0]!.id : undefined;
  }

  meet(view: View, events: readonly SeatEvent[] = []): void {
    const revealed = events.flatMap((event) => (event.type === 'revealed' ? event.entities : []));
    for (const entity of revealed) this.met.set(entity.id, entity);
    for (const [id, { entity }] of sightingsIn(view)) this.met.set(id, entity);
  }

  entity(id: string): Entity | undefined {
    return this.met.get(id);
  }

  /** What the author gave for the first of the names that has anything. */
  given(table: 'labels' | 'notes' | 'colors' | 'glyphs', ...names: string[]): string | undefined {
    const texts = this.presentation[table] ?? {};
    return names.map((name) => own(texts, name)).find((text) => text !== undefined);
  }

  label(name: string): string {
    const given = this.given('labels', name);
    if (given) return shown(given);
    const held = this.holdings.get(name);
    return held ? `${this.label(held.seat)}’s ${this.label(held.part).toLowerCase()}` : words(name);
  }

  /** Whether the author hid a variable or field by giving it an empty label. */
  hides(name: string): boolean {
    return this.given('labels', name) === '';
  }

  seatColor(seat: string | null | undefined): string {
    return this.seatColors.get(seat!) ?? NO_SEAT;
  }

  /** A seat's name with a dot of its colour. */
  seat(seat: string): HTMLElement {
    return tint(html('span', 'seat', this.label(seat)), this.seatColor(seat));
  }

  guise(entity: Entity): Guise {
    const { id, owner } = entity;
    const fields = sortedEntries(entity);
    const flags = fields.filter(([, value]) => value === true).map(([field]) => field);
    const [name, ...sorts] = ['name', ...SORTS].map((field) => own(entity, field)).map(textOrNothing);
    const stem = stemOf(entity);
    const names = [id, ...flags, name, stem, ...sorts].filter((text) => text !== undefined);
    const label = this.given('labels', ...names.filter((text) => !flags.includes(text)));
    // The number in `hearts-7` matters, unless a field says that such things are all of a kind.
    const number = sorts.includes(stem) ? undefined : /\d+$/.exec(id)?.[0];
    const ownName = name ?? (stem && number ? `${stem}-${number}` : stem) ?? sorts.find(Boolean);
    const plain = label === undefined && ownName === undefined && owner != null;
    const text = shown(
      label ??
        name?.replace(/^\p{Ll}/u, (first) => first.toUpperCase()) ??
        (plain ? `${this.label(owner)} piece` : words(ownName ?? id)),
      40,
    );
    const glyph = this.given('glyphs', ...names, ...(owner == null ? [] : [owner]));
    const note = this.given('notes', ...names) ?? textOrNothing(entity.text);
    return {
      name: text,
      glyph: glyph === undefined ? (plain ? '' : monogram(text)) : glyph && shown(glyph, 8),
      lettered: glyph === undefined,
      color:
        owner == null
          ? (this.given('colors', ...names) ?? paleColor(label ?? name ?? stem ?? text))
          : this.seatColor(owner),
      note: note && shown(note, 500),
      stats: fields.filter(
        (field): field is [string, number] =>
          typeof field[1] === 'number' && field[0] !== 'sight' && !this.hides(field[0]),
      ),
    };
  }

  name(id: string): string {
    return this.guise(this.met.get(id) ?? { id }).name;
  }

  place({ container, coord }: Place): string {
    const garrison = parseGarrisonId(container);
    if (garrison && this.met.has(garrison.host))
      return `${this.name(garrison.host)}’s ${this.label(garrison.family).toLowerCase()}`;
    if (coord === undefined) return this.label(container);
    if (typeof coord === 'string') return this.label(coord);
    if (typeof coord === 'number') return `${this.label(container)}, place ${coord + 1}`;
    return container === this.onlyBoard ? String(coord) : `${this.label(container)} ${coord}`;
  }

  /** Any JSON as words. */
  value(value: unknown, depth = 0): string {
    if (typeof value === 'string') return this.met.has(value) ? this.name(value) : this.label(value);
    if (typeof value === 'boolean') return value ? 'Yes' : 'No';
    if (typeof value === 'number' || isCell(value)) return String(value);
    if (isPlace(value)) return this.place(value);
    // A step of a route is told by where it ends.
    if (isObject(value) && isPlace(value.restsAt)) return this.place(value.restsAt);
    if (depth > 3) return '…';
    const parts = isObject(value)
      ? sortedEntries(value).map(([key, part]) => `${this.label(key).toLowerCase()} ${this.value(part, depth + 1)}`)
      : Array.isArray(value)
        ? value.slice(0, 50).map((part) => this.value(part, depth + 1))
        : [];
    return parts.length === 0 ? 'None' : shown(isObject(value) ? parts.join(', ') : listText(parts), 400);
  }
}

/** Gives an element a colour, as the CSS variable `--tint`. */
export function tint<E extends ElementCSSInlineStyle>(element: E, color: string): E {
  element.style.setProperty('--tint', color);
  return element;
}

function textOrNothing(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** What an id says besides its owner and its number, if that is a word: "knight" for `north-knight-2`. */
function stemOf({ id, owner }: Entity): string | undefined {
  const parts = id.split(/[-_:./# ]/).filter((part) => part !== owner && !/^\d*$/.test(part));
  const stem = parts.join('-').replace(/(?<=\D{3})\d+$/, '');
  return stem === owner || !/^[^\d]{2,}$/.test(stem) ? undefined : stem;
}

export function paleColor(name: string): string {
  const sum = [...name].reduce((total, letter) => (total * 31 + letter.codePointAt(0)!) % 1009, 0);
  return PALE_COLORS[sum % PALE_COLORS.length]!;
}
