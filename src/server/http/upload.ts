import type { IncomingMessage } from 'node:http';
import { Refusal } from './exchange.ts';

export interface UploadRules {
  /** One that no form can send, so that another site cannot post through a visitor's browser. */
  readonly type: string;
  /** What the body is, for a message. */
  readonly what: string;
  readonly bytes: number;
  readonly milliseconds: number;
}

/** The body of a request, within a size and a time. */
export function readUpload(request: IncomingMessage, rules: UploadRules): Promise<Uint8Array> {
  const { type, what, bytes: mostBytes, milliseconds: mostMilliseconds } = rules;
  if (request.headers['content-type']?.split(';')[0].trim().toLowerCase() !== type)
    throw new Refusal(415, `send ${what} as the body, with Content-Type: ${type}`);
  const tooLarge = new Refusal(413, `${what} may take ${Math.floor(mostBytes / 1000)} kB at most`);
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
