import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { send } from './http.ts';

/** One request to a route, and the means to answer it. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  /** What follows the route's own name in the address, decoded. */
  readonly subject: string;
  readonly query: URLSearchParams;
}

/** A request that cannot be met, with the status that says why. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  send(response, status, JSON.stringify(value), 'application/json');
}

/** The tag comes from the bytes, so an edit that keeps the size and the time still shows. */
export function sendBytes({ request, response }: Exchange, bytes: Uint8Array, type: string): void {
  const tag = `"${createHash('sha1').update(bytes).digest('base64url')}"`;
  response.setHeader('ETag', tag);
  const known = request.headers['if-none-match'];
  if (known === '*' || known?.includes(tag)) response.writeHead(304).end();
  else send(response, 200, bytes, type);
}
