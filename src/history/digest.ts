import canonicalize from 'canonicalize';
import { hashText } from '../base/hash';

/** The RFC 8785 form of a JSON value. A lone surrogate, which the RFC leaves out, is written as its escape. */
export function canonical(value: unknown): string {
  // The RFC is `JSON.stringify` with sorted keys. Most lines have them already, and so are written in half the time.
  return hasSortedKeys(value) ? JSON.stringify(value) : (canonicalize(value) as string);
}

function hasSortedKeys(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (typeof value[i] === 'object' && !hasSortedKeys(value[i])) return false;
    return true;
  }
  let last = '';
  for (const key in value) {
    if (key < last || !hasSortedKeys((value as Record<string, unknown>)[key])) return false;
    last = key;
  }
  return true;
}

/** The digest of a JSON value, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return hashText(canonical(value));
}
