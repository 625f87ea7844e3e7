// What the game loads from its host: the content, the models, the meshes, and the sounds of mods.

import { etag } from 'hono/etag';
import { InputError } from '../../base/text/index.ts';
import type { GameFiles, HostedBank, MeshStore } from '../../game/content/index.ts';
import { meshPath } from '../../game/track/index.ts';
import { CachedBody } from './cached-body.ts';
import { type App, createApp, type RequestContext } from './listen.ts';
import { checkEscapes, send, sendNotFound } from './responses.ts';

export interface ContentBodies {
  readonly content: CachedBody;
  readonly bank: CachedBody;
  readonly bankFiles: HostedBank['files'];
  readonly modelIds: CachedBody;
  /** The keys are file names, such as `pixel.glb` and `pixel.json`. */
  readonly modelFiles: ReadonlyMap<string, CachedBody>;
  readonly meshes: MeshStore;
}

/** A layer is named by its path on the host, which is no business of the players'. */
const withoutHostPaths = (key: string, value: unknown): unknown =>
  key === 'layer' ? String(value).replace(/^.*[\\/](?=.)/, '') : value;

const json = (value: unknown): CachedBody =>
  new CachedBody(JSON.stringify(value), 'application/json');

export function contentBodies(
  { content, models, meshes }: Pick<GameFiles, 'content' | 'models' | 'meshes'>,
  { served, files }: HostedBank,
  compressedFolder?: string,
): ContentBodies {
  const modelFiles = new Map<string, CachedBody>();
  for (const [id, { controller, bytes }] of models) {
    modelFiles.set(`${id}.json`, json(controller));
    modelFiles.set(`${id}.glb`, new CachedBody(bytes, 'model/gltf-binary', { compressedFolder }));
  }
  return {
    content: json(content),
    bank: new CachedBody(JSON.stringify(served, withoutHostPaths), 'application/json'),
    bankFiles: files,
    modelIds: json([...models.keys()]),
    modelFiles,
    meshes,
  };
}

/** A mesh is named by its content and is compressed already, so it is sent as it is and kept for good. */
function sendMesh(c: RequestContext, meshes: MeshStore, hash: string): Response {
  try {
    const bytes = meshes.read(hash);
    if (!bytes) return sendNotFound(c);
    return c.body(bytes as Uint8Array<ArrayBuffer>, 200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': String(bytes.length),
      'Cache-Control': 'public, max-age=31536000, immutable',
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return send(c, 500, `The host's copy of ${meshPath(hash)} is damaged\n`);
  }
}

/** `current` is called for each request. A page asks for the content first, and then `isNewPage` is true. */
export function contentRoutes(current: (isNewPage?: boolean) => ContentBodies): App {
  return createApp()
    .get('/api/content', etag(), (c) => current(true).content.send(c))
    .get('/api/bank', etag(), (c) => current().bank.send(c))
    .get('/api/bank/:path{.*}', checkEscapes, etag(), (c) => {
      const path = c.req.param('path');
      const file = current().bankFiles.get(path);
      if (!file) return sendNotFound(c);
      try {
        return new CachedBody(file.read(), path.endsWith('.mp3') ? 'audio/mpeg' : 'audio/wav').send(
          c,
        );
      } catch (error) {
        return send(c, 500, `${error instanceof InputError ? error.message : 'Unreadable'}\n`);
      }
    })
    .get('/api/meshes/:hash', (c) => sendMesh(c, current().meshes, c.req.param('hash')))
    .get('/api/models', etag(), (c) => current().modelIds.send(c))
    .get('/api/models/:file', etag(), async (c, next) => {
      return current().modelFiles.get(c.req.param('file'))?.send(c) ?? next();
    });
}
