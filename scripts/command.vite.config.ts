// Bundles the `whirlkart` command. Node loads a few large files much sooner than hundreds of small
// ones, which halves the time that a command takes to start.
import { posix, relative, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/**
 * Modules find content/ and their workers from their own address. So each is told the address that
 * it would have in dist/ if it were not bundled.
 */
const keepModuleAddresses: Plugin = {
  name: 'keep-module-addresses',
  transform(code, id) {
    if (!code.includes('import.meta.url')) return undefined;
    const path = posix.join('..', relative('src', id).replaceAll(sep, '/')).replace(/\.ts$/, '.js');
    return code.replaceAll('import.meta.url', `new URL('${path}', import.meta.url).href`);
  },
};

export default defineConfig({
  plugins: [keepModuleAddresses],
  // Nearly every command needs zod, which is a hundred files. Other packages stay outside.
  ssr: { noExternal: ['zod'] },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
    license: { fileName: 'third-party-licences.md' },
  },
});
