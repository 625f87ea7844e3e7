import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { timeout } from 'hono/timeout';
import type { RequestContext } from './listen.ts';

export interface UploadRules {
  /** Choose a type that no form can send, so that other sites cannot post through a visitor's browser. */
  readonly type: string;
  /** What error messages call the body, such as "a run". */
  readonly what: string;
  readonly bytes: number;
  readonly milliseconds: number;
}

/** Reads a request's body within a size and a time, or throws an HTTPException. */
export async function readUpload(c: RequestContext, rules: UploadRules): Promise<Buffer> {
  const { type, what, bytes, milliseconds } = rules;
  if (c.req.header('Content-Type')?.split(';')[0].trim().toLowerCase() !== type)
    throw new HTTPException(415, {
      message: `send ${what} as the body, with Content-Type: ${type}`,
    });
  const limitSize = bodyLimit({
    maxSize: bytes,
    onError: () => {
      const message = `${what} may take ${Math.floor(bytes / 1000)} kB at most`;
      throw new HTTPException(413, { message });
    },
  });
  const tooSlow = (): HTTPException =>
    new HTTPException(408, { message: 'the upload took too long' });
  // The middleware wraps only the reading, so that the handler's own work is not timed.
  await timeout(milliseconds, tooSlow)(c, async () => {
    await limitSize(c, async () => void (await c.req.arrayBuffer()));
  }).catch((error) => {
    if (error instanceof HTTPException) throw error;
    throw new HTTPException(400, { message: 'the upload was cut short' });
  });
  // Hono has kept the body that it read above.
  return Buffer.from(await c.req.arrayBuffer());
}

/** Call this when refusing a request, so that the client stops sending the rest of its body. */
export function closeIfUnread(c: RequestContext): void {
  if (c.req.method === 'POST' && !c.env.incoming.complete) c.header('Connection', 'close');
}
