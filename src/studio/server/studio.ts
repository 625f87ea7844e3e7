import type { IncomingMessage, ServerResponse } from 'node:http';
import { InputError } from '../../base/text/index.ts';
import type { LoadedBank } from '../../kit/ta/index.ts';
import {
  builtPage,
  contentSecurityPolicy,
  type Exchange,
  listen,
  Refusal,
  type RunningServer,
  refuseMethod,
  send,
  sendJson,
} from '../../server/http/index.ts';
import {
  describeBank,
  describeUnit,
  listGadgets,
  listProblems,
  listWeapons,
  type StudioBank,
  sendSound,
} from './bank-routes.ts';
import { checkMod, EditedMod } from './edited-mod.ts';
import { countFiles, describeFile, listFolder, sendFile, sendFromTree } from './file-routes.ts';
import { INSTALL_ROUTES } from './install-routes.ts';
import { Installer, type InstallPaths } from './installer.ts';
import { MOD_ROUTES, type Workshop } from './mod-routes.ts';
import { Preview } from './preview.ts';

export interface StudioOptions {
  readonly port: number;
  readonly webFolder: string;
  /** Called at the start, and again for each reload. */
  readonly open: () => StudioBank;
  /** Without it, nothing can be edited. */
  readonly workshop?: Workshop | undefined;
  /** Called once, with the first mount. Without an answer, nothing can be installed. */
  readonly findInstallPaths?: ((loaded: StudioBank) => InstallPaths | undefined) | undefined;
}

type Route = (loaded: LoadedBank, exchange: Exchange) => void;

const json =
  (answer: (loaded: LoadedBank, exchange: Exchange) => unknown): Route =>
  (loaded, exchange) =>
    sendJson(exchange.response, answer(loaded, exchange));

/** For an answer that reads many files: it is worked out when first asked for, once a mount. */
function kept(answer: (loaded: LoadedBank) => object): Route {
  const answers = new WeakMap<LoadedBank, object>();
  return json((loaded) => {
    if (!answers.has(loaded)) answers.set(loaded, answer(loaded));
    return answers.get(loaded);
  });
}

/** A name that ends in a slash takes the rest of the address as its subject. */
const ROUTES: Readonly<Record<string, Route>> = {
  '/api/studio/unit/': json(describeUnit),
  '/api/studio/sound/': sendSound,
  '/api/studio/weapons': json(listWeapons),
  '/api/studio/bank': json(describeBank),
  '/api/studio/gadgets': kept(listGadgets),
  '/api/studio/problems': kept(listProblems),
  '/api/vfs/': sendFromTree,
  '/api/stats': json(countFiles),
  '/api/browse/': json(listFolder),
  '/api/describe/': json(describeFile),
  '/api/view/': sendFile,
};

const HEADERS = {
  'Content-Security-Policy': `${contentSecurityPolicy(false, [])}; frame-ancestors 'self'`,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
};

/** Another site can point its own name at 127.0.0.1, but that name then shows in this header. */
function checkHost({ headers }: IncomingMessage): void {
  if (/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? '')) return;
  throw new Refusal(403, 'the studio answers only on this machine; open it at 127.0.0.1');
}

/** Browsers say whose page asks. Programs say nothing, and are let through. */
function checkOwnPage({ headers }: IncomingMessage, action: string): void {
  if (/^(same-origin|none)$/.test(String(headers['sec-fetch-site'] ?? 'none'))) return;
  throw new Refusal(403, `only the studio's own page may ${action}`);
}

/** Only a page's own script can send this header without asking first, and we never say yes. */
function checkWriter({ headers }: IncomingMessage): void {
  if (headers.origin === `http://${headers.host}` && headers['x-whirlkart-studio']) return;
  throw new Refusal(403, "only the studio's own page may change the mod or its game");
}

function findRoute(routes: object, asked: string): string | undefined {
  return Object.keys(routes).find((name) =>
    name.endsWith('/') ? `${asked}/`.startsWith(name) : asked === name,
  );
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    throw new Refusal(400, 'the address is malformed; write a % in a name as %25');
  }
}

/** kbot's errors are plain text under /api/studio/, and JSON in the routes for files. */
function sendError(response: ServerResponse, path: string, error: unknown): void {
  let [status, message] = [500, `unexpected fault: ${error}`];
  if (error instanceof Refusal) [status, message] = [error.status, error.message];
  if (error instanceof InputError) [status, message] = [422, error.describe()];
  if (response.headersSent) response.destroy();
  else if (/^\/api\/(?!studio\/)/.test(path)) sendJson(response, { error: message }, status);
  else send(response, status, `${message}\n`);
}

export function startStudio({
  port,
  webFolder,
  open,
  workshop,
  findInstallPaths,
}: StudioOptions): Promise<RunningServer> {
  let loaded = open();
  /** If the mount no longer opens, the last good one stays. */
  const remount = (): StudioBank => {
    loaded = open();
    return loaded;
  };
  const sendPage = builtPage(webFolder);

  const mod = workshop && new EditedMod(workshop.folder);
  const installPaths = findInstallPaths?.(loaded);
  const installer = installPaths && new Installer(installPaths, mod);
  const editing = mod && {
    workshop,
    mod,
    installer,
    remount,
    preview: new Preview(mod, workshop.gameFolder, workshop.layer),
  };

  async function answer(
    request: IncomingMessage,
    response: ServerResponse,
    address: string[],
  ): Promise<void> {
    checkHost(request);
    const path = decodePath(address[0]);
    const query = new URLSearchParams(address.slice(1).join('?'));
    const asked = `${request.method} ${path}`;
    const modRoute = findRoute(MOD_ROUTES, asked);
    const isSeat = modRoute === 'GET /api/mod/seat';
    const installRoute = findRoute(INSTALL_ROUTES, asked);
    const isWrite = (modRoute ?? installRoute) !== undefined && request.method === 'POST';
    if (isSeat) checkOwnPage(request, 'edit the mod');
    if (isWrite) checkWriter(request);
    // An event stream can send no header of its own.
    const named = isSeat ? query.get('mod') : request.headers['x-whirlkart-mod'];
    // An archive can be installed, though it is no mod that a page edits.
    if (isSeat || (isWrite && (mod || modRoute)) || named) checkMod(named ?? null, mod);
    const subject = asked.slice((modRoute ?? installRoute)?.length);
    const exchange = { request, response, subject, query };
    if (editing && modRoute) return MOD_ROUTES[modRoute]({ ...editing, loaded }, exchange);
    if (installer && installRoute)
      return INSTALL_ROUTES[installRoute]({ installer, remount }, exchange);
    if (refuseMethod(request, response)) return;
    if (path === '/api/mod/open') return sendJson(response, null);
    if (path === '/api/game') return sendJson(response, installer?.setting ?? null);
    if (editing && Preview.isAskedFor(path)) return editing.preview.answer(request, response);
    const name = findRoute(ROUTES, path);
    if (name === '/api/studio/bank' && query.has('reload')) {
      checkOwnPage(request, 'reload the mount');
      remount();
    }
    if (name) ROUTES[name](loaded, { ...exchange, subject: path.slice(name.length) });
    else if (path.startsWith('/api/')) throw new Refusal(404, 'there is no such route');
    else sendPage(request, response);
  }

  return listen({ host: '127.0.0.1', port }, (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const address = (request.url ?? '/').split('?');
    answer(request, response, address).catch((error) => sendError(response, address[0], error));
  });
}
