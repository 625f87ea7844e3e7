import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/apps/game',
  // Relative addresses, so the game also works under a path behind a proxy.
  base: './',
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'third-party-licences.md' },
  },
});
