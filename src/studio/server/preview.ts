// Serves the real game, with the mod as it stands in the studio, saved or not.

import type { MiddlewareHandler } from 'hono';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { type GameFiles, serveBank } from '../../game/content/index.ts';
import type { FileSource } from '../../kit/ta/index.ts';
import {
  type App,
  type ContentBodies,
  contentBodies,
  contentRoutes,
  createApp,
  gamePages,
  type NodeEnv,
  send,
  sendJson,
} from '../../server/http/index.ts';
import type { EditedMod } from './edited-mod.ts';

interface Layered {
  readonly changes: number;
  readonly files: GameFiles;
  readonly bodies: ContentBodies;
}

export class Preview {
  readonly #mod: EditedMod;
  readonly #layer: (mod: FileSource) => GameFiles;
  readonly #webFolder: string;
  #sendPage: MiddlewareHandler<NodeEnv> | undefined;
  #layered: Layered | undefined;

  /** `layer` puts a mod over the built-in content and models. */
  constructor(mod: EditedMod, webFolder: string, layer: (mod: FileSource) => GameFiles) {
    this.#mod = mod;
    this.#webFolder = webFolder;
    this.#layer = layer;
  }

  /** With `isFresh` the files are read again, in case another program has changed them. */
  layered(isFresh = false): Layered {
    const { changes } = this.#mod.folder;
    if (!isFresh && this.#layered?.changes === changes) return this.#layered;
    const files = this.#layer(this.#mod.withDrafts());
    const bank = serveBank(files.sounds, files.content);
    const bodies = contentBodies(files, bank);
    this.#layered = { changes, files, bodies };
    return this.#layered;
  }

  /** The game is under /game. The editors' own previews ask for its content without that prefix. */
  routes(): App {
    const content = contentRoutes((isNewPage) => this.layered(isNewPage).bodies);
    return (
      createApp()
        // The editors need a mesh before any track names it, and need no track built for it.
        .get('/api/meshes/:hash', (c, next) => {
          const file = this.#mod.meshes.find(c.req.param('hash'));
          if (file) return send(c, 200, file.read(), 'application/octet-stream');
          // It may be in an archive, or have been deleted since the mod was last read.
          this.layered(true);
          return next();
        })
        .route('/', content)
        .route('/game', content)
        .get('/game/api/analytics', (c) => sendJson(c, { collects: false, hasAdapters: false }))
        .get('/game/api/:unknown{.*}', () => {
          throw new HTTPException(404, {
            message: 'the studio has no rooms or records; host the mod for those',
          });
        })
        .get('/game/:page{.*}', etag(), (c, next) => {
          this.#sendPage ??= gamePages(this.#webFolder, '/game');
          return this.#sendPage(c, next);
        })
    );
  }
}
