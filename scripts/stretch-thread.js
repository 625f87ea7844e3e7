import { join } from 'node:path';
import { build } from 'vite';
import { ROOT } from './run.js';

/**
 * Makes the module that `#stretch-thread` names. A worklet takes one script with no imports, and
 * as a string that script needs no help from the user's bundler.
 * @returns {Promise<{ code: string, sourceFiles: string[] }>}
 */
export async function bundleStretchThread() {
  const entry = join(ROOT, 'src/kit/stretch/web/thread.ts');
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'thread' } },
  });
  const [{ output }] = /** @type {import('vite').Rolldown.RolldownOutput[]} */ (built);
  return {
    code: `export const THREAD_CODE = ${JSON.stringify(output[0].code)};\n`,
    sourceFiles: output[0].moduleIds.filter((id) => !id.startsWith('\0')),
  };
}
