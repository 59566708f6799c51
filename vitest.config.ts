import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: {
      'waygate/bots': source('bots/index.ts'),
      'waygate/client': source('client/index.ts'),
      'waygate/host': source('host/index.ts'),
      'waygate/inspector': source('pages/replay/page.ts'),
      'waygate/testing': source('testing/index.ts'),
      waygate: source('index.ts'),
    },
  },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // These only end a test that hangs, so they leave room for a slow and busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
