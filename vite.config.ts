import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, normalizePath, type Plugin } from 'vite';
import { NO_EVAL } from './scripts/no-eval.ts';

const inApps = (path: string): string =>
  normalizePath(fileURLToPath(new URL(`src/apps/${path}`, import.meta.url)));

/** Vite puts a page where it lies under the root, so the viewer's is passed off as the game's. */
function replayPage(): Plugin {
  const [guise, source] = [inApps('game/replay/index.html'), inApps('replay/index.html')];
  return {
    name: 'replay-page',
    enforce: 'pre',
    config: () => ({ build: { rolldownOptions: { input: [inApps('game/index.html'), guise] } } }),
    resolveId(id, importer) {
      if (id === guise) return guise;
      return importer === guise ? this.resolve(id, source) : undefined;
    },
    load: (id) => (id === guise ? readFileSync(source, 'utf8') : undefined),
  };
}

export default defineConfig({
  root: 'src/apps/game',
  // Relative addresses, so the game also works under a path behind a proxy.
  base: './',
  plugins: [replayPage()],
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    rolldownOptions: { output: NO_EVAL },
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'third-party-licences.md' },
  },
});
