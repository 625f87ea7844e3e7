import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';

/** Less than this fits in a packet anyway. */
const LEAST_BYTES_TO_COMPRESS = 1024;
/** The best quality saves a further tenth, and keeps the first visitor waiting for seconds. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };

/** Best first. Both run off the main thread, so no tick waits for them. */
const COMPRESSORS: Readonly<Record<string, (bytes: Uint8Array) => Promise<Buffer>>> = {
  br: (bytes) => promisify(brotliCompress)(bytes, BROTLI),
  gzip: (bytes) => promisify(gzip)(bytes),
};

function encodingFor({ headers }: IncomingMessage): string | undefined {
  const accepted = String(headers['accept-encoding'] ?? '')
    .toLowerCase()
    .split(',')
    .filter((entry) => !/;\s*q=0(\.0*)?\s*$/.test(entry))
    .map((entry) => entry.split(';')[0].trim());
  return Object.keys(COMPRESSORS).find((name) => accepted.includes(name));
}

/** A body that is not sent to one who has it. All but sound is compressed, at most once each way. */
export class Answer {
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

  async send(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // The tag is weak because it stands for every encoding.
    const tag = `W/"${this.#hash}"`;
    const headers = { 'Cache-Control': this.#caching, Vary: 'Accept-Encoding', ETag: tag };
    if (request.headers['if-none-match']?.includes(this.#hash)) {
      response.writeHead(304, headers).end();
      return;
    }
    let body = this.#bytes;
    const encoding =
      this.#compresses && body.length >= LEAST_BYTES_TO_COMPRESS && encodingFor(request);
    if (encoding) {
      this.#compressed[encoding] ??= COMPRESSORS[encoding](body);
      body = await this.#compressed[encoding];
      response.setHeader('Content-Encoding', encoding);
    }
    response
      .writeHead(200, { ...headers, 'Content-Type': this.#type, 'Content-Length': body.length })
      .end(body);
  }
}
