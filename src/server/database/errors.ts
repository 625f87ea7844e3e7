import { HTTPException } from 'hono/http-exception';
import { closeIfUnread, type RequestContext, sendJson } from '../http/index.ts';
import { DatabaseDown } from './database.ts';

const RETRY_SECONDS = 5;

/** Answers with `{ error }`, for routes that use the database. A fault of ours is thrown on. */
export function sendApiError(error: Error, c: RequestContext): Response {
  const refusal =
    error instanceof DatabaseDown
      ? new HTTPException(503, { message: 'the records are out of reach just now; try again soon' })
      : error;
  if (!(refusal instanceof HTTPException)) throw error;
  const { status, message } = refusal;
  if (status === 429 || status === 503) c.header('Retry-After', String(RETRY_SECONDS));
  closeIfUnread(c);
  return sendJson(c, { error: message }, status);
}
