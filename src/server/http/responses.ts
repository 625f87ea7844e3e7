import type { Handler, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { NodeEnv, RequestContext } from './listen.ts';

/** Unlike `c.body`, this makes caches ask again each time, and tells a HEAD request the length. */
export function send(
  c: RequestContext,
  status: ContentfulStatusCode,
  body: string | Uint8Array,
  type = 'text/plain',
): Response {
  return c.body(body as string | Uint8Array<ArrayBuffer>, status, {
    'Content-Type': typeof body === 'string' ? `${type}; charset=utf-8` : type,
    'Content-Length': String(Buffer.byteLength(body)),
    'Cache-Control': 'no-cache',
  });
}

export function sendJson(
  c: RequestContext,
  value: unknown,
  status: ContentfulStatusCode = 200,
): Response {
  return send(c, status, JSON.stringify(value), 'application/json');
}

export const sendNotFound = (c: RequestContext): Response => send(c, 404, 'Not found\n');

/** Goes after the handlers of the methods that are allowed. */
export function refuseMethod(allowed = 'GET, HEAD'): Handler<NodeEnv> {
  return (c) => {
    c.header('Allow', allowed);
    return send(c, 405, 'Method not allowed\n');
  };
}

/** Hono would pass a bad percent escape on as it is, and the name would merely not be found. */
export const checkEscapes: MiddlewareHandler<NodeEnv> = (c, next) => {
  try {
    decodeURIComponent(c.req.path);
  } catch {
    const message = 'the address is malformed; write a % in a name as %25';
    throw new HTTPException(400, { message });
  }
  return next();
};
