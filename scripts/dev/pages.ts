// One Vite server compiles every page: the game, the replay viewer, the examples and the studio.
import { existsSync, readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { join, posix } from 'node:path';
import { createServer, type Plugin, type ViteDevServer } from 'vite';
import { PUBLIC_NAMES } from '../../examples/vite.config.ts';
import { ROOT } from '../run.js';
import { bundleStretchThread } from '../stretch-thread.js';

/** Each pair is the start of an address, and the folder whose pages are found below it. */
export type PageFolders = readonly (readonly [address: string, folder: string])[];

export const GAME_PAGES: PageFolders = [
  ['/examples/', 'examples'],
  ['/', 'src/client/pages'],
];
export const STUDIO_PAGES: PageFolders = [
  ['/game/', 'src/client/pages'],
  ['/', 'src/studio/page'],
];

const STRETCH_THREAD = '\0stretch-thread';

const stretchThread: Plugin = {
  name: 'stretch-thread',
  enforce: 'pre',
  resolveId: (id) => (id === '#stretch-thread' ? STRETCH_THREAD : undefined),
  async load(id) {
    if (id !== STRETCH_THREAD) return undefined;
    const { code, sourceFiles } = await bundleStretchThread();
    for (const file of sourceFiles) this.addWatchFile(file);
    return code;
  },
};

/** `socketServer` carries the socket over which Vite tells pages of edits. */
export function startVite(socketServer: Server, cacheDir: string): Promise<ViteDevServer> {
  return createServer({
    configFile: false,
    root: ROOT,
    cacheDir,
    appType: 'custom',
    clearScreen: false,
    plugins: [stretchThread],
    resolve: { alias: [PUBLIC_NAMES] },
    // This does what scripts/no-eval.ts does for the built pages.
    define: { __zod_globalConfig: { jitless: true } },
    // A dependency that Vite found only later would reload the page in the middle of a race.
    optimizeDeps: {
      entries: ['{src,examples}/**/index.html', 'src/{client,studio/editors}/**/*worker.ts'],
    },
    server: {
      middlewareMode: true,
      ws: { server: socketServer },
      // The game and the studio decide for themselves which other sites may call them.
      cors: false,
      watch: { ignored: ['dist', 'docs'].map((name) => join(ROOT, name, '**')) },
    },
  });
}

/** Gives the path, from the repository's root, of the page at this address, if there is one. */
export function findPage(folders: PageFolders, address: string): string | undefined {
  return folders
    .filter(([start]) => address.startsWith(start))
    .map(([start, folder]) =>
      posix.join(
        '/',
        folder,
        address.slice(start.length).replace(/index\.html$/, ''),
        'index.html',
      ),
    )
    .find((page) => existsSync(join(ROOT, page)));
}

export function renderPage(vite: ViteDevServer, page: string): Promise<string> {
  // A page's address is not its place in the repository, so relative links would miss its files.
  const html = readFileSync(join(ROOT, page), 'utf8').replace(
    /(?<=<(?:script|link) [^>]*(?:src|href)=")\.[^"]+/g,
    (link) => posix.join(posix.dirname(page), link),
  );
  return vite.transformIndexHtml(page, html);
}
