import { createServer } from 'node:http';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { InputError } from '../../base/text/index.ts';
import {
  bind,
  contentSecurityPolicy,
  createApp,
  type RequestContext,
  refuseMethod,
  requestListener,
  send,
  sendJson,
  sendNotFound,
  staticFiles,
  urlOf,
} from '../../server/http/index.ts';
import { bankRoutes, type StudioBank } from './bank-routes.ts';
import { EditedMod } from './edited-mod.ts';
import { fileRoutes } from './file-routes.ts';
import { guards } from './guards.ts';
import { installRoutes } from './install-routes.ts';
import { Installer, type InstallPaths } from './installer.ts';
import type { EditorSupport } from './mod-context.ts';
import { modRoutes } from './mod-routes.ts';
import { Preview } from './preview.ts';

export interface StudioOptions {
  readonly port: number;
  readonly webFolder: string;
  /** Opens the mount. It is called at the start, and again for each reload. */
  readonly open: () => StudioBank;
  /** Without it, nothing can be edited. */
  readonly editorSupport?: EditorSupport | undefined;
  /** This is called once, with the first mount. If it returns nothing, nothing can be installed. */
  readonly findInstallPaths?: ((loaded: StudioBank) => InstallPaths | undefined) | undefined;
}

export interface RunningStudio {
  readonly url: string;
  close(): void;
}

const HEADERS = {
  'Content-Security-Policy': `${contentSecurityPolicy(false, [])}; frame-ancestors 'self'`,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
};

function toHttpException(error: Error): HTTPException {
  if (error instanceof HTTPException) return error;
  if (error instanceof InputError) return new HTTPException(422, { message: error.describe() });
  return new HTTPException(500, { message: `unexpected fault: ${error}` });
}

/** kbot's errors are plain text under /api/studio/, and JSON in the routes for files. */
function sendError(error: Error, c: RequestContext): Response {
  const { status, message } = toHttpException(error);
  const isJson = /^\/api\/(?!studio\/)/.test(c.req.path);
  return isJson ? sendJson(c, { error: message }, status) : send(c, status, `${message}\n`);
}

export async function startStudio(options: StudioOptions): Promise<RunningStudio> {
  const { webFolder, open, editorSupport: support, findInstallPaths } = options;
  let loaded = open();
  /** If the mount no longer opens, the last good one stays. */
  const remount = (): StudioBank => {
    loaded = open();
    return loaded;
  };
  const mod = support && new EditedMod(support.folder);
  const installPaths = findInstallPaths?.(loaded);
  const installer = installPaths && new Installer(installPaths, mod);

  const app = createApp().route('/', guards(mod));
  if (mod) {
    const preview = new Preview(mod, support.gameFolder, support.layer);
    app.route(
      '/',
      modRoutes(() => ({ support, mod, preview, installer, loaded, remount })),
    );
    app.route('/', preview.routes());
  } else app.get('/api/mod/open', (c) => sendJson(c, null));
  if (installer) app.route('/', installRoutes(installer, remount));
  app
    .get('/api/game', (c) => sendJson(c, installer?.setting ?? null))
    .route(
      '/',
      bankRoutes(() => loaded, remount),
    )
    .route(
      '/',
      fileRoutes(() => loaded),
    )
    .get('/api/:unknown{.*}', () => {
      throw new HTTPException(404, { message: 'there is no such route' });
    })
    .get('*', etag(), staticFiles(webFolder), sendNotFound)
    .all('*', refuseMethod())
    .onError(sendError);

  const server = createServer(requestListener(app, HEADERS));
  const address = { host: '127.0.0.1', port: options.port };
  return {
    url: urlOf({ ...address, port: await bind(server, address) }),
    close: () => server.close().closeAllConnections(),
  };
}
