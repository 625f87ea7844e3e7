import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import type { Content } from '../mods/index.ts';
import { InputError } from '../text/index.ts';

export interface ServerOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly webFolder: string;
  readonly content: Content;
}

export interface GameServer {
  readonly url: string;
  close(): void;
}

const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'that port is in use; choose another with --port',
  EACCES: 'that port needs more privilege; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address; check --host',
  ENOTFOUND: 'that name is unknown; check --host',
};

function send(response: ServerResponse, status: number, body: string, type = 'text/plain'): void {
  response.writeHead(status, {
    'Content-Type': `${type}; charset=utf-8`,
    'Cache-Control': 'no-cache',
  });
  response.end(body);
}

function route({ webFolder, content }: ServerOptions): RequestListener {
  const contentJson = JSON.stringify(content);
  const sendFile = sirv(webFolder, {
    etag: true,
    // Assets have their content's hash in their names, so they never change.
    setHeaders: (response, path) =>
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      ),
  });
  return (request, response) => {
    const [path] = (request.url ?? '/').split('?');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      send(response.setHeader('Allow', 'GET, HEAD'), 405, 'Method not allowed\n');
    } else if (path === '/healthz') send(response, 200, 'ok\n');
    else if (path === '/api/content') send(response, 200, contentJson, 'application/json');
    else sendFile(request, response, () => send(response, 404, 'Not found\n'));
  };
}

export async function startServer(options: ServerOptions): Promise<GameServer> {
  const { host, port } = options;
  const server = createServer(route(options)).listen(port, host);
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
