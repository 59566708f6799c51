import { printable, type Refusal, refusal } from '../base/errors';
import { isObject } from '../base/json';

/** Twice what a payload or an entity may have, which leaves room for the line or the state around it. */
const MAX_NESTING = 128;

const [QUOTE, BACKSLASH, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 92, 58, 91, 93, 123, 125];

/**
 * Reads to the end of the first object or list, or until it nests past the limit. Gives how many members it met, and the
 * codes of the brackets that would close what is still open, the innermost last.
 */
export function scan(text: string): { readonly members: number; readonly closers: number[] } {
  let members = 0;
  const closers: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char === QUOTE) {
      for (i++; i < text.length && text.charCodeAt(i) !== QUOTE; i++) if (text.charCodeAt(i) === BACKSLASH) i++;
    } else if (char === COLON) members++;
    else if (char === OPEN_LIST || char === OPEN_OBJECT) {
      if (closers.push(char === OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT) > MAX_NESTING) break;
    } else if (char === CLOSE_LIST || char === CLOSE_OBJECT) {
      closers.pop();
      if (closers.length === 0) break;
    }
  }
  return { members, closers };
}

/** How many object members a parsed value has. NaN if a number in it was too large to be read. */
function countParsed(value: unknown): number {
  if (typeof value !== 'object' || value === null) return value === Infinity || value === -Infinity ? NaN : 0;
  let members = 0;
  if (Array.isArray(value)) for (const item of value) members += countParsed(item);
  else for (const key of Object.keys(value)) members += 1 + countParsed((value as Record<string, unknown>)[key]);
  return members;
}

/** Parses an untrusted JSON object. A refusal's message goes on from a subject, such as "Line 3". */
export function parseObject(
  text: string,
):
  | { readonly ok: true; readonly fields: Readonly<Record<string, unknown>> }
  | Refusal<'not_json' | 'malformed' | 'too_large'> {
  const { members, closers } = scan(text);
  if (closers.length > MAX_NESTING) return refusal('too_large', `nests more than ${MAX_NESTING} deep.`);
  let fields: unknown;
  try {
    fields = JSON.parse(text);
  } catch (error) {
    return refusal('not_json', `is not JSON (${printable((error as Error).message)}).`);
  }
  if (!isObject(fields)) return refusal('malformed', 'is not a JSON object.');
  const parsed = countParsed(fields);
  if (Number.isNaN(parsed)) return refusal('malformed', 'has a number that is out of range.');
  // Readers disagree on which of two equal keys counts, and a digest would cover only one.
  return parsed === members ? { ok: true, fields } : refusal('malformed', 'has the same key twice in one object.');
}
