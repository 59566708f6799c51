import { printable } from '../../base/errors';
import type { LocationCoord, Place } from '../../space/location';
import type { Entity } from '../../world/entity';

/** Game text as it is shown: control characters are spelled out, and an empty name is still seen. */
export function shown(text: string, longest = 200): string {
  const letters = [...printable(text.slice(0, 2 * longest + 2))];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : letters.join('') || '""';
}

export function jsonText(value: unknown, longest = 200): string {
  return shown(JSON.stringify(value), longest);
}

export function coordText(coord: LocationCoord): string {
  return typeof coord === 'object' ? coord.join(',') : shown(String(coord));
}

export function placeText({ container, coord }: Place): string {
  return coord === undefined ? shown(container) : `${shown(container)} ${coordText(coord)}`;
}

/** An entity's `name`, or else its id. Colour shows the owner, so an id need not begin with it. */
export function nameOf({ id, name, owner }: Entity): string {
  if (typeof name === 'string') return name;
  const rest = owner && id.startsWith(owner) ? id.slice(owner.length) : '';
  return /^[-_:./ ]./.test(rest) ? rest.slice(1) : id;
}

/** Two or three characters that stand for a name on a token. */
export function monogram(name: string): string {
  const [first = '•', second = ''] = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/gu) ?? [];
  const number = /(?<=\D)\d{1,2}$/.exec(name)?.[0];
  return first.toUpperCase() + (number ?? second);
}
