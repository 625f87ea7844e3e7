// What the browser talks to. Vite answers for pages and their source, and the command for the rest.
import { once } from 'node:events';
import {
  request as httpRequest,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import { connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { ViteDevServer } from 'vite';
import type { Backend } from './backend.ts';
import { findPage, type PageFolders, renderPage } from './pages.ts';

export const HOST = '127.0.0.1';
const VITE_PATHS = /^\/(@|(src|content|examples|node_modules|\.dev\/vite)\/)/;
/** Built scripts lie in assets/, and reach the API at ../api/. Their sources lie deeper. */
const BESIDE_A_SCRIPT = /^\/src\/[^?]*?(?=\/api\/bank\/)/;
/** A page takes these from the command, so that it runs under the same policy as a built one. */
const POLICY_HEADERS = [
  'content-security-policy',
  'cross-origin-resource-policy',
  'referrer-policy',
];

export interface Site {
  readonly vite: Promise<ViteDevServer>;
  readonly backend: Backend;
  readonly pages: PageFolders;
}

async function forward(
  port: number,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method, url: path, headers } = request;
  const onward = httpRequest({ host: HOST, port, method, path, headers, agent: false });
  // The studio gives up an editor's seat when its connection closes.
  response.on('close', () => onward.destroy());
  request.pipe(onward.on('error', () => undefined));
  const [answer] = (await once(onward, 'response')) as [IncomingMessage];
  response.writeHead(answer.statusCode as number, answer.headers).flushHeaders();
  pipeline(answer, response, () => undefined);
}

function forwardSocket(port: number, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  const onward = connect({ host: HOST, port, noDelay: true });
  onward.write(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1');
  onward.write(head);
  pipeline(socket, onward, socket, () => undefined);
}

/** The page loads Vite's client, which reloads it once the fault is put right. */
function sendFault(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const text = String((error as Error).message).replace(
    /[&<]/g,
    (sign) => `&#${sign.charCodeAt(0)};`,
  );
  response.writeHead(503, { 'Content-Type': 'text/html; charset=utf-8' });
  response.end(
    `<!doctype html><title>Whirlkart</title><script type="module" src="/@vite/client"></script>
    <h1>The server is not running</h1><pre>${text}</pre><p>Save a fix, and this page reloads.</p>`,
  );
}

async function answer(
  { vite, backend, pages }: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  request.url = (request.url ?? '/').replace(BESIDE_A_SCRIPT, '');
  const { pathname, search } = new URL(`http://${HOST}${request.url}`);
  const page = request.method === 'GET' ? findPage(pages, pathname) : undefined;
  if (!page && VITE_PATHS.test(pathname)) return (await vite).middlewares(request, response);
  // Waiting here keeps a page from starting against a server that runs older rules.
  const port = await backend.port();
  if (!page) return forward(port, request, response);
  if (!/\/(index\.html)?$/.test(pathname))
    return void response.writeHead(307, { Location: `${pathname}/${search}` }).end();
  const { headers } = await fetch(`http://${HOST}:${port}/`, { method: 'HEAD' });
  const html = await renderPage(await vite, page);
  for (const [name, value] of headers)
    if (POLICY_HEADERS.includes(name)) response.setHeader(name, value);
  response.writeHead(200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Cache-Control': 'no-store',
  });
  response.end(html);
}

/** `socketServer` is the one that Vite was started with. */
export function serveSite(server: Server, site: Site, socketServer: Server): void {
  server.on('request', (request, response) => {
    answer(site, request, response).catch((error) => sendFault(response, error));
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (request.headers['sec-websocket-protocol']?.startsWith('vite-'))
      socketServer.emit('upgrade', request, socket, head);
    else
      site.backend.port().then(
        (port) => forwardSocket(port, request, socket, head),
        () => socket.destroy(),
      );
  });
}
