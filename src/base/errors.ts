/** The rules said no. A refusal is a value; an author's mistake is thrown. */
export interface Refusal<Code extends string = string> {
  readonly ok: false;
  readonly code: Code;
  readonly message: string;
}

export function refusal<Code extends string>(code: Code, message: string): Refusal<Code> {
  return { ok: false, code, message };
}

/** An author's mistake. The message names the place and the fix. */
export function mistake(message: string): TypeError {
  return new TypeError(`waygate: ${message}`);
}

const LONGEST_QUOTE = 120;
const PLAIN_NAME = /^[\w/-]{0,100}$/;
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Escapes whatever would steer a terminal, so that text stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Any value as a short, printable part of a message. */
export function quote(value: unknown): string {
  if (typeof value === 'string' && PLAIN_NAME.test(value)) return `"${value}"`;
  const text = spell(value);
  return printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

function spell(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' && typeof value !== 'string') return String(value);
  try {
    return JSON.stringify(value) ?? 'undefined';
  } catch {
    return 'a value that is not JSON';
  }
}

/** Throws unless `value` is a whole number, `least` or more. */
export function requireInteger(value: unknown, least: number, what: string): number {
  if (Number.isSafeInteger(value) && (value as number) >= least) return value as number;
  throw mistake(`${what} must be a whole number, ${least} or more, not ${quote(value)}.`);
}

/** Throws on a key that is not in `known`, which for JavaScript users is how a typo shows. */
export function requireKnownKeys(options: object, known: readonly string[], what: string): void {
  if (typeof options !== 'object' || options === null)
    throw mistake(`${what} must be an object, not ${quote(options)}.`);
  for (const key of Object.keys(options)) {
    if (!known.includes(key)) throw mistake(`${what} has no option ${quote(key)}. Use one of: ${known.join(', ')}.`);
  }
}

/** What was thrown, as one line. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message.replace(/^waygate: /, '').replace(/\s*\n\s*/g, ' ') : quote(error);
}
