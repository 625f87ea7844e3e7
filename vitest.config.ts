import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The default keeps a core free, which on a two-core machine doubles the time.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['src/**/*.test.ts', 'test/*.test.ts'],
          testTimeout: 120_000,
        },
      },
      { test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 400_000 } },
      {
        test: {
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
