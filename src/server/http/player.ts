import { createHash } from 'node:crypto';
import { HTTPException } from 'hono/http-exception';
import { PLAYER_KEY_HEADER, playerKeySchema } from '../../game/net/index.ts';
import type { RequestContext } from './listen.ts';

/** The id of the player who sent a request, if it has a key. The key goes no further than here. */
export function playerOf(c: RequestContext): string | undefined {
  const header = c.req.header(PLAYER_KEY_HEADER);
  if (header === undefined) return undefined;
  const { data: key, error } = playerKeySchema.safeParse(header);
  if (error) throw new HTTPException(400, { message: error.issues[0].message });
  return createHash('sha256').update(key).digest('hex').slice(0, 32);
}

export function requirePlayer(c: RequestContext): string {
  const player = playerOf(c);
  if (player) return player;
  throw new HTTPException(401, { message: `send the player's key in ${PLAYER_KEY_HEADER}` });
}
