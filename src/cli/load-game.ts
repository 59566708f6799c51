import { access } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../base/errors';
import type { Game } from '../game/game';
import { gameIn } from '../pages/table/local/game-module';

/** Runs a module and finds its game, which may have been defined with another copy of waygate. */
export async function loadGame(path: string): Promise<Game> {
  return gameIn(await loadModule(path), path);
}

export async function loadModule(path: string): Promise<Record<string, unknown>> {
  await requireModule(path);
  try {
    if (/\.[cm]?tsx?$/.test(path)) await enableTypeScript();
    return await import(pathToFileURL(path).href);
  } catch (error) {
    throw new Error(`cannot load the game module ${path}: ${messageOf(error)}`);
  }
}

export async function requireModule(path: string): Promise<void> {
  await access(path).catch((error) => {
    const cause = error.code === 'ENOENT' ? 'there is no such file.' : messageOf(error);
    throw new Error(`cannot load the game module ${path}: ${cause}`);
  });
}

async function enableTypeScript(): Promise<void> {
  const loaders = await Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]).catch(() => {
    throw new Error('TypeScript needs tsx. Run "npm install --save-dev tsx", or give a compiled JavaScript module.');
  });
  for (const loader of loaders) loader.register();
}
