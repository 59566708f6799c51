import { scan } from './json-text';

/** What to append to a text that stops inside a string, an escape, a number or a word, to finish that token. */
const TOKEN_ENDINGS = ['', '0000"', 'n"', '0', 'rue', 'ue', 'e', 'alse', 'lse', 'se', 'ull', 'll', 'l'];

/** What may then be missing before the brackets close: nothing, a value, a key's value or a whole member. */
const MEMBER_ENDINGS = ['', '0', ':0', '"":0'];

/** Whether a crash can have left this of a line: a true prefix of a JSON object, then any zeros that a disk added. */
export function isTorn(line: string): boolean {
  let end = line.length;
  while (line[end - 1] === '\0') end--;
  const text = line.slice(0, end);
  if (text === '') return true;
  if (!text.startsWith('{') || text.includes('\0')) return false;
  const closers = String.fromCharCode(...scan(text).closers.reverse());
  return TOKEN_ENDINGS.some((token) => MEMBER_ENDINGS.some((member) => isJson(text + token + member + closers)));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
