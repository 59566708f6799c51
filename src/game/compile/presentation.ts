import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { Presentation } from '../api/presentation';
import { entriesOf } from './checks';

const TEXTS = ['title', 'rules'] as const;
const TABLES = ['labels', 'notes', 'colors', 'glyphs'] as const;
const COLOR = /^(#[\da-f]{3}|#[\da-f]{6}|[a-z]+)$/i;

export function checkPresentation(presentation: Presentation = {}): void {
  requireKnownKeys(presentation, [...TEXTS, ...TABLES], 'presentation');
  for (const key of TEXTS) requireText(presentation[key] ?? '', `presentation.${key}`);
  for (const key of TABLES) {
    for (const [name, text] of entriesOf(presentation[key], `presentation.${key}`)) {
      const what = `${quote(name)} in presentation.${key}`;
      requireText(text, what);
      if (key === 'colors' && !COLOR.test(text)) throw mistake(`${what} is ${quote(text)}. Use "#rrggbb" or a name.`);
    }
  }
}

function requireText(value: unknown, what: string): void {
  if (typeof value !== 'string') throw mistake(`${what} must be a string, not ${quote(value)}.`);
}
