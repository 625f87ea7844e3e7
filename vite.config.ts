import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { NO_EVAL } from './scripts/no-eval.ts';

const page = (path: string): string =>
  fileURLToPath(new URL(`src/client/pages/${path}`, import.meta.url));

export default defineConfig({
  root: 'src/client/pages',
  // Relative addresses, so the game also works under a path behind a proxy.
  base: './',
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    rolldownOptions: {
      input: ['index.html', 'replay/index.html', 'results/index.html'].map(page),
      output: NO_EVAL,
    },
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'third-party-licences.md' },
  },
});
