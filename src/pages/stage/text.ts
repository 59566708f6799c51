import { printable } from '../../base/errors';

/** Game text as it is shown: control characters are spelled out, and an empty name is still seen. */
export function shown(text: string, longest = 200): string {
  const letters = [...printable(text.slice(0, 2 * longest + 2))];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : letters.join('') || '""';
}

export function jsonText(value: unknown, longest = 200): string {
  return shown(JSON.stringify(value), longest);
}

/** A name from code as words: `northHand` and `north-hand` are "North hand". Any other text is left as it is. */
export function words(name: string): string {
  if (!/^\p{L}[\p{L}\p{N}]*([-_][\p{L}\p{N}]+)*$/u.test(name)) return shown(name);
  const spaced = name.replace(/[-_]/g, ' ').replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (big) => ` ${big.toLowerCase()}`);
  return shown(spaced.replace(/^./u, (first) => first.toUpperCase()));
}

/** "a", "a and b", "a, b and c". */
export function listText(items: readonly string[], last = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
}

/** Two or three characters that stand for a name on a token. */
export function monogram(name: string): string {
  const [first = '•', second = ''] = name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/gu) ?? [];
  const number = /(?<=\D)\d{1,2}$/.exec(name)?.[0];
  return first.toUpperCase() + (number ?? second);
}
