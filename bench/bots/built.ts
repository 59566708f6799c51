import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

// Bundled as the package is, since tsx names every closure as it is made, which slows both sides unevenly.
const outfile = path('../node_modules/.cache/bots.mjs');
buildSync({ entryPoints: [path('subjects.ts')], outfile, bundle: true, format: 'esm', target: 'es2022' });

export const built: typeof import('./subjects') = await import(pathToFileURL(outfile).href);
