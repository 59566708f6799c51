import { access } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { isObject } from '../base/json';
import type { Game } from '../game/game';
import { messageOf } from './usage';

/** Runs a module and finds its game, which may have been defined with another copy of waygate. */
export async function loadGame(path: string): Promise<Game> {
  let exports: Record<string, unknown>;
  try {
    await access(path);
    if (/\.[cm]?tsx?$/.test(path)) await enableTypeScript();
    exports = await import(pathToFileURL(path).href);
  } catch (error) {
    throw new Error(`cannot load the game module ${path}: ${messageOf(error)}`);
  }
  // The exports of a CommonJS module arrive as its default export.
  const named = { ...exports, ...(isObject(exports.default) && !isGame(exports.default) && exports.default) };
  if (isGame(named.default)) return named.default;
  const games = [...new Set(Object.values(named).filter(isGame))];
  if (games.length === 1) return games[0]!;
  const count = games.length === 0 ? 'no game' : `${games.length} games`;
  throw new Error(`${path} exports ${count}. Make the result of defineGame its default export.`);
}

async function enableTypeScript(): Promise<void> {
  const loaders = await Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]).catch(() => {
    throw new Error('TypeScript needs tsx. Run "npm install --save-dev tsx", or give a compiled JavaScript module.');
  });
  for (const loader of loaders) loader.register();
}

function isGame(value: unknown): value is Game {
  return isObject(value) && ['init', 'step', 'view', 'delta'].every((name) => typeof value[name] === 'function');
}
