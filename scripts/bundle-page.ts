// Bundles the pages' scripts and style sheet into a module of strings, so that no bundler is needed at run time.
import { writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

const ENTRIES = {
  style: 'src/pages/style.css',
  replayScript: 'src/pages/replay/main.ts',
  lobbyScript: 'src/client/pages/lobby.ts',
  hostedTableScript: 'src/client/pages/table.ts',
  troubleScript: 'src/pages/table/local/trouble.ts',
};

const constants = Object.entries(ENTRIES).map(([name, entry]) => {
  const built = buildSync({ entryPoints: [entry], bundle: true, minify: true, target: 'es2022', write: false });
  return `export const ${name}: string = ${JSON.stringify(built.outputFiles[0]!.text)};\n`;
});
writeFileSync('src/pages/generated.ts', `// Written by \`npm run bundle:page\`.\n${constants.join('')}`);
