import { createHash } from 'node:crypto';
import { at, createMatch, defineGame, inside } from 'waygate';
import game, { definition } from '../../golden/format-1/game';
import { canonical } from '../../src/history/digest';

export const ferry: any = game;

/** The same game with other parts. */
export const variant = (parts): any =>
  defineGame({ ...definition, ...parts, actions: { ...definition.actions, ...parts.actions } });

export const north = (type, payload?) => ({ type, seat: 'north', ...(payload !== undefined && { payload }) });
export const south = (type, payload?) => ({ ...north(type, payload), seat: 'south' });
export const walk = (x, y) => north('move', { id: 'scout', to: at('shore', [x, y]) });

/** The moves of the frozen transcript. */
export const SCRIPT: any[] = [
  walk(1, 0),
  walk(1, 1),
  ['undo', 'north'],
  ['redo', 'north'],
  walk(3, 0),
  north('move', { id: 'pilot', to: inside('hold', 'boat') }),
  north('draw'),
  north('note', 'Fähre € 🛶'),
  north('pass'),
  south('stock'),
  south('roll'),
  south('hire', '__proto__'),
  south('dismiss', '__proto__'),
  ['undo'],
  south('move', { id: 'miller', to: at('roads', 'mill') }),
  south('claim'),
];

export function play(match, moves) {
  for (const move of moves) {
    const result = Array.isArray(move) ? match[move[0]](move[1]) : match.dispatch(move);
    if (!result.ok) throw new Error(`${JSON.stringify(move)}: ${result.message}`);
  }
  return match;
}

export const played = (options = {}, moves = SCRIPT) => play(createMatch(ferry, { seed: 'ferry', ...options }), moves);

export const parse = (text): any[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
export const join = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

export const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** Writes lines with every hash worked out afresh, as the format's description says and as a forger would. */
export function rechain(lines) {
  let chain = '';
  return join(
    lines.map(({ hash: _, ...line }) => {
      const hash = sha256(chain + canonical(line));
      if (line.kind !== 'close' && line.kind !== 'mend') chain = hash;
      return { ...line, hash };
    }),
  );
}
