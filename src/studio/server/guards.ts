// Keeps other web sites, and pages that were opened on another mod, away from the studio.
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import {
  type App,
  checkEscapes,
  createApp,
  type NodeEnv,
  type RequestContext,
} from '../../server/http/index.ts';
import { checkMod, type EditedMod } from './edited-mod.ts';

/** Another site can point its own name at 127.0.0.1, but that name then shows in the Host header. */
function checkHost(c: RequestContext): void {
  if (/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(c.req.header('Host') ?? '')) return;
  throw new HTTPException(403, {
    message: 'the studio answers only on this machine; open it at 127.0.0.1',
  });
}

/** A browser says which site's page is asking. Other programs say nothing, and are let through. */
export function checkOwnPage(c: RequestContext, action: string): void {
  if (/^(same-origin|none)$/.test(c.req.header('Sec-Fetch-Site') ?? 'none')) return;
  throw new HTTPException(403, { message: `only the studio's own page may ${action}` });
}

/** Another site's script may send our header only after a CORS preflight, which we never grant. */
function checkWriter(c: RequestContext): void {
  const isOwnOrigin = c.req.header('Origin') === `http://${c.req.header('Host')}`;
  if (isOwnOrigin && c.req.header('X-Whirlkart-Studio')) return;
  throw new HTTPException(403, {
    message: "only the studio's own page may change the mod or its game",
  });
}

const guard =
  (check: (c: RequestContext) => void): MiddlewareHandler<NodeEnv> =>
  (c, next) => {
    check(c);
    return next();
  };

/** These go before every other route. */
export function guards(mod: EditedMod | undefined): App {
  const namedMod = (c: RequestContext): string | null => c.req.header('X-Whirlkart-Mod') ?? null;
  return createApp()
    .use(guard(checkHost), checkEscapes)
    .get(
      '/api/mod/seat',
      guard((c) => {
        checkOwnPage(c, 'edit the mod');
        // An EventSource cannot send headers, so it names its mod in the query.
        checkMod(c.req.query('mod') ?? null, mod);
      }),
    )
    .post(
      '/api/mod/:action{.+}',
      guard((c) => {
        checkWriter(c);
        checkMod(namedMod(c), mod);
      }),
    )
    .post(
      '/api/game/:action{.+}',
      guard((c) => {
        checkWriter(c);
        // An archive can be installed, though it is not a mod that a page edits.
        if (mod) checkMod(namedMod(c), mod);
      }),
    )
    .use(
      guard((c) => {
        if (namedMod(c)) checkMod(namedMod(c), mod);
      }),
    );
}
