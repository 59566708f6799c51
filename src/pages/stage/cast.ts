import { sortedEntries } from '../../base/json';
import type { Entity } from '../../world/entity';
import { html, oneLine, showDialog } from './dom';
import { jsonText, nameOf, shown } from './text';

const SEAT_COLOURS = ['#5cb8ff', '#ff7d6e', '#62d69b', '#f58fd0', '#c6dc62', '#55dbe0', '#ffa95c', '#a3acff'];
/** Used when every seat is named for a colour. */
const NAMED_COLOURS = new Map(
  ['blue', 'red', 'green', 'pink', 'yellow', 'cyan', 'orange', 'purple'].map((name, i) => [name, SEAT_COLOURS[i]]),
);
const NO_SEAT = '#b4bccd';
const PALE_COLOURS = ['#b9ecdc', '#efe0b0', '#f5cdb2', '#c4e6f5', '#d3c6fb', '#f3bcd6', '#d9ebb4'];

/** Gives an element a seat's colour, as the CSS variable `--seat`. An entity of no seat gets a pale one. */
export type Tint = <E extends ElementCSSInlineStyle>(element: E, seat: string | null | undefined, entity?: Entity) => E;

export function tintFor(seats: readonly string[]): Tint {
  const named = seats.every((seat) => NAMED_COLOURS.has(seat.toLowerCase()));
  const colours = new Map<unknown, string>(
    seats.map((seat, i) => [
      seat,
      (named ? NAMED_COLOURS.get(seat.toLowerCase()) : SEAT_COLOURS[i]) ?? `hsl(${i * 137.5} 70% 70%)`,
    ]),
  );
  return (element, seat, entity) => {
    element.style.setProperty('--seat', colours.get(seat) ?? (entity ? paleColour(entity) : NO_SEAT));
    return element;
  };
}

/** Names that differ only in their numbers share a colour. */
function paleColour(entity: Entity): string {
  const sum = [...nameOf(entity).replace(/\d/g, '')].reduce((total, letter) => total + letter.codePointAt(0)!, 0);
  return PALE_COLOURS[sum % PALE_COLOURS.length]!;
}

/** Names and values in two columns. */
export function fieldTable(fields: readonly (readonly [string, unknown])[]): HTMLElement {
  const table = html('dl', 'fields');
  for (const [name, value] of fields)
    table.append(html('dt', '', shown(name)), oneLine(html('dd', '', jsonText(value, 10_000))));
  return table;
}

export function showEntity(entity: Entity): void {
  showDialog(shown(entity.id), fieldTable(sortedEntries(entity)));
}
