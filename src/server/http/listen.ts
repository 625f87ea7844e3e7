// Joins a Hono app to a Node server.
import { once } from 'node:events';
import type { RequestListener, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { InputError } from '../../base/text/index.ts';
import type { Address } from './addresses.ts';

/** A handler finds Node's own request and response in `c.env`. */
export type NodeEnv = { Bindings: HttpBindings };
export type App = Hono<NodeEnv>;
export type RequestContext = Context<NodeEnv>;

const LISTEN_FAULTS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'that port is in use; choose another with --port',
  EACCES: 'that port needs more privilege; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address; check --host',
  ENOTFOUND: 'that name is unknown; check --host',
};

/**
 * Routes match the path exactly as it was sent, and only their parameters are decoded. By default
 * Hono would also answer `/x/../%6detrics`, which a proxy's rule against `/metrics` may let through.
 */
export function createApp(): App {
  return new Hono<NodeEnv>({
    getPath: (_request, options) => options?.env?.incoming.url?.split('?')[0] ?? '/',
  });
}

/**
 * `headers` go on every response, even on those that the adapter makes for a malformed request.
 * The adapter replaces the global Request and Response with lighter ones. We let it, because bodies
 * then go to the socket without a copy, and Hono's `bodyLimit` needs the adapter's Request.
 */
export function requestListener(app: App, headers: Record<string, string> = {}): RequestListener {
  // `hostname` stands in for a missing Host, which a balancer's health check may leave out.
  const listener = getRequestListener(app.fetch, { hostname: 'localhost' });
  const common = new Map(Object.entries({ 'X-Content-Type-Options': 'nosniff', ...headers }));
  return (request, response) => {
    // The adapter refuses a bare backslash, which a script may well send in a Total Annihilation path.
    request.url = request.url?.replaceAll('\\', '%5C');
    return listener(request, response.setHeaders(common));
  };
}

/** Starts to listen, and returns the port that the server got. */
export async function bind(server: Server, { host, port }: Address): Promise<number> {
  server.listen(port, host);
  await once(server, 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new InputError(
      `cannot listen on ${host}:${port}: ${LISTEN_FAULTS[code ?? ''] ?? message}`,
    );
  });
  return (server.address() as AddressInfo).port;
}
