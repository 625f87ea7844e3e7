import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { validate } from '../../base/text/index.ts';
import { type RequestContext, readUpload } from '../../server/http/index.ts';

const BODY = {
  type: 'application/json',
  what: 'a change',
  bytes: 300_000_000,
  milliseconds: 60_000,
};

export async function bodyOf<Body>(c: RequestContext, schema: z.ZodType<Body>): Promise<Body> {
  const text = (await readUpload(c, BODY)).toString();
  try {
    return validate(schema, JSON.parse(text));
  } catch (error) {
    throw new HTTPException(400, { message: (error as Error).message });
  }
}
