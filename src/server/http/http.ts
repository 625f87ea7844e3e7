import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../../base/text/index.ts';

export interface Address {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
}

export interface RunningServer {
  readonly url: string;
  close(): void;
}

export type Route = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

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

/** Answers a request that is neither GET nor HEAD, and returns whether it was one. */
export function refuseMethod(
  { method }: IncomingMessage,
  response: ServerResponse,
  allowed = 'GET, HEAD',
): boolean {
  if (method === 'GET' || method === 'HEAD') return false;
  send(response.setHeader('Allow', allowed), 405, 'Method not allowed\n');
  return true;
}

/** Assets have their content's hash in their names, so they never change. */
export function cachingOf(path: string): string {
  return path.includes('/assets/') ? 'max-age=31536000, immutable' : 'no-cache';
}

/** Serves a page that Vite has built. */
export function builtPage(folder: string): RequestListener {
  const sendFile = sirv(folder, {
    etag: true,
    setHeaders: (response, path) => response.setHeader('Cache-Control', cachingOf(path)),
  });
  return (request, response) =>
    sendFile(request, response, () => send(response, 404, 'Not found\n'));
}

export function urlOf({ host, port }: Address): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}/`;
}

/** Returns the port that it got. */
export async function bind(server: Server, { host, port }: Address): Promise<number> {
  server.listen(port, host);
  await once(server, 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new InputError(
      `cannot listen on ${host}:${port}: ${LISTEN_FAULTS[code ?? ''] ?? message}`,
    );
  });
  return (server.address() as AddressInfo).port;
}

export async function listen(address: Address, route: RequestListener): Promise<RunningServer> {
  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    route(request, response);
  });
  return {
    url: urlOf({ ...address, port: await bind(server, address) }),
    close: () => server.close().closeAllConnections(),
  };
}
