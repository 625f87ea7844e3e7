// What each library adds to a page that imports all of it.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { ROOT, readJson } from '../scripts/run.js';

/** For a sense of scale. */
const PEERS = { 'three (whole)': 'node_modules/three/build/three.module.js' };

async function kilobytesOf(entry: string): Promise<{ minified: number; gzipped: number }> {
  const built = await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      write: false,
      rolldownOptions: { input: join(ROOT, entry), preserveEntrySignatures: 'strict' },
    },
  });
  const code = (built as Rolldown.RolldownOutput).output
    .map((part) => ('code' in part ? part.code : ''))
    .join('');
  const rounded = (bytes: number): number => Math.round(bytes / 100) / 10;
  return { minified: rounded(Buffer.byteLength(code)), gzipped: rounded(gzipSync(code).length) };
}

export async function benchSize(): Promise<object> {
  const exported: Record<string, { default: string }> = readJson('package.json').exports;
  const entries = Object.entries(exported)
    .filter(([path]) => !path.endsWith('/node'))
    .map(([path, files]) => [path.replace('.', 'whirlkart'), files.default]);
  const sizes: Record<string, object> = {};
  for (const [name, entry] of [...entries, ...Object.entries(PEERS)])
    sizes[name] = await kilobytesOf(entry);
  return sizes;
}
