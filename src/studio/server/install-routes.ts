// The routes of the Install tab. They are private to the studio's page.
import { z } from 'zod';
import { OTHER_MOD_STATUS } from '../../game/content/index.ts';
import { type Exchange, Refusal, sendBytes, sendJson } from '../../server/http/index.ts';
import { bodyOf } from './body.ts';
import { ifReadable } from './edited-mod.ts';
import type { Installer } from './installer.ts';

export interface InstallContext {
  readonly installer: Installer;
  remount(): void;
}

type InstallRoute = (context: InstallContext, exchange: Exchange) => void | Promise<void>;

const name = z.string().max(1000);
const named = z.strictObject({ id: name });
const choicesSchema = named.extend({
  replace: z.union([z.literal('all'), z.array(name).max(10_000)]),
  keepEvents: z.boolean(),
  force: z.boolean(),
});
const leavingSchema = named.extend({ name: name.nullable() });

/** The studio may have been started on another game since the page opened. */
const reading =
  <Body extends { id: string }>(
    schema: z.ZodType<Body>,
    run: (installer: Installer, body: Body) => object,
  ): InstallRoute =>
  async ({ installer }, exchange) => {
    const body = await bodyOf(exchange, schema);
    if (body.id === installer.setting.id) return sendJson(exchange.response, run(installer, body));
    const message = 'the studio at this address is now on another game or mod; reload this page';
    throw new Refusal(OTHER_MOD_STATUS, message);
  };

/** An archive of the game may be written anew, and the mount knows where its files used to lie. */
const writing: typeof reading = (schema, run) => (context, exchange) =>
  reading(schema, (installer, body) => {
    const report = run(installer, body);
    // The game has changed even if the mod no longer opens, so that is no failure.
    ifReadable(context.remount);
    return report;
  })(context, exchange);

export const INSTALL_ROUTES: Readonly<Record<string, InstallRoute>> = {
  'GET /api/game/recording/': ({ installer }, exchange) =>
    sendBytes(exchange, installer.comparisons.read(exchange.subject), 'audio/wav'),
  'POST /api/game/installed': reading(named, (installer) => installer.listInstalled()),
  'POST /api/game/plan-install': reading(choicesSchema, (installer, body) => installer.plan(body)),
  'POST /api/game/install': writing(choicesSchema, (installer, body) => installer.install(body)),
  'POST /api/game/plan-uninstall': reading(leavingSchema, (installer, body) =>
    installer.uninstall(body.name, true),
  ),
  'POST /api/game/uninstall': writing(leavingSchema, (installer, body) =>
    installer.uninstall(body.name, false),
  ),
};
