import { defineConfig } from 'tsup';

export default defineConfig([
  {
    entry: {
      index: 'src/index.ts',
      bots: 'src/bots/index.ts',
      testing: 'src/testing/index.ts',
      client: 'src/client/index.ts',
      host: 'src/host/index.ts',
      table: 'src/pages/table/local/play.ts',
      inspector: 'src/pages/replay/page.ts',
    },
    format: ['esm', 'cjs'],
    target: 'es2022',
    dts: true,
    // The two builds run at once.
    clean: ['!cli.js', '!cli/**'],
  },
  {
    entry: { cli: 'src/cli/main.ts' },
    format: 'esm',
    target: 'node20',
    // Each command is a chunk in a folder, which is all that this build cleans.
    esbuildOptions(options) {
      options.chunkNames = 'cli/[name]-[hash]';
    },
    clean: ['!*'],
  },
]);
