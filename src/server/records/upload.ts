import type { IncomingMessage } from 'node:http';
import { Refusal } from '../studio/exchange.ts';

const TYPE = 'application/octet-stream';

/** The body of a request, within a size and a time. */
export function readUpload(
  request: IncomingMessage,
  mostBytes: number,
  mostMilliseconds: number,
): Promise<Uint8Array> {
  // No form can send this type, so another site's page cannot post through a visitor's browser.
  if (request.headers['content-type']?.split(';')[0].trim().toLowerCase() !== TYPE)
    throw new Refusal(415, `send the replay as the body, with Content-Type: ${TYPE}`);
  const tooLarge = new Refusal(413, `a run may take ${Math.floor(mostBytes / 1000)} kB at most`);
  if (Number(request.headers['content-length']) > mostBytes) throw tooLarge;
  let timer: NodeJS.Timeout;
  return new Promise<Uint8Array>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let total = 0;
    timer = setTimeout(
      () => reject(new Refusal(408, 'the upload took too long')),
      mostMilliseconds,
    );
    request.on('data', (chunk: Buffer) => {
      total += chunk.length;
      if (total > mostBytes) reject(tooLarge);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(new Uint8Array(Buffer.concat(chunks))));
    request.on('close', () => reject(new Refusal(400, 'the upload was cut short')));
  }).finally(() => clearTimeout(timer));
}
