import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/apps/studio',
  build: {
    outDir: '../../../dist/studio',
    emptyOutDir: true,
    // The page's content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'third-party-licences.md' },
  },
});
