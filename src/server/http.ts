import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../text/index.ts';

export interface Address {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
}

export interface RunningServer {
  readonly url: string;
  close(): void;
}

const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'that port is in use; choose another with --port',
  EACCES: 'that port needs more privilege; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address; check --host',
  ENOTFOUND: 'that name is unknown; check --host',
};

export function send(
  response: ServerResponse,
  status: number,
  body: string | Uint8Array,
  type = 'text/plain',
): void {
  response.writeHead(status, {
    'Content-Type': typeof body === 'string' ? `${type}; charset=utf-8` : type,
    'Content-Length': Buffer.byteLength(body),
    'Cache-Control': 'no-cache',
  });
  response.end(body);
}

/** Serves a page that Vite has built. */
export function builtPage(folder: string): RequestListener {
  const sendFile = sirv(folder, {
    etag: true,
    // Assets have their content's hash in their names, so they never change.
    setHeaders: (response, path) =>
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
  return (request, response) =>
    sendFile(request, response, () => send(response, 404, 'Not found\n'));
}

/** Starts a server that only answers GET and HEAD. */
export async function listen(
  { host, port }: Address,
  route: RequestListener,
): Promise<RunningServer> {
  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (request.method === 'GET' || request.method === 'HEAD') route(request, response);
    else send(response.setHeader('Allow', 'GET, HEAD'), 405, 'Method not allowed\n');
  }).listen(port, host);
  await once(server, 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new InputError(
      `cannot listen on ${host}:${port}: ${LISTEN_FAULTS[code ?? ''] ?? message}`,
    );
  });
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound.port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
