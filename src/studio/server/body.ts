import type { z } from 'zod';
import { validate } from '../../base/text/index.ts';
import { type Exchange, Refusal, readUpload } from '../../server/http/index.ts';

const BODY = {
  type: 'application/json',
  what: 'a change',
  bytes: 300_000_000,
  milliseconds: 60_000,
};

export async function bodyOf<Body>({ request }: Exchange, schema: z.ZodType<Body>): Promise<Body> {
  const text = Buffer.from(await readUpload(request, BODY)).toString();
  try {
    return validate(schema, JSON.parse(text));
  } catch (error) {
    throw new Refusal(400, (error as Error).message);
  }
}
