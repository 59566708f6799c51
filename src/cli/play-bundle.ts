import { dirname, resolve } from 'node:path';
import { runInThisContext } from 'node:vm';
import type { BuildOptions, BuildResult } from 'esbuild';
import { requireModule } from './load-game';

export async function loadEsbuild(): Promise<typeof import('esbuild')> {
  return import('esbuild').catch(() => {
    throw new Error('play needs esbuild. Run "npm install --save-dev esbuild".');
  });
}

/** How a game's module and the table become one script. waygate is the copy that the game itself imports. */
export async function bundling(module: string): Promise<BuildOptions> {
  await requireModule(module);
  const path = resolve(module);
  const contents = `import { playModule } from 'waygate/table'; import * as game from ${JSON.stringify(path)}; playModule(game);`;
  return {
    stdin: { contents, resolveDir: dirname(path) },
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
    logLevel: 'silent',
  };
}

/** The script of a build. It is run once here, so that a mistake in the definition is thrown before a page is made. */
export function scriptOf({ errors, outputFiles }: Pick<BuildResult, 'errors' | 'outputFiles'>): string {
  const [error] = errors;
  if (error) {
    const { location, text } = error;
    throw new Error(location ? `${location.file}:${location.line}:${location.column + 1}: ${text}` : text);
  }
  const script = outputFiles![0]!.text;
  runInThisContext(script, { displayErrors: false });
  return script;
}
