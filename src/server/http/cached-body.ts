import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { accepts } from 'hono/accepts';
import type { RequestContext } from './listen.ts';

/** A smaller body fits in one packet anyway. */
const LEAST_BYTES_TO_COMPRESS = 1024;
/** The best quality saves a further tenth, and keeps the first visitor waiting for seconds. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };

/** The better one comes first. Both run off the main thread, so no tick waits for them. */
const COMPRESSORS: Readonly<Record<string, (bytes: Uint8Array) => Promise<Buffer>>> = {
  br: (bytes) => promisify(brotliCompress)(bytes, BROTLI),
  gzip: (bytes) => promisify(gzip)(bytes),
};

/** Our own order decides, because browsers list gzip before Brotli. */
function encodingFor(c: RequestContext): string {
  return accepts(c, {
    header: 'Accept-Encoding',
    supports: Object.keys(COMPRESSORS),
    default: '',
    match: (accepted, { supports }) =>
      supports.find((name) =>
        accepted.some(({ type, q }) => q > 0 && type.toLowerCase() === name),
      ) ?? '',
  });
}

/**
 * A body that is hashed once, and compressed at most once in each encoding. Hono's `compress` would
 * do that work for every request, and has no Brotli. Put `etag()` on the route to answer with 304.
 */
export class CachedBody {
  readonly #bytes: Uint8Array;
  readonly #compresses: boolean;
  readonly #type: string;
  readonly #caching: string;
  readonly #hash: string;
  readonly #compressed: Record<string, Promise<Buffer>> = {};

  constructor(body: string | Uint8Array, type: string, caching = 'no-cache') {
    this.#bytes = typeof body === 'string' ? Buffer.from(body) : body;
    this.#compresses = !type.startsWith('audio/');
    this.#type = this.#compresses && !type.startsWith('model/') ? `${type}; charset=utf-8` : type;
    this.#caching = caching;
    this.#hash = createHash('sha1').update(body).digest('base64url');
  }

  async send(c: RequestContext): Promise<Response> {
    let body = this.#bytes;
    const encoding = this.#compresses && body.length >= LEAST_BYTES_TO_COMPRESS && encodingFor(c);
    if (encoding) {
      this.#compressed[encoding] ??= COMPRESSORS[encoding](body);
      body = await this.#compressed[encoding];
      c.header('Content-Encoding', encoding);
    }
    return c.body(body as Uint8Array<ArrayBuffer>, 200, {
      'Content-Type': this.#type,
      'Content-Length': String(body.length),
      'Cache-Control': this.#caching,
      Vary: 'Accept-Encoding',
      // The tag is weak because it stands for every encoding.
      ETag: `W/"${this.#hash}"`,
    });
  }
}
