import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// A poll ends as soon as it is met. The default of a second is too short for a busy machine.
const expect = { poll: { timeout: 30_000 } };

// The commands keep receipts of what they write, and tests must leave none in the user's home.
process.env.XDG_STATE_HOME = join(tmpdir(), 'whirlkart-test-state');

export default defineConfig({
  test: {
    // The default keeps a core free, which on a two-core machine doubles the time.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          expect,
          include: ['src/**/*.test.ts', 'test/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          // Vite's runner reads each import through a getter, which halves the simulation's speed.
          execArgv: ['--import', 'tsx'],
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      {
        // These import TSX, CSS and `import.meta.glob`, so they need Vite's runner.
        test: {
          name: 'screens',
          expect,
          include: ['test/screens/*.test.ts'],
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 400_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'browser',
          expect,
          include: ['test/browser/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
