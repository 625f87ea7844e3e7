import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { NO_EVAL } from '../scripts/no-eval.ts';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The pages import the package by its public names, as a user's would. */
export const PUBLIC_NAMES = { find: /^whirlkart\/(.*)/, replacement: path('../src/exports/$1.ts') };

export default defineConfig({
  root: path('.'),
  base: './',
  resolve: { alias: [PUBLIC_NAMES] },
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
