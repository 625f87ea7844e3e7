// `npm run dev`: the game and the studio from source, with hot reload. This process imports nothing
// from src/, so no fault there can end it.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import { ROOT } from '../run.js';
import { Backend, StartFailure } from './backend.ts';
import { prepareBuiltFiles } from './built-files.ts';
import { EXIT_WRONG_USAGE, readFlags } from './flags.ts';
import { HOST, serveSite } from './front.ts';
import { GAME_PAGES, STUDIO_PAGES, startVite } from './pages.ts';

/** All that is stored goes here, apart from the developer's own records, drafts and settings. */
const DEV_FOLDER = join(ROOT, '.dev');
/** The game's 8080 gives the studio its usual 8100. */
const STUDIO_PORT_OFFSET = 20;
/** Saving several files, or switching branches, causes one restart. */
const SETTLE_MS = 100;
const PARENT_CHECK_MS = 500;
/** Node may run or read these. The rest of src/ is the browser's alone, and Vite watches that. */
const NODE_SIDE = /^(content\/|src\/(?!client\/|studio\/(editors|page)\/))/;
/** Tests, the studio's hidden drafts and backups, and editors' temporary files. */
const NOT_SOURCE = /\.test\.tsx?$|~$|(^|\/)[.#]/;

/** Gives the port that it got. */
async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}

const flags = readFlags();
const [gameServer, studioServer, socketServer] = [createServer(), createServer(), createServer()];
const gamePort = await listen(gameServer, flags.port).catch(({ code, message }) => {
  const cause = code === 'EADDRINUSE' ? 'that port is in use' : message;
  console.error(`Cannot listen on ${HOST}:${flags.port}: ${cause}; choose another with --port.`);
  return process.exit(1);
});
const studioPort = await listen(studioServer, flags.port && flags.port + STUDIO_PORT_OFFSET).catch(
  () => listen(studioServer, 0),
);

mkdirSync(DEV_FOLDER, { recursive: true });
const env = {
  ...process.env,
  XDG_CONFIG_HOME: join(DEV_FOLDER, 'config'),
  XDG_STATE_HOME: join(DEV_FOLDER, 'state'),
  WHIRLKART_CONTEXT: undefined,
  WHIRLKART_DATABASE: undefined,
  WHIRLKART_REDIS: undefined,
};
const game = new Backend({
  args: ['serve', '--data', join(DEV_FOLDER, 'data'), '--drain-seconds', '0', ...flags.serveArgs],
  env,
  publicPort: gamePort,
  prepare: prepareBuiltFiles,
});
// The studio's command starts when its page is first asked for.
const studio = new Backend({
  args: ['studio', flags.studio ?? join(DEV_FOLDER, 'mod')],
  env,
  publicPort: studioPort,
  prepare: prepareBuiltFiles,
});

async function stop(): Promise<void> {
  await Promise.all([game.dispose(), studio.dispose()]);
  process.exit();
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
// The shell that npm starts us with does not pass on a signal that is sent to npm alone.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && stop(), PARENT_CHECK_MS);

const vite = startVite(socketServer, join(DEV_FOLDER, 'vite'));
serveSite(gameServer, { vite, backend: game, pages: GAME_PAGES }, socketServer);
serveSite(studioServer, { vite, backend: studio, pages: STUDIO_PAGES }, socketServer);

let isAnnounced = false;
async function startGame(): Promise<void> {
  await Promise.all([game.port(), vite]);
  if (isAnnounced) return;
  isAnnounced = true;
  console.log(`Whirlkart is ready at http://${HOST}:${gamePort}/`);
  console.log(`Whirlkart Studio is at http://${HOST}:${studioPort}/`);
  console.log('Edits show as you save them. Press Ctrl+C to stop.');
}

function reportFailure(error: unknown): void {
  if (!(error instanceof StartFailure)) throw error;
  // No edit can put a mistyped flag right.
  if (error.status === EXIT_WRONG_USAGE && !isAnnounced) process.exit(EXIT_WRONG_USAGE);
  console.error('The server did not start. It will try again when you save a file.');
}

function isNodeSide(file: string): boolean {
  const mod = flags.mods.find((path) => `${file}${sep}`.startsWith(`${path}${sep}`));
  const path = relative(mod ?? ROOT, file).replaceAll(sep, '/');
  return (mod !== undefined || NODE_SIDE.test(path)) && !NOT_SOURCE.test(path);
}

startGame().catch(reportFailure);
const { watcher, ws } = await vite;
let restartTimer: NodeJS.Timeout | undefined;
watcher.add(flags.mods).on('all', (event, file) => {
  if (event.endsWith('Dir') || !isNodeSide(file)) return;
  // They stop at once, so that no page with the new rules can reach a server with the old ones.
  void game.stop();
  void studio.stop();
  clearTimeout(restartTimer);
  restartTimer = setTimeout(() => {
    console.log(`${relative(ROOT, file)} changed, so the server restarts.`);
    ws.send({ type: 'full-reload' });
    startGame().catch(reportFailure);
  }, SETTLE_MS);
});
