import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { Presentation } from '../api/presentation';
import { entriesOf, listOf, requireTypes } from './checks';

const TEXTS = ['title', 'rules'] as const;
const TABLES = ['labels', 'notes', 'colors', 'glyphs'] as const;
const COLOR = /^(#[\da-f]{3}|#[\da-f]{6}|[a-z]+)$/i;

export function checkPresentation(presentation: Presentation = {}): void {
  requireKnownKeys(presentation, [...TEXTS, ...TABLES, 'boards'], 'presentation');
  for (const key of TEXTS) requireText(presentation[key] ?? '', `presentation.${key}`);
  for (const [id, style] of entriesOf(presentation.boards, 'presentation.boards')) {
    const what = `${quote(id)} in presentation.boards`;
    requireKnownKeys(style, ['turnedFor', 'holes'], what);
    requireTypes(style, 'boolean', ['holes'], what);
    for (const seat of listOf(style.turnedFor, `turnedFor of ${what}`)) requireText(seat, `a seat of ${what}`);
  }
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
