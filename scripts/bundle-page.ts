// Bundles the replay page's script and style sheet into a module of strings, so that no bundler is needed at run time.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

function constants(name: string, entry: string): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
  });
  const { text } = outputFiles[0]!;
  const hash = `sha256-${createHash('sha256').update(text).digest('base64')}`;
  return `export const ${name}: string = ${JSON.stringify(text)};\nexport const ${name}Hash: string = '${hash}';\n`;
}

writeFileSync(
  'src/pages/generated.ts',
  `// Written by \`npm run bundle:page\`.\n${constants('script', 'src/pages/replay/main.ts')}${constants('style', 'src/pages/replay/styles/page.css')}`,
);
