import { defineConfig } from 'vite';
import { NO_EVAL } from '../../../scripts/no-eval.ts';

export default defineConfig({
  root: 'src/studio/page',
  worker: { rolldownOptions: { output: NO_EVAL } },
  build: {
    outDir: '../../../dist/studio/page',
    emptyOutDir: true,
    // glTF-Transform names these for its Node reader, which the page never calls.
    rolldownOptions: { external: ['node:fs', 'node:path'], output: NO_EVAL },
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'third-party-licences.md' },
  },
});
