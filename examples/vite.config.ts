import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { NO_EVAL } from '../scripts/no-eval.ts';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path('.'),
  base: './',
  // The pages import the package by its public names, as a user's would.
  resolve: { alias: [{ find: /^whirlkart\/(.*)/, replacement: path('../src/exports/$1.ts') }] },
  build: {
    outDir: '../dist/web/examples',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      output: NO_EVAL,
      input: ['anim', 'camera', 'cutscene', 'mesh', 'stretch', 'tutorial'].map((page) =>
        path(`${page}/index.html`),
      ),
    },
  },
});
