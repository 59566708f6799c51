import { isObject } from '../../../base/json';
import type { Game } from '../../../game/game';

/** The game among a module's exports. It may have been defined with another copy of waygate. */
export function gameIn(exports: Readonly<Record<string, unknown>>, moduleName: string): Game {
  // The exports of a CommonJS module arrive as its default export.
  const named = { ...exports, ...(isObject(exports.default) && !isGame(exports.default) && exports.default) };
  if (isGame(named.default)) return named.default;
  const games = [...new Set(Object.values(named).filter(isGame))];
  if (games.length === 1) return games[0]!;
  const count = games.length === 0 ? 'no game' : `${games.length} games`;
  throw new Error(`${moduleName} exports ${count}. Make the result of defineGame its default export.`);
}

function isGame(value: unknown): value is Game {
  return isObject(value) && ['init', 'step', 'view', 'delta'].every((name) => typeof value[name] === 'function');
}
