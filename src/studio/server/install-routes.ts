// The routes of the Install tab. They are private to the studio's page.

import type { Handler } from 'hono';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { OTHER_MOD_STATUS } from '../../game/content/index.ts';
import { type App, createApp, type NodeEnv, send, sendJson } from '../../server/http/index.ts';
import { bodyOf } from './body.ts';
import { ifReadable } from './edited-mod.ts';
import type { Installer } from './installer.ts';

const name = z.string().max(1000);
const named = z.strictObject({ id: name });
const choicesSchema = named.extend({
  replace: z.union([z.literal('all'), z.array(name).max(10_000)]),
  keepEvents: z.boolean(),
  force: z.boolean(),
});
const uninstallSchema = named.extend({ name: name.nullable() });

export function installRoutes(installer: Installer, remount: () => void): App {
  /** Each body names its game and mod, since the studio may have been restarted on others. */
  const reading =
    <Body extends { id: string }>(
      schema: z.ZodType<Body>,
      run: (body: Body) => object,
    ): Handler<NodeEnv> =>
    async (c) => {
      const body = await bodyOf(c, schema);
      if (body.id === installer.setting.id) return sendJson(c, run(body));
      const message = 'the studio at this address is now on another game or mod; reload this page';
      throw new HTTPException(OTHER_MOD_STATUS, { message });
    };

  /** Writing may replace an archive of the game, so the mount's offsets into it must be read again. */
  const writing: typeof reading = (schema, run) =>
    reading(schema, (body) => {
      const report = run(body);
      // The game has changed even if the mod no longer opens, so that is no failure.
      ifReadable(remount);
      return report;
    });

  return createApp()
    .basePath('/api/game')
    .get('/recording/:tag{.*}?', etag(), (c) =>
      send(c, 200, installer.comparisons.read(c.req.param('tag') ?? ''), 'audio/wav'),
    )
    .post(
      '/installed',
      reading(named, () => installer.listInstalled()),
    )
    .post(
      '/plan-install',
      reading(choicesSchema, (choices) => installer.plan(choices)),
    )
    .post(
      '/install',
      writing(choicesSchema, (choices) => installer.install(choices)),
    )
    .post(
      '/plan-uninstall',
      reading(uninstallSchema, ({ name }) => installer.uninstall(name, true)),
    )
    .post(
      '/uninstall',
      writing(uninstallSchema, ({ name }) => installer.uninstall(name, false)),
    );
}
