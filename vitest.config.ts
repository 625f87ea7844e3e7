import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.ts';

// A poll ends as soon as it is met. The default of a second is too short for a busy machine.
const expect = { poll: { timeout: 30_000 } };

// The commands keep receipts of what they write, and tests must leave none in the user's home.
process.env.XDG_STATE_HOME = join(tmpdir(), 'whirlkart-test-state');

// Vite's runner reads each import through a getter, which halves the simulation's speed.
const inNode = {
  expect,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  execArgv: ['--import', 'tsx'],
  experimental: { viteModuleRunner: false, nodeLoader: false },
};

export default defineConfig({
  test: {
    // Tests of servers and pages often wait in real time, and the extra worker uses those waits.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    tags: [{ name: 'slow', description: '`npm run test:quick` leaves these out.' }],
    projects: [
      {
        test: {
          name: 'unit',
          ...inNode,
          include: ['src/**/*.test.ts'],
          exclude: ['src/cli/**'],
          // Loading the source afresh for each file would take longer than most of the tests do.
          isolate: false,
          setupFiles: ['test/support/shared-process.ts'],
        },
      },
      {
        test: {
          name: 'integration',
          ...inNode,
          include: ['test/*.test.ts', 'src/cli/**/*.test.ts'],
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
